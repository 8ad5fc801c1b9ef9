import { IntList } from "./lists.ts";
import { NONE } from "./timetable.ts";

/** Later than any time, and earlier than any time plus a forbidden change, even below zero in a mirrored window. */
export const UNREACHED = 2 ** 28;

/** Earlier than any time. */
export const NEVER = -(2 ** 30);

/** What comes before a journey's first ride. */
export const START = -2;

export interface Hop {
  run: number;
  boardCall: number;
  alightCall: number;
  stayAboard: boolean;
}

/** Copying this many labels in one block takes as long as copying one by its index. */
const BLOCK = 32;

/** The earliest time at each index with at most k rides, for each k. A search pays only for the rounds and indexes that it gets to. */
export class Labels {
  readonly #rounds: Int32Array[] = [];
  /** The rounds after this one are all UNREACHED. */
  #last = 0;
  readonly #touched = new IntList();

  reset(size: number): void {
    if (this.#rounds[0]?.length !== size) this.#rounds.splice(0, Infinity, new Int32Array(size).fill(UNREACHED));
    else for (let round = 0; round <= this.#last; round++) this.#blank(this.#rounds[round]!);
    this.#last = this.#touched.length = 0;
  }

  /** UNREACHED where there is none. */
  with(rides: number): Int32Array {
    for (; this.#last < rides; this.#last++) {
      const fewer = this.#rounds[this.#last]!;
      if (this.#last + 1 < this.#rounds.length) this.#copy(fewer, this.#rounds[this.#last + 1]!);
      else this.#rounds.push(fewer.slice());
    }
    return this.#rounds[rides]!;
  }

  /** What holds with k rides holds with more. The round's labels must have been asked for. */
  improve(round: number, index: number, time: number): void {
    const rounds = this.#rounds;
    if (rounds[this.#last]![index] === UNREACHED) this.#touched.push(index);
    for (let k = round; k <= this.#last && rounds[k]![index]! > time; k++) rounds[k]![index] = time;
  }

  #blank(times: Int32Array): void {
    const { values, length } = this.#touched;
    if (length * BLOCK > times.length) times.fill(UNREACHED);
    else for (let i = 0; i < length; i++) times[values[i]!] = UNREACHED;
  }

  #copy(from: Int32Array, to: Int32Array): void {
    const { values, length } = this.#touched;
    if (length * BLOCK > from.length) to.set(from);
    else for (let i = 0; i < length; i++) to[values[i]!] = from[values[i]!]!;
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
    const entry = this.#fields.extend(5);
    const { values } = this.#fields;
    values[entry] = run;
    values[entry + 1] = boardCall;
    values[entry + 2] = alightCall;
    values[entry + 3] = previous;
    values[entry + 4] = stayAboard ? 1 : 0;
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

/** The runs to ride in one round, each from a call. */
export class RideQueue {
  readonly fields = new IntList();

  /** `before` is NONE to board there, or the trail's entry for the ride from which one stays aboard. */
  add(run: number, call: number, layer: number, before: number): void {
    const at = this.fields.extend(4);
    const { values } = this.fields;
    values[at] = run;
    values[at + 1] = call;
    values[at + 2] = layer;
    values[at + 3] = before;
  }
}
