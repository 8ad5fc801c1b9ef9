import { IntList } from "../router/lists.ts";
import { RowPool } from "../router/row-pool.ts";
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

/** A call's flags share a number with its sign. */
const FLAG_BITS = 4;
/** Stands for NONE among times that count from a stretch's start, which may be negative. */
const UNTIMED = -(2 ** 30);

/** A distance is kept as the bits of a 32-bit float. */
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/**
 * Holds stop times until all are read, since a trip's rows may lie anywhere in the file. Rows of one trip that follow
 * each other are a stretch, which is mostly the whole trip. Most stretches differ from another only in when they
 * start, so their calls and their running times are each kept once.
 */
export class CallStore {
  readonly #calls = new RowPool();
  readonly #times = new RowPool();
  /** By stretch: its rows in the two pools, its first time, and its trip's stretch before it. */
  readonly #stretches = { calls: new IntList(), times: new IntList(), start: new IntList(), before: new IntList() };
  readonly #lastStretch: Int32Array;
  readonly #open = { trip: NONE, start: NONE, calls: new IntList(), times: new IntList() };
  #count = 0;

  constructor(tripCount: number) {
    this.#lastStretch = new Int32Array(tripCount).fill(NONE);
  }

  /** Keeps nothing of `call`, which may be used again. */
  add(trip: number, call: StopTime): void {
    if (++this.#count > LIMITS.stopTimes) throw tooMany("stop times", LIMITS.stopTimes);
    const open = this.#open;
    if (trip !== open.trip) this.flush();
    open.trip = trip;
    if (open.start === NONE) open.start = call.arrival;
    float[0] = call.distance;
    open.calls.push(call.sequence);
    open.calls.push(call.stop);
    open.calls.push((call.sign << FLAG_BITS) | call.flags);
    open.calls.push(floatBits[0]!);
    open.times.push(call.arrival === NONE ? UNTIMED : call.arrival - open.start);
    open.times.push(call.arrival === NONE ? UNTIMED : call.departure - open.start);
  }

  /** Ends the stretch. It must follow the last row. */
  flush(): void {
    const open = this.#open;
    if (open.trip === NONE) return;
    const { calls, times, start, before } = this.#stretches;
    calls.push(this.#calls.add(open.calls));
    times.push(this.#times.add(open.times));
    start.push(open.start);
    before.push(this.#lastStretch[open.trip]!);
    this.#lastStretch[open.trip] = before.length - 1;
    open.trip = open.start = NONE;
    open.calls.length = open.times.length = 0;
  }

  /** The same for trips whose rows differ only by `startOf`. Undefined if a trip's rows are scattered, or it has none. */
  likenessOf(trip: number): number | undefined {
    const stretch = this.#lastStretch[trip]!;
    const { calls, times, before } = this.#stretches;
    if (stretch === NONE || before.values[stretch] !== NONE) return undefined;
    const likeness = calls.values[stretch]! * this.#times.count + times.values[stretch]!;
    return Number.isSafeInteger(likeness) ? likeness : undefined;
  }

  /** The time from which those of a trip's rows count. */
  startOf(trip: number): number {
    return this.#stretches.start.values[this.#lastStretch[trip]!] ?? 0;
  }

  /** In the order of the file. */
  callsOf(trip: number): StopTime[] {
    const found: StopTime[] = [];
    const { calls, times, start, before } = this.#stretches;
    const [numbers, seconds] = [this.#calls.values.values, this.#times.values.values];
    for (let stretch = this.#lastStretch[trip]!; stretch !== NONE; stretch = before.values[stretch]!) {
      const first = this.#calls.start.values[calls.values[stretch]!]!;
      const zero = start.values[stretch]!;
      let time = this.#times.start.values[times.values[stretch]! + 1]! - 2;
      for (let at = this.#calls.start.values[calls.values[stretch]! + 1]! - 4; at >= first; at -= 4, time -= 2) {
        const isTimed = seconds[time] !== UNTIMED;
        floatBits[0] = numbers[at + 3]!;
        found.push({
          sequence: numbers[at]!,
          stop: numbers[at + 1]!,
          flags: numbers[at + 2]! & ((1 << FLAG_BITS) - 1),
          sign: numbers[at + 2]! >>> FLAG_BITS,
          arrival: isTimed ? zero + seconds[time]! : NONE,
          departure: isTimed ? zero + seconds[time + 1]! : NONE,
          distance: float[0]!,
        });
      }
    }
    return found.reverse();
  }
}
