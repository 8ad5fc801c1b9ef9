import { existsSync } from "node:fs";
import { quoted } from "../../lib/text.ts";
import { isSlip } from "../../model/names/slip.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { KnownFeed } from "../../ports/feed-admin.ts";

const LANGUAGES = "en de fr it es pt nl da nb fi pl cs hu".split(" ");
const FILLERS = new Set(["gtfs", "feed", "feeds", "timetable", "the", "in", "of", "for", "and"]);
/** Letters that Unicode does not take apart, and umlauts as they are spelt out. */
const PLAIN: Record<string, string> = { ø: "o", ł: "l", ß: "ss", æ: "a", ae: "a", oe: "o", ue: "u" };

type Reading = (typed: string, word: string) => boolean;

/** From strict to lenient. Only the first that finds anything counts, so a word typed in full brings no look-alikes. */
const READINGS: Reading[] = [
  (typed, word) => word === typed || word === `${typed}s`,
  (typed, word) => word === typed || (typed.length > 2 && word.startsWith(typed)),
  (typed, word) => word === typed || (typed.length > 4 && isSlip(typed, word)),
];

/** The feeds that every word fits, by name, country, city or operator. Without words, all. */
export function searchKnown(known: readonly KnownFeed[], text: string): KnownFeed[] {
  const inCountry = known.filter(({ countries }) => countries.includes(text.trim().toUpperCase()));
  if (inCountry.length > 0) return inCountry;
  const asked = wordsIn(text).filter((word) => !FILLERS.has(word));
  const vocabularies = known.map(vocabularyOf);
  const fitting = (fits: Reading) =>
    known.filter((_, index) => asked.every((typed) => vocabularies[index]?.some((word) => fits(typed, word))));
  return READINGS.map(fitting).find((feeds) => feeds.length > 0) ?? [];
}

/** The known feed that `typed` names. Undefined if it is a URL or a path, as it is whenever such a file exists. */
export function knownNamed(known: readonly KnownFeed[], typed: string): KnownFeed | undefined {
  const name = wordsIn(typed).join("-");
  if (!name || /[/\\.:?@]/.test(typed) || existsSync(typed)) return undefined;
  const feed = known.find((candidate) => wordsIn(candidate.name).join("-") === name);
  if (feed) return feed;
  const near = searchKnown(known, typed).map((candidate) => candidate.name);
  throw new WordedError(
    "NOT_FOUND",
    `There is no file or folder ${quoted(typed)}, and no built-in feed of that name. ` +
      (near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "Check the path, or see: perron feeds search"),
  );
}

function vocabularyOf({ name, countries, covers, keywords, terms }: KnownFeed): string[] {
  const countryNames = LANGUAGES.flatMap((language) => {
    const names = new Intl.DisplayNames(language, { type: "region" });
    return countries.map((country) => names.of(country));
  });
  return wordsIn([name, covers, keywords, terms.credit, ...countries, ...countryNames].join(" "));
}

const wordsIn = (text: string): string[] =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øłßæ]|[aou]e/g, (letters) => PLAIN[letters] ?? letters)
    .match(/[\p{L}\p{N}]+/gu) ?? [];
