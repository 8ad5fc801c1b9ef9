export type Fault =
  | "missing"
  | "choice"
  | "name"
  | "tooLong"
  | "email"
  | "date"
  | "ambiguousDate"
  | "age"
  | "phone"
  | "documentNumber"
  | "documentExpired"
  | "consent";
/** What was typed, in the form that sellers get, or what is wrong with it. */
export type Reading = string | { fault: Fault };

/** The joiners are part of how Persian and Indic names are spelt. */
const NAME = /^(?=.*\p{L})(?:[\p{L}\p{M} '’‘`´.,·・‐‑–-]|\u200c|\u200d)+$/u;
const EMAIL =
  /^[\p{L}\p{N}!#$%&'*+/=?^_`{|}~-]+(?:\.[\p{L}\p{N}!#$%&'*+/=?^_`{|}~-]+)*@(?:[\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]{2,}$/u;
/** Country codes have three digits, but for these. */
const PHONE = /^(?:\+|00)([17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|[2-9]\d\d)(\d{6,13})$/;
/** Where a leading zero belongs to the number, also from abroad. */
const KEEPS_ZERO = ["39", "225", "229", "241", "242", "378"];

/** Without the spaces and direction marks that come along when text is pasted. */
export const tidy = (text: string): string =>
  text
    .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();

export const readName = (text: string): Reading => (NAME.test(text) ? text : { fault: "name" });

export const readEmail = (text: string): Reading => (EMAIL.test(text) ? text : { fault: "email" });

export function readPhone(text: string): Reading {
  const [, code, number] = PHONE.exec(text.normalize("NFKC").replace(/\(0\)|[ ()./\p{Pd}]/gu, "")) ?? [];
  if (!code || !number) return { fault: "phone" };
  return `+${code} ${KEEPS_ZERO.includes(code) ? number : number.replace(/^0/, "")}`;
}

export function readDocumentNumber(text: string): Reading {
  const number = text.replace(/[ -]/g, "").toUpperCase();
  return /^[A-Z\d]{4,20}$/.test(number) ? number : { fault: "documentNumber" };
}

/** From `20.05.1980`, `20/5/1980`, `20051980`, `1980-05-20`, `20 May 1980` or `May 20th, 1980`. */
export function readDate(text: string, language: string, others: readonly string[]): Reading {
  const parts = text
    .normalize("NFKC")
    .replace(/^(\d\d)(\d\d)(\d{4})$/, "$1 $2 $3")
    .replace(/(?<=\d)(st|nd|rd|th|er|[o°])\b/i, "")
    .match(/\d+|\p{L}+/gu);
  if (parts?.length !== 3) return { fault: "date" };
  const [first = "", second = "", third = ""] = parts;
  const [year, month, day] = /^\d{4}$/.test(first)
    ? [first, second, third]
    : /^\d/.test(first)
      ? [third, second, first]
      : [third, first, second];
  const iso = `${year}-${String(monthNumber(month, [language, ...others])).padStart(2, "0")}-${day.padStart(2, "0")}`;
  const time = Date.parse(iso);
  if (!/^\d{4}-\d\d-\d\d$/.test(iso) || Number.isNaN(time) || !new Date(time).toISOString().startsWith(iso))
    return { fault: "date" };
  // The English page is also read by those who put the month first.
  const isAmbiguous = language === "en" && /^\d\d?\/\d\d?\//.test(text) && +day <= 12 && +day !== +month;
  return isAmbiguous ? { fault: "ambiguousDate" } : iso;
}

const fold = (word: string) => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");

/** From digits, or the name or its beginning in any of the languages. Zero unless that is one month. */
function monthNumber(word: string, languages: string[]): number {
  if (/^\d+$/.test(word)) return Number(word);
  const names = languages.map((one) => new Intl.DateTimeFormat(one, { month: "long", timeZone: "UTC" }));
  const [month = 0, another] = Array.from({ length: 12 }, (_, index) => index + 1).filter((number) =>
    names.some((name) => fold(name.format(Date.UTC(2000, number - 1))).startsWith(fold(word))),
  );
  return another === undefined ? month : 0;
}
