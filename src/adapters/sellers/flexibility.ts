import type { Flexibility } from "../../model/offer.ts";

const STATED = new Map<unknown, Flexibility>([
  ["YES", "yes"],
  ["NO", "no"],
  ["WITH_CONDITION", "with_fee"],
]);
const STRICTEST_FIRST: Flexibility[] = ["no", "unknown", "with_fee", "yes"];

/** From OSDM's words, which Rail Europe uses too. */
export const statedFlexibility = (word: string | null | undefined): Flexibility => STATED.get(word) ?? "unknown";

/** An offer is no more flexible than any of its fares. */
export const strictest = (all: readonly Flexibility[]): Flexibility =>
  STRICTEST_FIRST.find((flexibility) => all.includes(flexibility)) ?? "unknown";
