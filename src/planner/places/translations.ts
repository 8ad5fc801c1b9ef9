import type { Feed } from "../../timetable/feed.ts";
import { countOf, stringAt } from "../../timetable/strings.ts";

export interface Translation {
  language: string;
  text: string;
}

export function translationsOf({ translations }: Feed, original: string): Translation[] {
  const count = countOf(translations.original);
  let row = 0;
  for (let high = count; row < high; ) {
    const middle = (row + high) >>> 1;
    if (stringAt(translations.original, middle) < original) row = middle + 1;
    else high = middle;
  }
  const found: Translation[] = [];
  for (; row < count && stringAt(translations.original, row) === original; row++) {
    found.push({ language: stringAt(translations.language, row), text: stringAt(translations.text, row) });
  }
  return found;
}

const primary = (tag: string): string | undefined => tag.split("-")[0];

/** The text in that language, or in another variety of it (`nl` for `nl-BE`), or else as it is. */
export function translate(feed: Feed, original: string, language?: string): string {
  if (!language) return original;
  const wanted = language.toLowerCase().replace("_", "-");
  const rows = translationsOf(feed, original);
  const row = rows.find((r) => r.language === wanted) ?? rows.find((r) => primary(r.language) === primary(wanted));
  return row?.text || original;
}
