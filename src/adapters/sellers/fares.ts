import type { Money } from "../../model/money.ts";
import type { Flexibility, Needs, Traveller } from "../../model/offer.ts";

/** Throws unless there is at least one amount, and all are in one currency. */
export function totalOf(amounts: readonly Money[]): Money {
  const currency = amounts[0]?.currency;
  if (!currency || amounts.some((amount) => amount.currency !== currency)) throw new RangeError("Not in one currency.");
  return { minor: amounts.reduce((total, { minor }) => total + minor, 0), currency };
}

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

export const allNeeds = (list: readonly Needs[]): Needs => ({
  lead: [...new Set(list.flatMap(({ lead }) => lead))],
  others: [...new Set(list.flatMap(({ others }) => others))],
});

export const areMet = ({ lead, others }: Needs, travellers: readonly Traveller[]): boolean =>
  travellers.every((traveller, position) => (position === 0 ? lead : others).every((field) => traveller[field]));
