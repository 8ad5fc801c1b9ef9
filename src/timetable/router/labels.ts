import { IntList } from "./lists.ts";
import { NONE } from "./timetable.ts";

/** Later than any time, and earlier than any time plus a forbidden change, even below zero in a mirrored window. */
export const UNREACHED = 2 ** 28;

/** What comes before a journey's first ride. */
export const START = -2;

export interface Hop {
  run: number;
  boardCall: number;
  alightCall: number;
  stayAboard: boolean;
}

/** The earliest time at each index with at most k rides, for each k. */
export class Labels {
  readonly rounds: Int32Array[] = [];
  #last = 0;

  /** Starts the first `size` labels of each round at `limit`. */
  reset(lastRound: number, size: number, limit: number): void {
    this.#last = lastRound;
    for (let round = 0; round <= lastRound; round++) {
      if ((this.rounds[round]?.length ?? -1) < size) this.rounds[round] = new Int32Array(size);
      this.rounds[round]!.fill(limit, 0, size);
    }
  }

  /** What holds with k rides holds with more. */
  improve(round: number, index: number, time: number): void {
    for (let k = round; k <= this.#last && this.rounds[k]![index]! > time; k++) this.rounds[k]![index] = time;
  }
}

/** The indexes touched in one round, each with a value. Clearing costs no more than filling did. */
export class Marks {
  /** NONE where unmarked. */
  readonly value: Int32Array;
  readonly marked: Int32Array;
  count = 0;

  constructor(size: number) {
    this.value = new Int32Array(size).fill(NONE);
    this.marked = new Int32Array(size);
  }

  set(index: number, value: number): void {
    if (this.value[index] === NONE) this.marked[this.count++] = index;
    this.value[index] = value;
  }

  clear(): void {
    for (let i = 0; i < this.count; i++) this.value[this.marked[i]!] = NONE;
    this.count = 0;
  }
}

/**
 * Every ride that improved a label, each pointing to the ride before it. Entries never change, so a journey can be
 * read back however its labels have moved on since.
 */
export class Trail {
  readonly #fields = new IntList();

  clear(): void {
    this.#fields.length = 0;
  }

  /** Returns the entry. */
  add(run: number, boardCall: number, alightCall: number, previous: number, stayAboard: boolean): number {
    const fields = this.#fields;
    const entry = fields.length;
    fields.push(run);
    fields.push(boardCall);
    fields.push(alightCall);
    fields.push(previous);
    fields.push(stayAboard ? 1 : 0);
    return entry;
  }

  /** The rides that lead to an entry, the first one first. */
  hopsTo(last: number): Hop[] {
    const { values } = this.#fields;
    const hops: Hop[] = [];
    for (let entry = last; entry !== START; entry = values[entry + 3]!) {
      hops.push({
        run: values[entry]!,
        boardCall: values[entry + 1]!,
        alightCall: values[entry + 2]!,
        stayAboard: values[entry + 4] === 1,
      });
    }
    return hops.reverse();
  }
}
