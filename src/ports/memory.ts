import type { Instant } from "../model/time.ts";

/**
 * What is kept of a person from one process to the next, encrypted. Values must survive a round trip through JSON.
 * Whatever keeps it from being read or written, damage included, is a `StoreAway`.
 */
export interface Memory {
  /** Whether every instance is sure to have this same one. */
  isShared: boolean;

  /** Undefined if nothing is saved. Reading a context keeps it for another year. */
  context<Fields extends object>(person: string): Promise<Partial<Fields> | undefined>;
  /** Writes these fields in one step and leaves the others. Null erases a field. */
  amendContext(person: string, fields: object): Promise<void>;

  journey<T>(person: string, key: string): Promise<T | undefined>;
  /** A person who has too many loses their oldest. */
  keepJourney(person: string, key: string, value: unknown, until: Instant): Promise<void>;

  /** Erases the context and the journeys, damaged or not. */
  forget(person: string): Promise<void>;
}
