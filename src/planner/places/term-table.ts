import { type Groups, membersOf } from "../../timetable/router/lists.ts";

/** A map from terms to lists of numbers, as arrays that can be stored. Its terms are numbered in their order. */
export interface TermTable extends Groups {
  /** The terms end to end in UTF-16, which becomes one string at the speed of a copy. */
  text: Uint8Array;
  termStart: Int32Array;
}

export function packTerms(lists: ReadonlyMap<string, readonly number[]>): TermTable {
  const terms = [...lists.keys()].sort();
  const [termStart, start] = [new Int32Array(terms.length + 1), new Int32Array(terms.length + 1)];
  terms.forEach((term, at) => {
    termStart[at + 1] = termStart[at]! + term.length;
    start[at + 1] = start[at]! + lists.get(term)!.length;
  });
  const members = new Int32Array(start[terms.length]!);
  terms.forEach((term, at) => {
    members.set(lists.get(term)!, start[at]);
  });
  return { text: Buffer.from(terms.join(""), "utf16le"), termStart, start, members };
}

const NO_MEMBERS = new Int32Array(0);

export class Terms {
  readonly count: number;
  readonly #table: TermTable;
  readonly #text: string;

  constructor(table: TermTable) {
    this.count = table.termStart.length - 1;
    this.#table = table;
    this.#text = Buffer.from(table.text.buffer, table.text.byteOffset, table.text.length).toString("utf16le");
  }

  termAt(number: number): string {
    return this.#text.slice(this.#table.termStart[number], this.#table.termStart[number + 1]);
  }

  listAt(number: number): Int32Array {
    return membersOf(this.#table, number);
  }

  /** Empty for a term that it lacks. */
  get(term: string): Int32Array {
    const number = this.firstFrom(term);
    return number < this.count && this.termAt(number) === term ? this.listAt(number) : NO_MEMBERS;
  }

  /** The number of the first term that does not sort before this one. */
  firstFrom(term: string): number {
    let low = 0;
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.#sortsBefore(middle, term)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #sortsBefore(number: number, term: string): boolean {
    const from = this.#table.termStart[number]!;
    const length = this.#table.termStart[number + 1]! - from;
    for (let at = 0; at < length && at < term.length; at++) {
      const difference = this.#text.charCodeAt(from + at) - term.charCodeAt(at);
      if (difference !== 0) return difference < 0;
    }
    return length < term.length;
  }
}
