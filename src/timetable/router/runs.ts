import { addTo } from "../../lib/groups.ts";
import type { Day } from "../../model/time.ts";
import type { Overlay } from "./overlay.ts";
import { dayStartSeconds, type Span, serviceDaysIn } from "./service-days.ts";
import { NO_WHEELCHAIR, NONE, runsOn, slotsByService, type Timetable } from "./timetable.ts";

/** In columns, since one pattern can have millions. */
export class DatedRuns {
  readonly slot: Int32Array;
  readonly day: Int32Array;
  /** The run's arrivals and departures are its pattern's `times[at]` onwards, after `zero`. */
  readonly at: Int32Array;
  /** In seconds from the start of the span. */
  readonly zero: Int32Array;
  count = 0;

  constructor(most: number) {
    this.slot = new Int32Array(most);
    this.day = new Int32Array(most);
    this.at = new Int32Array(most);
    this.zero = new Int32Array(most);
  }

  add(slot: number, day: Day, at: number, zero: number): void {
    const run = this.count++;
    this.slot[run] = slot;
    this.day[run] = day;
    this.at[run] = at;
    this.zero[run] = zero;
  }
}

/** Runs that make the same calls. */
export interface StopPattern {
  nodes: Int32Array;
  flags: Uint8Array;
  traits: number;
  times: Int32Array;
  /** Reused for the next stop pattern. */
  runs: DatedRuns;
}

/** Everything of one feed that is planned to be under way at some time in the span. */
export function* plannedPatterns(timetable: Timetable, span: Span): Generator<StopPattern> {
  const { callStart, callNode, callFlags, patternTraits, slotStart, serviceFirstDay, times } = timetable;
  const days = serviceDaysIn(timetable, span).map(({ day, start }) => ({
    day,
    zero: start - span.from,
    isRunning: Uint8Array.from(serviceFirstDay, (_, service) => Number(runsOn(timetable, service, day))),
  }));
  let runs = new DatedRuns(0);
  for (let pattern = 0; pattern < patternTraits.length; pattern++) {
    const most = days.length * (slotStart[pattern + 1]! - slotStart[pattern]!);
    if (runs.slot.length < most) runs = new DatedRuns(most);
    runs.count = 0;
    for (const day of days) addRunsOfDay(runs, timetable, pattern, day, span.until - span.from);
    if (runs.count === 0) continue;
    const [first, end] = [callStart[pattern]!, callStart[pattern + 1]!];
    const traits = patternTraits[pattern]!;
    yield { nodes: callNode.subarray(first, end), flags: callFlags.subarray(first, end), traits, times, runs };
  }
}

/** The runs of all the service days that touch the span, so somewhat more than are under way in it. */
export function runsAround(timetable: Timetable, span: Span): number {
  const slots = slotsByService(timetable);
  const runsOf = (day: Day) =>
    slots.reduce((sum, count, service) => sum + (runsOn(timetable, service, day) ? count : 0), 0);
  return serviceDaysIn(timetable, span).reduce((sum, { day }) => sum + runsOf(day), 0);
}

/** `isRunning` is by service. */
type RunningDay = { day: Day; zero: number; isRunning: Uint8Array };

function addRunsOfDay(runs: DatedRuns, timetable: Timetable, pattern: number, of: RunningDay, until: number): void {
  const { callStart, slotStart, slotTrip, slotTime, slotProfile, tripService, times } = timetable;
  const { day, zero, isRunning } = of;
  const lastArrival = 2 * (callStart[pattern + 1]! - callStart[pattern]!) - 2;
  for (let slot = slotStart[pattern]!, end = slotStart[pattern + 1]!; slot < end; slot++) {
    const start = zero + slotTime[slot]!;
    if (start > until) return;
    if (!isRunning[tripService[slotTrip[slot]!]!]) continue;
    const at = slotProfile[slot]!;
    if (start + times[at + lastArrival]! >= 0) runs.add(slot, day, at, start);
  }
}

/** The runs that an overlay has under way in the span. Those of a pattern that are only late stay together. */
export function* revisedPatterns(timetable: Timetable, overlay: Overlay, span: Span): Generator<StopPattern> {
  const { slot, day, callStart, callNode, callFlags, times } = overlay;
  const zeroOf = (index: number) => dayStartSeconds(day[index]!, timetable.zone) - span.from;
  const byPattern = new Map<number, number[]>();
  for (let index = 0; index < slot.length; index++) {
    const [first, end] = [callStart[index]!, callStart[index + 1]!];
    if (end - first < 2) continue;
    const zero = zeroOf(index);
    if (zero + times[2 * first + 1]! > span.until - span.from || zero + times[2 * end - 2]! < 0) continue;
    const pattern = slot[index]! < 0 ? NONE : timetable.tripPattern[timetable.slotTrip[slot[index]!]!]!;
    addTo(byPattern, pattern, index);
  }

  const runs = new DatedRuns(slot.length);
  function together(indexes: readonly number[], pattern: number): StopPattern {
    runs.count = 0;
    for (const index of indexes) runs.add(slot[index]!, day[index]!, 2 * callStart[index]!, zeroOf(index));
    const [first, end] = [callStart[indexes[0]!]!, callStart[indexes[0]! + 1]!];
    const own = overlay.traits[indexes[0]!]!;
    // Only the timetable knows where passes are refused, and only live data today's vehicle.
    const traits =
      pattern === NONE ? own : (timetable.patternTraits[pattern]! & ~NO_WHEELCHAIR) | (own & NO_WHEELCHAIR);
    return { nodes: callNode.subarray(first, end), flags: callFlags.subarray(first, end), traits, times, runs };
  }

  for (const [pattern, indexes] of byPattern) {
    const late: number[] = [];
    for (const index of indexes) {
      if (pattern !== NONE && isOnlyLate(overlay, index, timetable, pattern)) late.push(index);
      else yield together([index], pattern);
    }
    if (late.length > 0) yield together(late, pattern);
  }
}

function isOnlyLate(overlay: Overlay, index: number, timetable: Timetable, pattern: number): boolean {
  if ((overlay.traits[index]! ^ timetable.patternTraits[pattern]!) & NO_WHEELCHAIR) return false;
  let planned = timetable.callStart[pattern]!;
  for (let call = overlay.callStart[index]!; call < overlay.callStart[index + 1]!; call++, planned++) {
    if (overlay.callNode[call] !== timetable.callNode[planned]) return false;
    if (overlay.callFlags[call] !== timetable.callFlags[planned]) return false;
  }
  return true;
}
