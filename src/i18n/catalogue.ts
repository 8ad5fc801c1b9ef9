import { type Formats, formats } from "./formats.ts";
import * as languages from "./languages.ts";

export type Language = keyof typeof languages;

/** All that a traveller reads in one language. A part or a wording that only English has is a type error. */
export type Catalogue = typeof languages.en;

export const CATALOGUES: Record<Language, Catalogue> = languages;

export const LANGUAGES = (Object.keys(CATALOGUES) as Language[]).sort();

/** From a tag such as `de-CH`. Undefined unless it is one of ours. */
export const languageOf = (tag: string | undefined): Language | undefined =>
  LANGUAGES.find((language) => language === tag?.toLowerCase().split(/[-_]/)[0]);

/** What it takes to write to one reader. */
export interface Wording extends Catalogue {
  language: Language;
  format: Formats;
}

/** English for a language that is not ours, or no longer. */
export function wordingOf(tag: string | undefined): Wording {
  const language = languageOf(tag) ?? "en";
  const catalogue = CATALOGUES[language];
  return { ...catalogue, language, format: formats(catalogue.common.locale) };
}
