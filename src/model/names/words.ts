import { ABBREVIATIONS, ENDINGS, MAIN_STATION, NO_TOWN, NOISE, QUALIFYING, SYNONYMS, TOWNS } from "./vocabulary.ts";

export interface Word {
  /** Folded and written out, so that every spelling of the word has the same key. */
  key: string;
  /** The same for the word in every language. */
  sense: string;
  /** Folded, but with its umlauts kept as `ae`, `oe`, `ue`. Absent if it has none. */
  umlauts: string | undefined;
  /** May be left out on either side: "Bahnhof", "Gare de", "S+U". */
  noise: boolean;
  /** Only tells namesakes or platforms apart, as words in brackets do. */
  qualifier: boolean;
  /** Followed by a full stop. */
  shortened: boolean;
}

const LETTERS: Record<string, string> = { ß: "ss", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", æ: "ae", œ: "oe", ø: "oe" };
const TOKEN = /[([]|[)\]]|\d+\.?|[^\0-`{-\x7f\p{P}\p{S}\p{Z}\p{C}]+\.?/gu;
const ASCII_TOKEN = /[([]|[)\]]|\d+\.?|[a-z]+\.?/g;
const NOT_ASCII = /[^ -~]/;
const UMLAUT = /([aou])e+|(a)a+/g;
const MAIN_STATION_PHRASE = /\bmain (?:train |railway )?station\b|\bhl\. ?n\b/g;
const PLATFORM_PHRASE = /\b(?:gl|hall)\b\.? ?(?=\d)/g;
const ENDING = new RegExp(`^(.{3,}?)(${ENDINGS.join("|")})$`);

/** `ü`, `ue` and `u` all become `u`: people type any of them, and so do the authors of feeds. */
const dropUmlauts = (text: string): string => text.replace(UMLAUT, "$1$2");

const setOf = (words: string[]): ReadonlySet<string> => new Set(words.map(dropUmlauts));
const firstOf = (groups: string[][]): ReadonlyMap<string, string> =>
  new Map(groups.flatMap((group) => group.map((word) => [dropUmlauts(word), dropUmlauts(group[0] ?? word)] as const)));

const WRITTEN_OUT = firstOf(ABBREVIATIONS);
const SENSE = firstOf([...SYNONYMS, ...TOWNS]);
const IS_NOISE = setOf(NOISE);
const IS_QUALIFYING = setOf(QUALIFYING);
const IS_TOWN = setOf(TOWNS.flat());
const IS_NO_TOWN = setOf(NO_TOWN);

export const isKnownTown = (word: Word): boolean => IS_TOWN.has(word.key);
export const isMainStation = (word: Word): boolean => word.sense === MAIN_STATION;
export const mayBeTown = (word: Word): boolean => !IS_NO_TOWN.has(word.sense) && !/^\d/.test(word.key);

function foldLetters(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/([aou])\u0308/g, "$1e")
    .replace(/\p{M}|\p{Cf}/gu, "")
    .replace(/[ßłđðþıæœø]/g, (letter) => LETTERS[letter] ?? letter);
}

function toWord(text: string, qualifier: boolean, shortened: boolean): Word {
  const plain = dropUmlauts(text);
  const key = WRITTEN_OUT.get(plain) ?? plain;
  const umlauts = plain === text || key !== plain ? undefined : text;
  return { key, sense: SENSE.get(key) ?? key, umlauts, noise: IS_NOISE.has(key), qualifier, shortened };
}

/** The words of a name or a query, whatever its case, accents, punctuation and abbreviations. */
export function wordsOf(name: string): Word[] {
  const ascii = !NOT_ASCII.test(name);
  const folded = (ascii ? name.toLowerCase() : foldLetters(name))
    .replace(MAIN_STATION_PHRASE, "hbf")
    .replace(PLATFORM_PHRASE, "gleis ");
  const words: Word[] = [];
  let inBrackets = false;
  let inTail = false;
  for (const token of folded.match(NOT_ASCII.test(folded) ? TOKEN : ASCII_TOKEN) ?? []) {
    if (token === "(" || token === "[") inBrackets = true;
    else if (token === ")" || token === "]") inBrackets = false;
    else {
      const shortened = token.endsWith(".");
      const text = shortened ? token.slice(0, -1) : token;
      const [, stem, ending] = (WRITTEN_OUT.has(text) ? null : ENDING.exec(text)) ?? [];
      if (stem) words.push(toWord(stem, inBrackets || inTail, false));
      const word = toWord(ending ?? text, inBrackets || inTail, shortened);
      const before = words.at(-1);
      // In "Bahnhofstraße" and "Bahnhofplatz" the station is the very name.
      if (before?.key === "bahnhof" && (word.key === "strasse" || word.key === "platz")) before.noise = false;
      words.push(word);
      if (before && !inBrackets && IS_QUALIFYING.has(word.key)) {
        inTail = true;
        word.qualifier = true;
      }
    }
  }
  // A stop may be called just "Bahnhof" or "La Gare".
  if (words.every((word) => word.noise)) for (const word of words) word.noise = false;
  return words;
}
