import { NONE } from "../router/timetable.ts";
import type { CallStore, StopTime } from "./call-store.ts";
import type { Headway, ServiceTable, Stop, Trip } from "./records.ts";
import { interpolate, runForwards } from "./timing.ts";

/** A trip's calls without their times. Trips that agree share one. */
export interface StopPattern {
  stops: number[];
  flags: number[];
  /** Where its calls begin in `callSequence` and `callSign`. */
  firstCall: number;
}

/** A trip that can be ridden. */
export interface Working {
  pattern: StopPattern;
  /** Arrival and departure at each call. */
  times: Int32Array;
  headway?: Headway;
}

export interface Schedule {
  /** By trip; undefined for one that had to be skipped. */
  workings: (Working | undefined)[];
  callSequence: number[];
  callSign: number[];
  /** How often vehicles call at each stop. */
  callCounts: Int32Array;
}

/** Why a trip, or some of its calls, cannot be used. Each format words it in its own terms. */
export type Flaw = "no_days" | "no_starts" | "too_few_calls" | "backwards" | "repeated_call" | "untimed_end";

type Skip = (flaw: Flaw, count?: number) => void;

interface Parts {
  stops: readonly Stop[];
  trips: readonly Trip[];
  services: ServiceTable;
  headways: Map<number, Headway>;
  store: CallStore;
}

export function buildSchedule({ stops, trips, services, headways, store }: Parts, skip: Skip): Schedule {
  const schedule: Schedule = { workings: [], callSequence: [], callSign: [], callCounts: new Int32Array(stops.length) };
  const patterns = new Map<string, StopPattern>();
  const allTimes = new Int32Array(2 * store.count);
  let used = 0;
  let pattern: StopPattern | undefined;

  schedule.workings = trips.map(({ service }, trip) => {
    const headway = headways.get(trip);
    const calls = usableCalls(store.callsOf(trip), skip);
    let flaw: Flaw | undefined;
    if (!services.spans[service]) flaw = "no_days";
    else if (headway?.starts.length === 0) flaw = "no_starts";
    else if (calls.length < 2) flaw = "too_few_calls";
    else if (!runForwards(calls)) flaw = "backwards";
    if (flaw) {
      skip(flaw);
      return undefined;
    }

    interpolate(calls, stops);
    const from = used;
    for (const call of calls) {
      allTimes[used++] = call.arrival;
      allTimes[used++] = call.departure;
      schedule.callCounts[call.stop]! += headway?.starts.length ?? 1;
    }
    // Neighbouring trips mostly share their pattern, and comparing is quicker than looking it up.
    if (!pattern || !follows(calls, pattern, schedule)) pattern = sharedPattern(calls, patterns, schedule);
    return { pattern, times: allTimes.subarray(from, used), headway };
  });
  return schedule;
}

function usableCalls(rows: StopTime[], skip: Skip): StopTime[] {
  const isClean = (call: StopTime, at: number) =>
    call.arrival !== NONE && (at === 0 || call.sequence > rows[at - 1]!.sequence);
  if (rows.every(isClean)) return rows;
  rows.sort((a, b) => a.sequence - b.sequence);
  const calls = rows.filter((call, at) => at === 0 || call.sequence !== rows[at - 1]!.sequence);
  const isTimed = (call: StopTime) => call.arrival !== NONE;
  const timed = calls.slice(Math.max(0, calls.findIndex(isTimed)), calls.findLastIndex(isTimed) + 1);
  skip("repeated_call", rows.length - calls.length);
  skip("untimed_end", calls.length - timed.length);
  return timed;
}

const follows = (
  calls: StopTime[],
  { stops, flags, firstCall }: StopPattern,
  { callSequence, callSign }: Schedule,
): boolean =>
  calls.length === stops.length &&
  calls.every(
    (call, at) =>
      call.stop === stops[at] &&
      call.flags === flags[at] &&
      call.sequence === callSequence[firstCall + at] &&
      call.sign === callSign[firstCall + at],
  );

function sharedPattern(
  calls: StopTime[],
  patterns: Map<string, StopPattern>,
  { callSequence, callSign }: Schedule,
): StopPattern {
  const numbers: number[] = [];
  for (const { stop, flags, sequence, sign } of calls) numbers.push(stop, flags, sequence, sign);
  const key = Buffer.from(new Int32Array(numbers).buffer).toString("latin1");
  let pattern = patterns.get(key);
  if (!pattern) {
    pattern = {
      stops: calls.map((call) => call.stop),
      flags: calls.map((call) => call.flags),
      firstCall: callSequence.length,
    };
    patterns.set(key, pattern);
    for (const call of calls) {
      callSequence.push(call.sequence);
      callSign.push(call.sign);
    }
  }
  return pattern;
}

export const firstDeparture = ({ times }: Working): number => times[1]!;
export const lastArrival = ({ times }: Working): number => times[times.length - 2]!;
