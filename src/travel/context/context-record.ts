import { createHash } from "node:crypto";
import { DAY, HOUR } from "../../model/time.ts";
import type { Cache, Store } from "../../ports/cache.ts";

export const SESSION_IDLE_MS = HOUR;
const SIGNED_IN_IDLE_MS = 30 * DAY;
const OF_A_SESSION = "session:";

/** A user whose context goes when the session does. */
export const sessionUser = (name: string): string => `${OF_A_SESSION}${name}`;

export const isSessionUser = (user: string): boolean => user.startsWith(OF_A_SESSION);

const lifetimeFor = (user: string) => (isSessionUser(user) ? SESSION_IDLE_MS : SIGNED_IN_IDLE_MS);

/** Versioned, as a shared cache outlives the process that wrote to it, and hashed, as a user may be a person's name. */
const keyOf = (user: string) => `context:1:${createHash("sha256").update(user).digest("base64url")}`;

interface Marks {
  /** Set on first sight, in the shared store and in each instance's own. Missing in the first alone, it shows a loss. */
  known?: true;
  /** Until the next change. */
  lost?: boolean;
  /** It has every field that the memory has of this person, and so can stand in for that. */
  whole?: true;
}

/** Reading a context keeps it. Rejects while the shared store is away. */
export async function readContext<Fields extends object>(user: string, { shared, own }: Cache) {
  const [key, lifetime] = [keyOf(user), lifetimeFor(user)];
  const knownHere = (await own.record<Marks>(key, lifetime)).known;
  const { known, lost, whole, ...fields } = await shared.record<Fields & Marks>(key, lifetime);
  const isMissed = !known && knownHere;
  if (!known) await shared.amendRecord<Marks>(key, { known: true, lost: isMissed || undefined }, lifetime);
  if (!knownHere) await own.amendRecord<Marks>(key, { known: true }, lifetime);
  return { fields: fields as Partial<Fields>, lost: Boolean(lost || isMissed), whole };
}

export const amendContext = (user: string, fields: object, { shared }: Cache): Promise<void> =>
  shared.amendRecord<Marks>(keyOf(user), { ...fields, known: true, lost: false }, lifetimeFor(user));

export const markContextWhole = (user: string, { shared }: Cache): Promise<void> =>
  shared.amendRecord<Marks>(keyOf(user), { whole: true }, lifetimeFor(user));

export const dropContext = (user: string, store: Store): Promise<void> => store.dropRecord(keyOf(user));
