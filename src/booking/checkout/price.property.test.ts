import fc from "fast-check";
import { expect, test } from "vitest";
import { decimalsOf } from "../../model/money.ts";
import { nextShare, priceOf } from "./price.ts";

const side = fc.record({
  currency: fc.constantFrom("EUR", "CHF", "HUF", "JPY", "KWD"),
  perEuro: fc.integer({ min: 3_000, max: 4_000_000 }).map((rate) => (rate / 10_000).toFixed(4)),
});

/** A fare for each traveller, and the price of them all. */
const purchases = fc
  .record({
    fares: fc.array(fc.integer({ min: 0, max: 200_000 }), { minLength: 1, maxLength: 60, size: "max" }),
    feePercent: fc.integer({ min: 0, max: 3000 }).map((hundredths) => hundredths / 100),
    from: side,
    to: fc.option(side, { nil: undefined }),
  })
  .map(({ fares, feePercent, from, to }) => ({
    fares,
    price: priceOf({ minor: sum(fares), currency: from.currency }, feePercent, to && { from, to, date: "2027-01-15" }),
  }));

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const holds = (...property) => fc.assert(fc.property(...property), { seed: 5, numRuns: 1000 });
const sharesOf = (price, parts) => parts.map((part, index) => nextShare(price, sum(parts.slice(0, index)), part).minor);
const HALF_A_UNIT = 0.5001;

function minorPerMinor({ rate }) {
  if (!rate) return 1;
  const { from, to } = rate;
  return (to.perEuro / from.perEuro) * 10 ** (decimalsOf(to.currency) - decimalsOf(from.currency));
}

test("the total is the converted fare and the fee on that, each to the nearest minor unit", () => {
  holds(purchases, ({ price }) => {
    const { fare, feePercent, rate, tickets, serviceFee, total } = price;
    expect(total).toEqual({ minor: tickets.minor + serviceFee.minor, currency: rate?.to.currency ?? fare.currency });
    expect([tickets.minor, serviceFee.minor].every(Number.isSafeInteger)).toBe(true);
    expect(Math.abs(tickets.minor - fare.minor * minorPerMinor(price))).toBeLessThan(HALF_A_UNIT);
    expect(Math.abs(serviceFee.minor - (tickets.minor * feePercent) / 100)).toBeLessThan(HALF_A_UNIT);
  });
});

test("refunds of every ticket, one by one, add up to what the tickets cost", () => {
  holds(purchases, ({ fares, price }) => {
    const shares = sharesOf(price, fares);
    expect(sum(shares)).toBe(price.tickets.minor);
    const errors = shares.map((share, index) => Math.abs(share - fares[index] * minorPerMinor(price)));
    expect(Math.max(...errors)).toBeLessThan(2 * HALF_A_UNIT);
  });
});

test("whatever the seller gives back, no refund is negative and together they never reach into the fee", () => {
  holds(purchases, fc.integer({ min: 0, max: 150 }), ({ fares, price }, percent) => {
    const shares = sharesOf(
      price,
      fares.map((minor) => Math.round((minor * percent) / 100)),
    );
    expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
    expect(sum(shares)).toBeLessThanOrEqual(price.tickets.minor);
  });
});

test("half a cent rounds up", () => {
  expect(priceOf({ minor: 1010, currency: "EUR" }, 5).total.minor).toBe(1061);
});
