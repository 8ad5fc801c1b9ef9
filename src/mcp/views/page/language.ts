import { de } from "../../../i18n/views/de.ts";
import { en, type Words } from "../../../i18n/views/en.ts";
import { fr } from "../../../i18n/views/fr.ts";
import { it } from "../../../i18n/views/it.ts";
import { tr } from "../../../i18n/views/tr.ts";
import type { Language } from "../../../model/order.ts";

const WORDS: Record<Language, Words> = { en, de, fr, it, tr };

// A page has one reader, so these are the page's own.
export let language: Language = "en";
/** For dates and money. */
export let locale = "en-GB";
export let words = en;

const isLanguage = (code: string): code is Language => Object.hasOwn(WORDS, code);

/** Takes a tag such as `de-CH`. Any other language than ours gets English. */
export function speak(tag: string): void {
  const [, code = "", region] = /^([a-z]+)(?:[-_]([a-z]{2})\b)?/.exec(tag.toLowerCase()) ?? [];
  language = isLanguage(code) ? code : "en";
  locale = isLanguage(code) ? [code, region].filter(Boolean).join("-") : "en-GB";
  words = WORDS[language];
  document.documentElement.lang = language;
}

/** A reply's lists of values are open, so a value may have no word yet. */
export const wordFor = (table: Record<string, string>, value: string, otherwise = value): string =>
  table[value] ?? otherwise;
