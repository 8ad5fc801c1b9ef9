import { addTo } from "../../lib/groups.ts";
import { lazy } from "../../lib/lazy.ts";
import { abbreviates, attributesOf, isContraction, LONGEST_COMPOUND, otherSenses } from "../../model/names/align.ts";
import { isSlip, shelvesOf, shelvesToMend } from "../../model/names/slip.ts";
import { SCRIPTS, type Script, soundOf } from "../../model/names/spelling.ts";
import { isMainStation, type Word } from "../../model/names/words.ts";
import { type Name, wordsIn } from "../../model/names.ts";
import { packTerms, Terms, type TermTable } from "./term-table.ts";

/** Owners of names that may match a query, each list in the order in which the owners were indexed. */
export interface Hits {
  /** Have every word as typed, in a name with no other words to speak of. */
  short: number[];
  /** Have every word as typed, among others. */
  long: number[];
  /** As `short` and `long`, if a word is mended, completed or split. */
  guessedShort: number[];
  guessedLong: number[];
}

export const HIT_KINDS = ["short", "long", "guessedShort", "guessedLong"] as const;

const isTelling = (word: Word): boolean => !word.noise && !word.qualifier && !isMainStation(word);

/** Begins the terms that are no words. */
const MARK = "?";
const mayMean = (sense: string): string => MARK + sense;
const abbreviationFor = (key: string): string => `${MARK}${key[0]}.`;
const soundTerm = (key: string, script: Script): string => `${script} ${soundOf(key, script)}`;

/** An inverted index from words to the owners of the names that hold them. It narrows; `nameGrader` judges. */
export interface WordIndex {
  /** The names that hold each word, and each term that begins with MARK. */
  postings: TermTable;
  /** The numbers of the words among those terms, by `shelvesOf`. */
  shelves: TermTable;
  /** Likewise of the words that are written in a script, by `soundTerm`. */
  sounds: TermTable;
  /** By name: its owner, and how many telling words it has. */
  ownerOf: Int32Array;
  lengthOf: Uint16Array;
}

export function indexWords(owners: Iterable<number>, namesOf: (owner: number) => string[]): WordIndex {
  const lists = new Map<string, number[]>();
  const ownerOf: number[] = [];
  const lengthOf: number[] = [];
  const keysIn = { greek: new Set<string>(), cyrillic: new Set<string>(), accented: new Set<string>() };
  const post = (term: string) => addTo(lists, term, ownerOf.length);

  for (const owner of owners) {
    for (const name of namesOf(owner)) {
      let length = 0;
      for (const word of wordsIn(name)) {
        post(word.key);
        if (word.sense !== word.key) post(word.sense);
        if (word.also.length > 0) word.also.map(mayMean).forEach(post);
        if (abbreviates(word)) post(abbreviationFor(word.key));
        if (word.script) keysIn[word.script].add(word.key);
        if (isTelling(word)) length++;
      }
      ownerOf.push(owner);
      lengthOf.push(length);
    }
  }
  const postings = packTerms(lists);
  const terms = new Terms(postings);
  const soundsOf = (key: string) => SCRIPTS.filter((one) => keysIn[one].has(key)).map((one) => soundTerm(key, one));
  return {
    postings,
    shelves: fileWords(terms, shelvesOf),
    sounds: fileWords(terms, soundsOf),
    ownerOf: new Int32Array(ownerOf),
    lengthOf: new Uint16Array(lengthOf),
  };
}

function fileWords(terms: Terms, headingsOf: (word: string) => string[]): TermTable {
  const filed = new Map<string, number[]>();
  for (let number = 0; number < terms.count; number++) {
    const term = terms.termAt(number);
    if (!term.startsWith(MARK)) for (const heading of headingsOf(term)) addTo(filed, heading, number);
  }
  return packTerms(filed);
}

/** What to look up for one word of a query. */
interface Sought {
  script: Script | undefined;
  /** Terms that are as good as the word, and its sound in each script. */
  terms: string[];
  sounds: string[];
  /** The rest are guesses: terms, beginnings of terms, and what may be a slip for one. */
  guesses: string[];
  starts: string[];
  slips: { typed: string; shelves: string[] }[];
}

/** A query as any index is asked it. */
export interface WordQuery {
  required: Sought[];
  tellingWords: number;
}

