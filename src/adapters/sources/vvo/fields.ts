import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import type { Moment, Occupancy } from "../../../model/trip.ts";

/* The values that several of the service's replies and requests share. */

export const Text = z.string().transform((text) => plainText(text));
export const OptionalText = Text.nullish().transform((text) => text || undefined);
export const Id = z.string().regex(/^[\w:.-]{1,60}$/);
export const Rows = z
  .array(z.unknown())
  .nullish()
  .transform((rows) => rows ?? []);
export const Strings = z.array(z.string()).catch([]);

/** `/Date(1791465000000+0200)/`. The number is UTC, whatever the offset says. */
export const Time = z
  .string()
  .regex(/^\/Date\(\d{1,13}(?:[+-]\d{4})?\)\/$/)
  .transform((text) => Number.parseInt(text.slice("/Date(".length), 10));

export const Platform = z
  .object({ Name: OptionalText })
  .nullish()
  .transform((platform) => platform?.Name);

const OCCUPANCIES = new Map<unknown, Occupancy>([
  ["ManySeats", "many_seats"],
  ["StandingOnly", "standing_only"],
  ["Full", "full"],
]);

export const occupancyOf = (value: unknown): Occupancy | undefined => OCCUPANCIES.get(value);

export const isCancelled = (state: unknown): boolean => state === "Cancelled";

export const momentOf = (planned: Instant, live: Instant | null | undefined, state: unknown): Moment =>
  live && !isCancelled(state) ? { planned, expected: live } : { planned };

export const minuteBefore = (time: Instant): Instant => Math.floor(time / MINUTE) * MINUTE;
export const minuteAfter = (time: Instant): Instant => Math.ceil(time / MINUTE) * MINUTE;
