import { randomInt } from "node:crypto";
import { tidyId } from "../lib/text.ts";
import { PerronError } from "../model/errors.ts";
import type { Followable } from "../model/journey.ts";
import type { HandleKind } from "../model/notices/journeys.ts";
import { DAY, HOUR, type Instant } from "../model/time.ts";
import type { Service, TripRef } from "../model/trip.ts";
import type { Ports } from "./ports.ts";

const KINDS: Record<HandleKind, { prefix: string; version: number }> = {
  journey: { prefix: "j", version: 1 },
  trip: { prefix: "t", version: 1 },
  planCursor: { prefix: "pc", version: 2 },
  boardCursor: { prefix: "dc", version: 2 },
};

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
  const prefix = `${KINDS[kind].prefix}_`;
  const handle = tidyId(text);
  const rightKind = handle.startsWith(prefix);
  const value = rightKind ? await cache.get<T>(cacheKey(kind, handle)) : undefined;
  if (value !== undefined) return value;
  throw new PerronError("NOT_FOUND", {
    code: "handle_unknown",
    kind,
    text,
    expectedPrefix: rightKind ? undefined : prefix,
  });
}

export async function followable<T extends Service>(service: T, ends: Instant, ports: Ports): Promise<Followable<T>> {
  return { ...service, tripId: await keep<TripRef>("trip", service.ref, ports, ends) };
}
