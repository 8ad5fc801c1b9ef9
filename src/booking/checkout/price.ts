import { decimalsOf, type Money } from "../../model/money.ts";
import type { Price, Quote, Rate } from "../../model/order.ts";

/** The one place where a total is made: the fare at the rate, and the fee on that. Each is rounded once, half up. */
export function priceOf(fare: Money, feePercent: number, rate?: Rate): Price {
  const tickets = convert(fare, rate);
  const [percent, scale] = fraction(feePercent.toFixed(4));
  const fee = roundedQuotient(BigInt(tickets.minor) * percent, 100n * scale);
  const { currency } = tickets;
  return {
    fare,
    feePercent,
    rate,
    tickets,
    serviceFee: { minor: fee, currency },
    total: { minor: tickets.minor + fee, currency },
  };
}

export function convert(money: Money, rate: Rate | undefined): Money {
  if (!rate) return money;
  if (money.currency !== rate.from.currency)
    throw new Error(`A rate from ${rate.from.currency} was applied to ${money.currency}.`);
  const [[from, fromScale], [to, toScale]] = [fraction(rate.from.perEuro), fraction(rate.to.perEuro)];
  const [unitFrom, unitTo] = [10n ** BigInt(decimalsOf(money.currency)), 10n ** BigInt(decimalsOf(rate.to.currency))];
  const minor = roundedQuotient(BigInt(money.minor) * to * fromScale * unitTo, toScale * from * unitFrom);
  return { minor, currency: rate.to.currency };
}

/**
 * The buyer's share of the next part of the fare, when `before` (in the seller's minor units) has been dealt out
 * already. Converting running totals makes the parts add up to the whole, however it is cut.
 */
export function nextShare({ fare, rate }: Price, before: number, part: number): Money {
  const upTo = (minor: number) => convert({ ...fare, minor: Math.min(minor, fare.minor) }, rate);
  const { minor, currency } = upTo(before + part);
  return { minor: minor - upTo(before).minor, currency };
}

/** A voucher is the seller's, and so in the seller's currency. */
export const sumsOf = (quote: Quote): { amount: Money; penalty: Money } =>
  quote.seller.kind === "voucher" ? quote.seller : quote;

/** `1.0842` is 10842 / 10000. */
function fraction(decimal: string): [numerator: bigint, denominator: bigint] {
  const [whole = "0", part = ""] = decimal.split(".");
  return [BigInt(whole + part), 10n ** BigInt(part.length)];
}

const roundedQuotient = (dividend: bigint, divisor: bigint): number =>
  Number((2n * dividend + divisor) / (2n * divisor));
