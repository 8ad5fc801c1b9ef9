import { isSlip } from "./slip.ts";
import { isKnownTown, type Word } from "./words.ts";

/** How a query's word was found in a name. */
export type Link = "same" | "translated" | "slip" | "begun";

export interface Alignment {
  /** For each word of the query and of the name: how it was paired, if it was. */
  query: (Link | undefined)[];
  name: (Link | undefined)[];
  /** The query has an umlaut where the name has none: "Münster" is not "Munster". */
  umlautMissing: boolean;
}

/** The most words that may be written as one. */
export const LONGEST_COMPOUND = 3;

/** Pairs the words of a query with those of a name in any order, the surest pairs first. Each word is used once. */
export function align(query: readonly Word[], name: readonly Word[]): Alignment {
  const links: Alignment = { query: query.map(() => undefined), name: name.map(() => undefined), umlautMissing: false };

  function pairWords(link: Link, fits: (typed: Word, meant: Word) => boolean): void {
    query.forEach((typed, i) => {
      if (links.query[i]) return;
      const j = name.findIndex((meant, at) => !links.name[at] && fits(typed, meant));
      if (j < 0) return;
      links.query[i] = links.name[j] = link;
      if (link === "same" && typed.umlauts && !name[j]?.umlauts) links.umlautMissing = true;
    });
  }

  /** Pairs one run of neighbouring words with another, so that it does not matter where the spaces are. */
  function pairRun(link: Link, fits: (typed: Run, meant: Run) => boolean): boolean {
    if (query.every((word, i) => word.noise || links.query[i])) return false;
    const meants = freeRuns(name, links.name);
    for (const typed of freeRuns(query, links.query)) {
      if (query.slice(typed.from, typed.to).every((word) => word.noise)) continue;
      const meant = meants.find((run) => fits(typed, run));
      if (!meant) continue;
      links.query.fill(link, typed.from, typed.to);
      links.name.fill(link, meant.from, meant.to);
      return true;
    }
    return false;
  }

  const isTown = (run: Run): boolean => run.to - run.from === 1 && query.slice(run.from, run.to).some(isKnownTown);

  pairWords("same", (typed, meant) => !typed.noise && typed.key === meant.key);
  while (pairRun("same", (typed, meant) => typed.text === meant.text && !/\d/.test(typed.text)));
  pairWords("translated", (typed, meant) => !typed.noise && typed.sense === meant.sense);
  pairRun("slip", (typed, meant) => isSlip(typed.text, meant.text) && !isTown(typed));
  pairRun("begun", (typed, meant) => typed.to === query.length && begins(typed.text, meant.text) && !isTown(typed));
  pairWords("begun", (typed, meant) => !typed.noise && typed.shortened && begins(typed.key, meant.key));
  // The name may be the one that abbreviates: "Frankfurt(M)", "Freiburg(Breisg.)".
  pairWords("translated", (typed, meant) => !typed.noise && meant.qualifier && begins(meant.key, typed.key));
  pairWords("same", (typed, meant) => typed.key === meant.key);
  return links;
}

const begins = (start: string, whole: string): boolean => whole.startsWith(start) && !/\d/.test(start);

interface Run {
  from: number;
  to: number;
  text: string;
}

function freeRuns(words: readonly Word[], links: readonly (Link | undefined)[]): Run[] {
  const runs: Run[] = [];
  for (let from = 0; from < words.length; from++) {
    let text = "";
    for (let at = from; at < Math.min(words.length, from + LONGEST_COMPOUND) && !links[at]; at++) {
      text += words[at]?.key;
      runs.push({ from, to: at + 1, text });
    }
  }
  return runs;
}