export function wordQuery(query: Name): WordQuery {
  const words = wordsIn(query);
  const telling = words.filter((word) => !word.noise && !isMainStation(word));
  const required = telling.length ? telling : words.filter((word) => !word.noise);

  function sought(word: Word): Sought {
    const compounds = compoundsWith(words, word);
    const guesses = startsOf(word.key, required.length > 1 ? 1 : 2);
    const starts = word === words.at(-1) || word.shortened ? [word.key] : [];
    if (words.length > 1) {
      guesses.push(abbreviationFor(word.key), ...attributesOf(word));
      if (isContraction(word) || (word.shortened && !word.kind)) starts.push(word.key.charAt(0));
    }
    return {
      script: word.script,
      terms: [word.key, word.sense, mayMean(word.sense), ...otherSenses(word), ...compounds],
      sounds: SCRIPTS.map((script) => soundTerm(word.key, script)),
      guesses,
      starts,
      slips: [word.key, ...compounds].map((typed) => ({ typed, shelves: shelvesToMend(typed) })),
    };
  }
  return { required: required.map(sought), tellingWords: telling.length };
}

export function wordSearch(index: WordIndex): (query: WordQuery) => Hits {
  const { ownerOf, lengthOf } = index;
  const [postings, shelves, sounds] = [new Terms(index.postings), new Terms(index.shelves), new Terms(index.sounds)];
  // A name in a script may be typed in any way, and what is typed in one may be any name. Most feeds are never asked
  // in Greek, so all their words are filed by its sounds only on first use.
  const soundsOfAll = SCRIPTS.map((script) =>
    lazy(() => new Terms(fileWords(postings, (key) => [soundTerm(key, script)]))),
  );

  function findSure(word: Sought, meet: (names: Int32Array) => void): void {
    for (const term of word.terms) meet(postings.get(term));
    SCRIPTS.forEach((script, at) => {
      const filed = word.script === script ? soundsOfAll[at]!() : sounds;
      for (const number of filed.get(word.sounds[at]!)) meet(postings.listAt(number));
    });
  }

  function findGuessed({ guesses, starts, slips }: Sought, meet: (names: Int32Array) => void): void {
    for (const term of guesses) meet(postings.get(term));
    for (const start of starts) {
      const end = postings.firstFrom(`${start}\uffff`);
      for (let number = postings.firstFrom(start); number < end; number++) meet(postings.listAt(number));
    }
    for (const { typed, shelves: likely } of slips) {
      for (const shelf of likely) {
        for (const number of shelves.get(shelf))
          if (isSlip(typed, postings.termAt(number))) meet(postings.listAt(number));
      }
    }
  }

  return ({ required, tellingWords }) => {
    // A name stays in the running while `met` equals the number of words looked up so far.
    const met = new Uint8Array(ownerOf.length);
    const guessed = new Uint8Array(ownerOf.length);
    let survivors: number[] = [];
    for (const [round, word] of required.entries()) {
      survivors = [];
      const meeting = (guess: number) => (names: Int32Array) => {
        for (const name of names) {
          if (met[name] !== round) continue;
          met[name]!++;
          guessed[name]! |= guess;
          survivors.push(name);
        }
      };
      findSure(word, meeting(0));
      findGuessed(word, meeting(1));
      if (survivors.length === 0) break;
    }

    const hits: Hits = { short: [], long: [], guessedShort: [], guessedLong: [] };
    for (const name of new Int32Array(survivors).sort()) {
      const short = lengthOf[name]! <= tellingWords + guessed[name]!;
      const list = guessed[name] ? (short ? hits.guessedShort : hits.guessedLong) : short ? hits.short : hits.long;
      if (list.at(-1) !== ownerOf[name]) list.push(ownerOf[name]!);
    }
    return hits;
  };
}

/** The word joined with its neighbours, for a name that writes them as one. */
function compoundsWith(words: Word[], word: Word): string[] {
  const at = words.indexOf(word);
  const compounds: string[] = [];
  for (let from = Math.max(0, at - LONGEST_COMPOUND + 1); from <= at; from++) {
    for (let to = Math.max(at + 1, from + 2); to <= Math.min(words.length, from + LONGEST_COMPOUND); to++) {
      compounds.push(words.slice(from, to).reduce((text, part) => text + part.key, ""));
    }
  }
  return compounds;
}

/** The word's beginnings, for a name that splits or abbreviates it. */
const startsOf = (key: string, shortest: number): string[] =>
  Array.from({ length: Math.max(0, key.length - shortest) }, (_, more) => key.slice(0, shortest + more));
