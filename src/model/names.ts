import { type Alignment, align } from "./names/align.ts";
import { isKnownTown, isMainStation, mayBeTown, type Word, wordsOf } from "./names/words.ts";

/** How much of a name the query accounts for. */
export type Extent =
  /** All but noise: "Melk" for "Melk Bahnhof". */
  | "whole"
  /** All but a qualifier or "Hbf": "Pankow" for "S+U Pankow (Berlin)". */
  | "core"
  /** Some words: "Pankow" for "Groß Pankow". */
  | "part";

export interface NameMatch {
  /** Up to 100, for the very name. Equal scores are equally good readings of the query. */
  score: number;
  extent: Extent;
  /** A word is mistyped or unfinished. */
  guessed: boolean;
  /** Good enough to act on. Anything less is only worth suggesting. */
  convincing: boolean;
}

const SCORE: Record<Extent, number> = { whole: 100, core: 85, part: 60 };
const COST = {
  spareNoise: 1,
  notLeading: 2,
  missingNoise: 3,
  umlaut: 3,
  translated: 4,
  missingMain: 5,
  aside: 20,
  slip: 45,
  begun: 50,
};

/** Longer than any stop's name. Bounds the work that one query or name can cause. */
export const MAX_NAME_LENGTH = 200;

/** Grades names against one query. A name that lacks one of the query's words does not match at all. */
export function nameGrader(query: string): (name: string) => NameMatch | undefined {
  const typed = wordsOf(query.slice(0, MAX_NAME_LENGTH));
  return (name) => (typed.length ? grade(typed, wordsOf(name.slice(0, MAX_NAME_LENGTH))) : undefined);
}

/** The best match among the names that one place goes by. */
export function bestMatch(grader: (name: string) => NameMatch | undefined, names: readonly string[]) {
  return names.flatMap((name) => grader(name) ?? []).sort((a, b) => b.score - a.score)[0];
}

/** A filter for names that hold all the query's words. It remembers its verdicts, as stops and signs repeat. */
export function nameMatcher(query: string): (name: string) => boolean {
  const grader = nameGrader(query);
  const verdicts = new Map<string, boolean>();
  return (name) => {
    const verdict = verdicts.get(name) ?? grader(name) !== undefined;
    verdicts.set(name, verdict);
    return verdict;
  };
}

function grade(query: Word[], name: Word[]): NameMatch | undefined {
  const links = align(query, name);
  const missing = query.filter((_, i) => !links.query[i]);
  if (missing.some((word) => !word.noise && !isMainStation(word))) return undefined;
  const found = name.filter((word, i) => links.name[i] && !word.noise);
  const spare = name.filter((_, i) => !links.name[i]);
  let extent = extentOf(spare);

  // A small town's only station is its main one, but "Graz Hbf" is not "Graz Ost".
  const missingMain = missing.some(isMainStation);
  if (missing.length === query.length || (missingMain && (extent === "part" || !found.length))) return undefined;
  if (missingMain) extent = "core";

  const slip = links.query.includes("slip");
  const begun = links.query.includes("begun");
  const aside = extent === "part" && onlyMentions(query, name, links);
  // "Gare de Lyon" is what a station in Paris is called, before it is a station in Lyon.
  const properName = extent === "part" && !missing.length && query[0]?.noise && query[1]?.noise && !aside;
  const costs = [
    extent === "whole" && spare.length > 0 && COST.spareNoise,
    missing.some((word) => word.noise) && COST.missingNoise,
    extent === "part" && !properName && !leads(name, links) && COST.notLeading,
    links.umlautMissing && COST.umlaut,
    links.query.includes("translated") && COST.translated,
    missingMain && COST.missingMain,
    aside && COST.aside,
    slip && COST.slip,
    begun && COST.begun,
  ];
  const base = properName ? SCORE.whole - COST.spareNoise : SCORE[extent];
  const score = costs.reduce<number>((left, cost) => left - (cost || 0), base);
  return { score, extent, guessed: slip || begun, convincing: !aside && guessHolds(query, links, extent) };
}

function extentOf(spare: Word[]): Extent {
  if (spare.every((word) => word.noise)) return "whole";
  return spare.every((word) => word.noise || word.qualifier || isMainStation(word)) ? "core" : "part";
}

/** "Bernau (b Berlin)" is not in Berlin, nor "Rue de Rome" in Rome. */
function onlyMentions(query: Word[], name: Word[], links: Alignment): boolean {
  const found = name.filter((word, i) => links.name[i] && !word.noise);
  const telling = found.filter((word) => !isMainStation(word));
  if (!found.length || (telling.length && telling.every((word) => word.qualifier))) return true;
  return !leads(name, links) && query.every(isKnownTown);
}

const leads = (name: Word[], links: Alignment): boolean =>
  links.name[name.findIndex((word) => !word.noise)] !== undefined;

/** The letters that a lone mistyped word needs before it can stand for a part of a name. */
const DISTINCTIVE = 7;

function guessHolds(query: Word[], links: Alignment, extent: Extent): boolean {
  const letters = (...kinds: Alignment["query"]): number =>
    query.reduce((sum, word, i) => sum + (!word.noise && kinds.includes(links.query[i]) ? word.key.length : 0), 0);
  const [sure, slip, begun] = [letters("same", "translated"), letters("slip"), letters("begun")];
  // "Berlin Zoo" says enough. "Zoo" and "Bad Hom" could be anything, and so could "Hbf Hom".
  const anchored = query.some((word, i) => links.query[i] !== "begun" && word.key.length > 3 && isDistinct(word));
  if (begun) return !slip && begun >= 3 && anchored;
  return !slip || extent !== "part" || sure + slip >= DISTINCTIVE;
}

const isDistinct = (word: Word): boolean => !word.noise && mayBeTown(word);
