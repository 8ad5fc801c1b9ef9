import type { Pass } from "./pass.ts";
import type { Place } from "./place.ts";
import type { Instant } from "./time.ts";

/** `here` is first: it breaks ties among the others when they are set together, and gives the reply its zone. */
export const CONTEXT_PLACES = ["here", "home", "work", "origin", "destination"] as const;
export type ContextPlace = (typeof CONTEXT_PLACES)[number];

export const CONTEXT_FIELDS = [...CONTEXT_PLACES, "wheelchair", "bike", "passes", "language"] as const;

export interface Preferences {
  wheelchair?: boolean;
  bike?: boolean;
  passes?: Pass[];
  language?: string;
}

export interface SavedContext extends Partial<Record<ContextPlace, Place>>, Preferences {
  /** When `here` is no longer believed. */
  hereUntil?: Instant;
}
