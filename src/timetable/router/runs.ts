import type { Day } from "../../model/time.ts";
import type { Overlay } from "./overlay.ts";
import { dayStartSeconds, type Span, serviceDaysIn } from "./service-days.ts";
import { NONE, runsOn, type Timetable } from "./timetable.ts";

export interface DatedRun {
  slot: number;
  day: Day;
  /** The first departure, in seconds from the start of the span. */
  start: number;
  /** The run's arrivals and departures are `times[at]` onwards, less `times[at + 1]`, after `start`. */
  times: Int32Array;
  at: number;
}

/** Runs that make the same calls. */
export interface StopPattern {
  nodes: Int32Array;
  flags: Uint8Array;
  traits: number;
  runs: DatedRun[];
}

/** Everything of one feed that is under way at some time in the span, as the overlay says that it runs. */
export function* stopPatternsIn(
  timetable: Timetable,
  overlay: Overlay | undefined,
  span: Span,
): Generator<StopPattern> {
  const { callStart, slotStart, slotTrip, slotTime, slotProfile, tripService, times } = timetable;
  const days = serviceDaysIn(timetable, span);
  const revised = revisedPatterns(timetable, overlay, span);
  const runKey = (slot: number, day: Day) => day * slotTrip.length + slot;
  const replaced = new Set<number>();
  overlay?.slot.forEach((slot, index) => {
    if (slot >= 0) replaced.add(runKey(slot, overlay.day[index]!));
  });

  for (let pattern = 0; pattern + 1 < callStart.length; pattern++) {
    const runs: DatedRun[] = [];
    const lastArrival = 2 * (callStart[pattern + 1]! - callStart[pattern]!) - 2;
    for (const { day, start: dayStart } of days) {
      for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
        const start = dayStart + slotTime[slot]!;
        if (start > span.until) break;
        const at = slotProfile[slot]!;
        if (start + times[at + lastArrival]! < span.from) continue;
        if (!runsOn(timetable, tripService[slotTrip[slot]!]!, day)) continue;
        if (replaced.size > 0 && replaced.has(runKey(slot, day))) continue;
        runs.push({ slot, day, start: start - span.from, times, at });
      }
    }
    if (runs.length === 0 && !revised.has(pattern)) continue;

    const stopPattern = {
      nodes: timetable.callNode.subarray(callStart[pattern], callStart[pattern + 1]),
      flags: timetable.callFlags.subarray(callStart[pattern], callStart[pattern + 1]),
      traits: timetable.patternTraits[pattern]!,
      runs,
    };
    // A run that is only late stays with its pattern, so that live data adds little to a search.
    for (const other of revised.get(pattern) ?? []) {
      if (makeSameCalls(stopPattern, other)) runs.push(...other.runs);
      else yield other;
    }
    if (runs.length > 0) yield stopPattern;
  }
  yield* revised.get(NONE) ?? [];
}

/** The overlay's runs, a stop pattern each, by the pattern that they belong to. */
function revisedPatterns(timetable: Timetable, overlay: Overlay | undefined, span: Span): Map<number, StopPattern[]> {
  const stopPatterns = new Map<number, StopPattern[]>();
  overlay?.slot.forEach((slot, index) => {
    const [first, end] = [overlay.callStart[index]!, overlay.callStart[index + 1]!];
    if (end - first < 2) return;
    const day = overlay.day[index]!;
    const dayStart = dayStartSeconds(day, timetable.zone);
    const start = dayStart + overlay.times[2 * first + 1]!;
    if (start > span.until || dayStart + overlay.times[2 * end - 2]! < span.from) return;

    const pattern = slot < 0 ? NONE : timetable.tripPattern[timetable.slotTrip[slot]!]!;
    if (!stopPatterns.has(pattern)) stopPatterns.set(pattern, []);
    stopPatterns.get(pattern)!.push({
      nodes: overlay.callNode.subarray(first, end),
      flags: overlay.callFlags.subarray(first, end),
      traits: timetable.patternTraits[pattern] ?? overlay.traits[index]!,
      runs: [{ slot, day, start: start - span.from, times: overlay.times, at: 2 * first }],
    });
  });
  return stopPatterns;
}

const makeSameCalls = (a: StopPattern, b: StopPattern) =>
  a.traits === b.traits &&
  a.nodes.length === b.nodes.length &&
  a.nodes.every((node, call) => node === b.nodes[call] && a.flags[call] === b.flags[call]);
