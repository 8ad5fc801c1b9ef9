import type { Language } from "../../model/order.ts";
import type { Words } from "../words/en.ts";
import { type Formats, formats } from "../words/formats.ts";
import { WORDS } from "../words/words.ts";
import { de } from "./words/de.ts";
import { en, type LetterWords } from "./words/en.ts";
import { fr } from "./words/fr.ts";
import { it } from "./words/it.ts";
import { tr } from "./words/tr.ts";

const LETTER_WORDS: Record<Language, LetterWords> = { en, de, fr, it, tr };

export interface Wording {
  words: LetterWords;
  /** Shared with the pages, so that a thing has one name in both. */
  common: Words;
  format: Formats;
}

export const wordingOf = (language: Language): Wording => ({
  words: LETTER_WORDS[language],
  common: WORDS[language],
  format: formats(language),
});
