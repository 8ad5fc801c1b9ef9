import { randomInt } from "node:crypto";
import { quoted, tidyId } from "../lib/text.ts";
import { PerronError } from "../model/errors.ts";
import type { Followable } from "../model/journey.ts";
import { DAY, HOUR, type Instant } from "../model/time.ts";
import type { Service, TripRef } from "../model/trip.ts";
import type { Ports } from "./ports.ts";

const KINDS = {
  journey: {
    prefix: "j",
    version: 1,
    argument: "journey_id",
    instead: "Call check_journey with its `legs` instead, or plan_journey again.",
  },
  trip: {
    prefix: "t",
    version: 1,
    argument: "trip_id",
    instead: "Call get_trip with `line`, `stop` and `time` instead.",
  },
  planCursor: {
    prefix: "pc",
    version: 2,
    argument: "cursor",
    instead: "Call plan_journey with `from`, `to` and `time` instead.",
  },
  boardCursor: {
    prefix: "dc",
    version: 2,
    argument: "cursor",
    instead: "Call get_departures with `stop` and `time` instead.",
  },
} as const;

type HandleKind = keyof typeof KINDS;

/** Crockford's base 32, which has no letters that pass for digits. Twelve of them are 60 bits. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH = 12;
/** Outlasts a conversation, also one about a date long past in an old feed. */
const SHORTEST_LIFE = 6 * HOUR;

/** A shared cache outlives the process that wrote to it, so raise a kind's version when its value changes shape. */
const cacheKey = (kind: HandleKind, handle: string): string => `handle:${KINDS[kind].version}:${handle}`;

/** Keeps a value under a new handle: for some hours, or until a day after `ends` if that is longer. */
export async function keep<T>(kind: HandleKind, value: T, { cache, clock }: Ports, ends?: Instant): Promise<string> {
  const random = Array.from({ length: LENGTH }, () => ALPHABET.charAt(randomInt(ALPHABET.length)));
  const handle = `${KINDS[kind].prefix}_${random.join("")}`;
  await cache.set(
    cacheKey(kind, handle),
    value,
    Math.max(SHORTEST_LIFE, ends === undefined ? 0 : ends + DAY - clock()),
  );
  return handle;
}

export async function recall<T>(kind: HandleKind, text: string, { cache }: Ports): Promise<T> {
  const { prefix, argument, instead } = KINDS[kind];
  const handle = tidyId(text);
  const rightKind = handle.startsWith(`${prefix}_`);
  const value = rightKind ? await cache.get<T>(cacheKey(kind, handle)) : undefined;
  if (value !== undefined) return value;
  const fault = rightKind ? "is unknown or has expired" : `is not one for this tool: those start with ${prefix}_`;
  throw new PerronError("NOT_FOUND", `The \`${argument}\` ${quoted(text, 40)} ${fault}. ${instead}`);
}

export async function followable<T extends Service>(service: T, ends: Instant, ports: Ports): Promise<Followable<T>> {
  return { ...service, tripId: await keep<TripRef>("trip", service.ref, ports, ends) };
}
