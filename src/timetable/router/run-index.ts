import type { Day } from "../../model/time.ts";
import type { RaptorRoutes } from "./raptor-routes.ts";
import { DAY_SECONDS, type ServiceDay, type Span, serviceDaysIn } from "./service-days.ts";
import { NONE, type Timetable } from "./timetable.ts";

/** Which run of a window stands for each slot and day of one feed: the planned one, or what live data puts in its place. */
export class RunIndex {
  /** A day more at either end than the span, since live data can move a run into it. */
  readonly days: readonly ServiceDay[];
  /** By key; NONE for a run that is cancelled or outside the span. */
  readonly runs: Int32Array;
  readonly #slotCount: number;
  /** By key, the planned runs that have been replaced. */
  readonly #planned = new Map<number, number>();

  constructor(timetable: Timetable, feed: number, { from, until }: Span, planned: RaptorRoutes) {
    this.days = serviceDaysIn(timetable, { from: from - DAY_SECONDS, until: until + DAY_SECONDS });
    this.#slotCount = timetable.slotTrip.length;
    this.runs = new Int32Array(this.days.length * this.#slotCount).fill(NONE);
    const { routeFeed, runRoute, runSlot, runDay } = planned;
    for (let run = 0; run < runRoute.length; run++) {
      if (routeFeed[runRoute[run]!] === feed) this.runs[this.keyOf(runSlot[run]!, runDay[run]!)] = run;
    }
  }

  /** NONE for a run that is not in the timetable, or far from the span. */
  keyOf(slot: number, day: Day): number {
    const row = day - (this.days[0]?.day ?? Infinity);
    return slot < 0 || row < 0 || row >= this.days.length ? NONE : row * this.#slotCount + slot;
  }

  /** Returns the run that stood there, or NONE. */
  replace(slot: number, day: Day, run: number): number {
    const key = this.keyOf(slot, day);
    if (key === NONE) return NONE;
    const before = this.runs[key]!;
    if (!this.#planned.has(key)) this.#planned.set(key, before);
    this.runs[key] = run;
    return before;
  }

  /** Puts the planned runs back, and returns them. */
  restore(): number[] {
    for (const [key, run] of this.#planned) this.runs[key] = run;
    const restored = [...this.#planned.values()].filter((run) => run !== NONE);
    this.#planned.clear();
    return restored;
  }
}
