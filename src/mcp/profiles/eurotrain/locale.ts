import { type EurotrainWords, eurotrain as english } from "../../../i18n/en/eurotrain.ts";
import { eurotrain as turkish } from "../../../i18n/tr/eurotrain.ts";

export type Words = EurotrainWords;

export const DEFAULT_LOCALE = "tr";

/** Any language but Turkish gets English. */
export const wordsFor = (locale = DEFAULT_LOCALE): Words => (/^tr($|[-_])/i.test(locale) ? turkish : english);
