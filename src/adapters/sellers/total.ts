import type { Money } from "../../model/money.ts";

/** Throws unless there is at least one amount, and all are in one currency. */
export function totalOf(amounts: readonly Money[]): Money {
  const currency = amounts[0]?.currency;
  if (!currency || amounts.some((amount) => amount.currency !== currency)) throw new RangeError("Not in one currency.");
  return { minor: amounts.reduce((total, { minor }) => total + minor, 0), currency };
}
