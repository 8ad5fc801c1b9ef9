import type { Language } from "../model/order.ts";
import * as languages from "./languages.ts";

/** All that a traveller reads in one language. A part or a wording that only English has is a type error. */
export type Catalogue = typeof languages.en;

export const CATALOGUES: Record<Language, Catalogue> = languages;
