import { wordingOf } from "../../../i18n/catalogue.ts";
import { tell } from "../../../i18n/tell.ts";
import { quoted } from "../../../lib/text.ts";
import type { Notice } from "../../../model/notice.ts";
import type { Note } from "../../notices/say.ts";
import type { Words } from "./locale.ts";

/** The values that are a feed's or a seller's words, which the model must be able to tell from ours. */
const OUTSIDE_TEXT = ["stop", "station", "place", "line", "fare"];

/** In the reply's language. One that has no wording there is left to be said in English, rather than lost. */
export function inLanguage(note: Note, { locale, notices }: Words): Note {
  if (typeof note === "string" || !notices) return note;
  const own = notices[note.code as keyof typeof notices];
  return own?.(note as never) ?? tell(withQuotes(note), wordingOf(locale)) ?? note;
}

const withQuotes = (notice: Notice): Notice =>
  Object.fromEntries(
    Object.entries(notice).map(([name, value]) => [
      name,
      OUTSIDE_TEXT.includes(name) && typeof value === "string" ? quoted(value) : value,
    ]),
  ) as Notice;
