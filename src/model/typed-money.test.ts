import { expect, test } from "vitest";
import { inWords } from "../mcp/testing/in-words.ts";
import { formatMoney, moneyOf } from "./money.ts";
import { currencyIn, parseCurrency, parseMoney } from "./typed-money.ts";

test.each([
  [80, "EUR", "80.00 EUR"],
  [19.99, "EUR", "19.99 EUR"],
  [" 79,9 € ", "EUR", "79.90 EUR"],
  ["1.234,50", "EUR", "1234.50 EUR"],
  ["EUR 1,234.50", "EUR", "1234.50 EUR"],
  ["Fr. 1'200.–", "CHF", "1200.00 CHF"],
  ["12 500 Ft", "HUF", "12500.00 HUF"],
  ["1.250", "ISK", "1250 ISK"],
])("reads %j", (amount, currency, shown) => expect(formatMoney(parseMoney(amount, currency))).toBe(shown));

test.each(["", "-5", "1.250", "1,2,3", "1.234.56", "80 CHF", "free", "9".repeat(20)])("refuses %j as euros", (amount) =>
  expect(() => parseMoney(amount, "EUR")).toThrow(expect.objectContaining({ code: "INVALID_INPUT" })),
);

test("knows a currency by its code or sign, unless several share the sign", () => {
  expect([parseCurrency(" chf"), currencyIn("£12"), currencyIn("12")]).toEqual(["CHF", "GBP", undefined]);
  expect(inWords(() => parseCurrency("kr"))).toThrow("does not name one currency");
});

test("a provider's decimal becomes minor units without rounding", () => {
  expect([80.29, "1.10", 142, "9.950", -0.07].map((decimal) => moneyOf(decimal, "EUR").minor)).toEqual([
    8029, 110, 14200, 995, -7,
  ]);
  for (const decimal of [0.1 + 0.2, "9.955", 1e21, "", "1,5"]) expect(() => moneyOf(decimal, "EUR")).toThrow();
});
