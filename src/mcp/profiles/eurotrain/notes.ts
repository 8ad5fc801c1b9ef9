import { wordingOf } from "../../../i18n/catalogue.ts";
import { tell } from "../../../i18n/tell.ts";
import { quoted } from "../../../lib/text.ts";
import type { Notice } from "../../../model/notice.ts";
import type { Note } from "../../notices/say.ts";
import type { Words } from "./locale.ts";

/** The values that are a feed's or a seller's words, which the model must be able to tell from ours. */
const OUTSIDE_TEXT = /^(?:stops?|station|places?|lines?|fare|from|to|via|towards|origin|title|items)$/;
/** `from` may also be a time, which the wording reads. */
const TIME = /^[\d:.TZ+-]{10,}$/;

/** In the reply's language. One that has no wording there is left to be said in English, rather than lost. */
export function inLanguage(note: Note, { locale, notices }: Words): Note {
  if (typeof note === "string" || !notices) return note;
  const own = notices[note.code as keyof typeof notices];
  return own?.(note as never) ?? tell(withQuotes(note) as Notice, wordingOf(locale)) ?? note;
}

function withQuotes(value: unknown, name = ""): unknown {
  if (typeof value === "string") return OUTSIDE_TEXT.test(name) && !TIME.test(value) ? quoted(value) : value;
  if (Array.isArray(value)) return value.map((item) => withQuotes(item, name));
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withQuotes(inner, key)]));
}
