import { IntList } from "./lists.ts";

/** What comes before a journey's first ride. */
export const START = -2;

export interface Hop {
  run: number;
  boardCall: number;
  alightCall: number;
  stayAboard: boolean;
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
