import { de } from "../i18n/email/de.ts";
import { type EmailWords, en } from "../i18n/email/en.ts";
import { fr } from "../i18n/email/fr.ts";
import { it } from "../i18n/email/it.ts";
import { tr } from "../i18n/email/tr.ts";
import { type Formats, formats } from "../i18n/formats.ts";
import type { Words } from "../i18n/pages/en.ts";
import { WORDS } from "../i18n/pages/words.ts";
import type { Language } from "../model/order.ts";

const EMAIL_WORDS: Record<Language, EmailWords> = { en, de, fr, it, tr };

export interface Wording {
  words: EmailWords;
  /** Shared with the pages, so that a thing has one name in both. */
  common: Words;
  format: Formats;
}

export const wordingOf = (language: Language): Wording => ({
  words: EMAIL_WORDS[language],
  common: WORDS[language],
  format: formats(language),
});
