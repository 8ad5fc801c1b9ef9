import { NONE } from "./timetable.ts";

/** Later than any time, and earlier than any time plus a forbidden change, even below zero in a mirrored window. */
export const UNREACHED = 2 ** 28;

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
