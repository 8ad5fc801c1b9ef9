import { expect, test } from "vitest";
import { refundOffer } from "./summary.ts";

const sums = (currency, amount, penalty) => ({
  amount: { currency, minor: amount },
  penalty: { currency, minor: penalty },
});

test.each([
  ["money", sums("EUR", 5800, 1160)],
  ["voucher", sums("GBP", 5000, 1000)],
])("a refund as %s is quoted in the currency that it comes in", (kind, expected) => {
  const quote = { ...sums("EUR", 5800, 1160), seller: { kind, ...sums("GBP", 5000, 1000) } };
  expect(refundOffer(quote)).toMatchObject(expected);
});
