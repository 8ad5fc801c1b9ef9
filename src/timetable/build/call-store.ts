import { NONE } from "../router/timetable.ts";
import { LIMITS, tooMany } from "./limits.ts";

/** A row of stop_times.txt. An absent time is NONE, an absent distance NaN. */
export interface StopTime {
  sequence: number;
  stop: number;
  flags: number;
  sign: number;
  arrival: number;
  departure: number;
  distance: number;
}

const PAGE_ROWS = 2 ** 14;
const WIDTH = 6;
/** A call's flags share a number with its sign. */
const FLAG_BITS = 4;

/**
 * Holds stop times until all are read, since a trip's rows may lie anywhere in the file. Rows go into pages
 * of numbers, which are never copied to grow, and each points to its trip's previous row.
 */
export class CallStore {
  count = 0;
  readonly #pages: { whole: Int32Array; distances?: Float32Array }[] = [];
  readonly #lastRow: Int32Array;

  constructor(tripCount: number) {
    this.#lastRow = new Int32Array(tripCount).fill(NONE);
  }

  add(trip: number, call: StopTime): void {
    if (this.count >= LIMITS.stopTimes) throw tooMany("stop times", LIMITS.stopTimes);
    const row = this.count % PAGE_ROWS;
    if (row === 0) this.#pages.push({ whole: new Int32Array(PAGE_ROWS * WIDTH) });
    const page = this.#pages[this.#pages.length - 1]!;
    const { whole } = page;
    const at = row * WIDTH;
    whole[at] = this.#lastRow[trip]!;
    whole[at + 1] = call.sequence;
    whole[at + 2] = call.stop;
    whole[at + 3] = (call.sign << FLAG_BITS) | call.flags;
    whole[at + 4] = call.arrival;
    whole[at + 5] = call.departure;
    if (!Number.isNaN(call.distance)) {
      page.distances ??= new Float32Array(PAGE_ROWS).fill(Number.NaN);
      page.distances[row] = call.distance;
    }
    this.#lastRow[trip] = this.count++;
  }

  /** In the order of the file. */
  callsOf(trip: number): StopTime[] {
    const calls: StopTime[] = [];
    for (let row = this.#lastRow[trip]!; row !== NONE; ) {
      const { whole, distances } = this.#pages[Math.floor(row / PAGE_ROWS)]!;
      const at = (row % PAGE_ROWS) * WIDTH;
      calls.push({
        sequence: whole[at + 1]!,
        stop: whole[at + 2]!,
        flags: whole[at + 3]! & ((1 << FLAG_BITS) - 1),
        sign: whole[at + 3]! >>> FLAG_BITS,
        arrival: whole[at + 4]!,
        departure: whole[at + 5]!,
        distance: distances?.[row % PAGE_ROWS] ?? Number.NaN,
      });
      row = whole[at]!;
    }
    return calls.reverse();
  }
}
