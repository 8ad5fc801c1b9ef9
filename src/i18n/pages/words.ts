import type { Language } from "../../model/order.ts";
import { de } from "./de.ts";
import { en, type Words } from "./en.ts";
import { fr } from "./fr.ts";
import { it } from "./it.ts";
import { tr } from "./tr.ts";

export const WORDS: Record<Language, Words> = { en, de, fr, it, tr };
