import type { Language } from "../../../model/order.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Regions that `Intl` names but that are no country of ISO 3166. */
const NO_COUNTRY = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ".split(" ");

const lists = new Map<Language, [code: string, name: string][]>();

/** In the order of that language's alphabet. */
export function countries(language: Language): [code: string, name: string][] {
  const known = lists.get(language);
  if (known) return known;
  const names = new Intl.DisplayNames(language, { type: "region" });
  const { compare } = new Intl.Collator(language);
  const list = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .map((code): [string, string] => [code, names.of(code) ?? code])
    .filter(([code, name]) => name !== code && !NO_COUNTRY.includes(code) && isCurrent(code))
    .sort(([, a], [, b]) => compare(a, b));
  lists.set(language, list);
  return list;
}

const isCurrent = (code: string) => new Intl.Locale(`und-${code}`).region === code;
