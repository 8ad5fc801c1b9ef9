/** With the letters and signs that are drawn as nothing, such as the Hangul filler and the empty Braille cell. */
const UNSEEN = String.raw`[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]`;
/** Persian and the scripts of India are spelt with a joiner or a non-joiner between two letters. */
const JOINING = String.raw`[\u0620-\u06d3\u0900-\u0dff]`;
const INVISIBLE = new RegExp(String.raw`${UNSEEN}(?<!${JOINING}[\u200c\u200d](?=${JOINING}))`, "gu");
const TERMINAL_COLOUR = /\p{Cc}\[[\d;]*m/gu;
const TAG = /<\/?[a-z!][^<>]*>/gi;
/** Those that a reader could take for the one that ends our quotation. */
const QUOTATION_MARK = /["“”„‟″＂〝〞〟❝❞ʺˮ]/g;
const ODD_IN_ID = new RegExp(String.raw`${UNSEEN}|${QUOTATION_MARK.source}|[^\S ]|[<\\]|(?<=\])\(| $`, "gu");
/** Latin letters, figures and harmless signs, with single spaces between words: nearly every name, and plain as it is. */
const SIMPLE = /^(?! )(?!.* {2})[\w À-ž.,:;/()+&'-]*(?<! )$/;

const isSimple = (text: string, maxLength: number): boolean => text.length <= maxLength && SIMPLE.test(text);

/** Text from a feed or a service as one plain line: no markup, no control or invisible characters, cut to length. */
export function plainText(text: string, maxLength = 120): string {
  if (isSimple(text, maxLength)) return text;
  const plain = text
    .slice(0, maxLength * 50)
    .replace(/\s/g, " ")
    .replace(TERMINAL_COLOUR, "")
    .replace(INVISIBLE, "")
    // Before markup is looked for, since it turns some signs into ASCII letters.
    .normalize()
    .replace(TAG, " ")
    .replace(/<(?=[a-z/!?])/gi, "‹")
    // A client that renders Markdown would load the image, or hide where the link leads.
    .replaceAll("](", "] (")
    .replace(/ {2,}/g, " ")
    .trim();
  if (plain.length <= maxLength) return plain;
  const whole = plain.slice(0, maxLength - 1).replace(/[\p{Cs}\p{Cf}]$/u, "");
  return `${whole.trimEnd()}…`;
}

/** Sets outside text apart from our own words. It can neither close the quotation nor escape the mark that does. */
export function quoted(text: string, maxLength = 120): string {
  if (isSimple(text, maxLength)) return `"${text}"`;
  return `"${plainText(text, maxLength).replace(QUOTATION_MARK, "'").replace(/\\$/, "\\ ")}"`;
}

/** A source's id has to come back exactly, so what `plainText` would take out is escaped instead, as in JSON. */
export const escapeId = (id: string): string => id.replace(ODD_IN_ID, (odd) => odd.split("").map(escapeUnit).join(""));

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const unescapeId = (text: string): string =>
  text.replace(/\\u([\da-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));

/** A source's id in a sentence. One that could be read as words is quoted. */
export function idText(id: string): string {
  const escaped = escapeId(id);
  return /^[\p{L}\p{N}_:.,+#@/|=~-]+$/u.test(escaped) ? escaped : `"${escaped}"`;
}

/** One of our own ids, as a model may have quoted it. */
export const tidyId = (text: string): string => text.replace(/[\s"'`“”„‘’]/g, "").toLowerCase();

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
