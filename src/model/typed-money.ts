import { invalidInput } from "./errors.ts";
import { decimalsOf, type Money } from "./money.ts";

/* Amounts and currencies as people type them. */

/** Only signs and words that mean one currency: `kr` and `$` do not. */
const CURRENCY_WORDS = new Map([
  ...["€", "euro", "euros"].map((word) => [word, "EUR"] as const),
  ...["fr", "sfr", "franken"].map((word) => [word, "CHF"] as const),
  ["£", "GBP"],
  ["zł", "PLN"],
  ["kč", "CZK"],
  ["ft", "HUF"],
  ["lei", "RON"],
]);
const PRICE = /^(?<before>[\p{L}\p{Sc}]+\.?)? ?(?<number>\d[\d.,'’ ]*?)(?:[.,][-–—]+)? ?(?<after>[\p{L}\p{Sc}]+\.?)?$/u;
const MAX_DIGITS = 12;

/** From a code in any case, a sign or an everyday word. */
export function parseCurrency(text: string): string {
  const word = text.trim().toLowerCase().replace(/\.$/, "");
  const code = CURRENCY_WORDS.get(word) ?? word.toUpperCase();
  if (Intl.supportedValuesOf("currency").includes(code)) return code;
  throw invalidInput({ code: "money_unreadable", text, fault: "no_currency" });
}

/** The currency that is written with an amount, as in `79,90 €`. */
export function currencyIn(amount: string): string | undefined {
  const { before, after } = partsOf(amount);
  const written = before ?? after;
  return written === undefined ? undefined : parseCurrency(written);
}

/** An amount as people write it: `80`, `79,90 €`, `CHF 1'200.–`. */
export function parseMoney(amount: string | number, currency: string): Money {
  const text = String(amount);
  const written = currencyIn(text) ?? currency;
  if (written !== currency) throw invalidInput({ code: "money_unreadable", text, fault: "other_currency", currency });
  const decimals = decimalsOf(currency);
  const number = partsOf(text).number ?? "";
  const [, whole = number, mark, fraction = ""] = /^(.*)([.,])(\d{1,2})$/.exec(number) ?? [];
  const grouping = /^[1-9]\d{0,2}([.,'’ ])\d{3}(?:\1\d{3})*$/.exec(whole)?.[1];
  const isPlain = /^\d+$/.test(whole) || (grouping !== undefined && grouping !== mark);
  // `1.250` is a thousand times more in Berlin than in Dublin.
  const isAmbiguous = decimals > 0 && /^\d+[.,]\d{3}$/.test(number);
  const digits = whole.replace(/\D/g, "") + fraction.padEnd(decimals, "0").slice(0, decimals);
  if (!isPlain || isAmbiguous || /[1-9]/.test(fraction.slice(decimals)) || digits.length > MAX_DIGITS) {
    throw invalidInput({ code: "money_unreadable", text, fault: "unclear", currency });
  }
  return { minor: Number(digits), currency };
}

const partsOf = (amount: string): Record<string, string | undefined> =>
  PRICE.exec(amount.trim().replace(/\s+/g, " "))?.groups ?? {};
