import type { ServiceTable } from "../../formats/gtfs/calendar.ts";
import type { Headway } from "../../formats/gtfs/frequencies.ts";
import type { Stop } from "../../formats/gtfs/stops.ts";
import type { Tables } from "../../formats/gtfs/tables.ts";
import type { Trip } from "../../formats/gtfs/trips.ts";
import { NONE } from "../router/timetable.ts";
import type { Call, CallStore } from "./call-store.ts";
import { interpolate, runForwards } from "./timing.ts";

/** A trip's calls without their times. Trips that agree share one. */
export interface Course {
  stops: number[];
  flags: number[];
  /** Where its calls begin in `callSequence` and `callSign`. */
  firstCall: number;
}

/** A trip that can be ridden. */
export interface Working {
  course: Course;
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

interface Parts {
  stops: readonly Stop[];
  trips: readonly Trip[];
  services: ServiceTable;
  headways: Map<number, Headway>;
  store: CallStore;
}

export function buildSchedule(tables: Tables, { stops, trips, services, headways, store }: Parts): Schedule {
  const schedule: Schedule = { workings: [], callSequence: [], callSign: [], callCounts: new Int32Array(stops.length) };
  const courses = new Map<string, Course>();
  const allTimes = new Int32Array(2 * store.count);
  let used = 0;
  let course: Course | undefined;

  schedule.workings = trips.map(({ service }, trip) => {
    const headway = headways.get(trip);
    const calls = usableCalls(store.callsOf(trip), tables);
    let fault: string | undefined;
    if (!services.spans[service]) fault = "its service runs on no day";
    else if (headway?.starts.length === 0) fault = "no usable row in frequencies.txt";
    else if (calls.length < 2) fault = "fewer than two usable stop times";
    else if (!runForwards(calls)) fault = "its times run backwards";
    if (fault) {
      tables.skip("trips.txt", fault);
      return undefined;
    }

    interpolate(calls, stops);
    const from = used;
    for (const call of calls) {
      allTimes[used++] = call.arrival;
      allTimes[used++] = call.departure;
      schedule.callCounts[call.stop]! += headway?.starts.length ?? 1;
    }
    // Neighbouring trips mostly share their course, and comparing is quicker than looking it up.
    if (!course || !follows(calls, course, schedule)) course = sharedCourse(calls, courses, schedule);
    return { course, times: allTimes.subarray(from, used), headway };
  });
  return schedule;
}

function usableCalls(rows: Call[], tables: Tables): Call[] {
  const isClean = (call: Call, at: number) =>
    call.arrival !== NONE && (at === 0 || call.sequence > rows[at - 1]!.sequence);
  if (rows.every(isClean)) return rows;
  rows.sort((a, b) => a.sequence - b.sequence);
  const calls = rows.filter((call, at) => at === 0 || call.sequence !== rows[at - 1]!.sequence);
  const isTimed = (call: Call) => call.arrival !== NONE;
  const timed = calls.slice(Math.max(0, calls.findIndex(isTimed)), calls.findLastIndex(isTimed) + 1);
  tables.skip("stop_times.txt", "duplicate stop_sequence", rows.length - calls.length);
  tables.skip("stop_times.txt", "no time at the start or end of a trip", calls.length - timed.length);
  return timed;
}

const follows = (calls: Call[], { stops, flags, firstCall }: Course, { callSequence, callSign }: Schedule): boolean =>
  calls.length === stops.length &&
  calls.every(
    (call, at) =>
      call.stop === stops[at] &&
      call.flags === flags[at] &&
      call.sequence === callSequence[firstCall + at] &&
      call.sign === callSign[firstCall + at],
  );

function sharedCourse(calls: Call[], courses: Map<string, Course>, { callSequence, callSign }: Schedule): Course {
  const numbers: number[] = [];
  for (const { stop, flags, sequence, sign } of calls) numbers.push(stop, flags, sequence, sign);
  const key = Buffer.from(new Int32Array(numbers).buffer).toString("latin1");
  let course = courses.get(key);
  if (!course) {
    course = {
      stops: calls.map((call) => call.stop),
      flags: calls.map((call) => call.flags),
      firstCall: callSequence.length,
    };
    courses.set(key, course);
    for (const call of calls) {
      callSequence.push(call.sequence);
      callSign.push(call.sign);
    }
  }
  return course;
}

export const firstDeparture = ({ times }: Working): number => times[1]!;
export const lastArrival = ({ times }: Working): number => times[times.length - 2]!;
