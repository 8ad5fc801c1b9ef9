import { isTrain } from "../../model/mode.ts";
import type { Doubt } from "../../model/trip.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import type { StopTimeEvent, StopTimeUpdate } from "./message.ts";
import { boardsAt, dropImplausible, implausible, mostEarlyFrom, mostLate, type Vehicle } from "./plausible.ts";

/** A time this far from the timetable belongs to another day's run, or is a publisher's mistake. */
const MOST_LATE_SECONDS = 20 * 3600;
const MOST_EARLY_SECONDS = 2 * 3600;

export interface Predicting extends Vehicle {
  /** The start of the service day, in seconds since 1970. */
  dayStart: number;
  /** By position. */
  updates: ReadonlyMap<number, StopTimeUpdate>;
  /** Holds from the first call until an update says otherwise. */
  tripDelay?: number;
  /** Stated delays count from the planned times moved by this. */
  shift?: number;
  /** The times are a new schedule, which need not be anything like the planned one. */
  isRescheduled?: boolean;
}

/**
 * The expected time of each arrival and departure. As the specification has it, a delay holds for all later calls until
 * the next update, also across skipped ones; NO_DATA ends it; and calls before the first update have no data.
 */
export function predict(predicting: Predicting): Pick<LiveRun, "expected" | "doubt"> {
  const { planned, updates, shift = 0 } = predicting;
  const { stated, tripDelay, doubt } = believedDelays(predicting);

  /** Whether a vehicle that is early waits for its time. A train that has only been seen to arrive early does. */
  const waitsAt = (position: number, delay: number) =>
    boardsAt(predicting, position) &&
    (delay < -mostEarlyFrom(predicting, position) || (isTrain(predicting.mode) && stated[2 * position] !== undefined));

  const expected: (number | undefined)[] = [];
  let carried = tripDelay;
  let last: number | undefined;
  let lastDelay = 0;
  let nextStated = 0;
  for (let event = 0; event < planned.length; event++) {
    const isArrival = event % 2 === 0;
    if (isArrival && updates.get(event / 2)?.scheduleRelationship === "NO_DATA") carried = undefined;
    if (!isArrival && carried !== undefined && carried < 0 && waitsAt(event >> 1, carried)) carried = 0;
    carried = stated[event] ?? carried;
    // With no data, the timetable stands, unless the vehicle is known to be somewhere earlier at that time.
    const isBehind = last !== undefined && planned[event]! < last;
    const delay = carried ?? (isArrival ? stated[event + 1] : undefined) ?? (isBehind ? lastDelay : undefined);
    if (delay !== undefined) {
      while (nextStated < planned.length && (nextStated < event || stated[nextStated] === undefined)) nextStated++;
      let time = planned[event]! + delay;
      // A stated time is fresher than a delay carried along, so nothing before it is put later than it.
      if (nextStated < planned.length) time = Math.min(time, planned[nextStated]! + stated[nextStated]!);
      last = Math.max(last ?? time + shift, time + shift);
      lastDelay = delay;
    }
    expected.push(delay === undefined ? undefined : last);
  }
  return { expected, doubt };
}

/** By event, and not counting the shift. */
function believedDelays(predicting: Predicting) {
  const { planned, updates, dayStart, shift = 0, tripDelay, isRescheduled } = predicting;
  const stated = new Array<number | undefined>(planned.length).fill(undefined);
  let unusable: Doubt | undefined;

  /** An absolute time wins over a delay. */
  function read(event: StopTimeEvent | undefined, index: number): void {
    const byTime = event?.time ? event.time - dayStart - planned[index]! - shift : undefined;
    stated[index] = isCredible(byTime) ? byTime : isCredible(event?.delay) ? event.delay : undefined;
    if (stated[index] === undefined && (byTime ?? event?.delay) !== undefined) unusable = { kind: "unusable" };
  }
  for (const [position, { scheduleRelationship, arrival, departure }] of updates) {
    if (scheduleRelationship === "NO_DATA" || scheduleRelationship === "SKIPPED") continue;
    read(arrival, 2 * position);
    read(departure, 2 * position + 1);
    // Nothing leaves its last stop, and a delay against the old schedule says nothing of the new one's next call.
    if (isRescheduled || 2 * position + 2 === planned.length) stated[2 * position] ??= stated[2 * position + 1];
  }

  // A vehicle may stand ready at its first stop for any time.
  if ((stated[0] ?? 0) < 0) stated[0] = undefined;

  const doubt = (isRescheduled ? undefined : dropImplausible(stated, predicting)) ?? unusable;
  if (tripDelay === undefined) return { stated, doubt };
  if (!isCredible(tripDelay)) return { stated, doubt: doubt ?? ({ kind: "unusable" } as const) };
  const isPlausible = tripDelay >= -mostEarlyFrom(predicting, 1) && tripDelay <= mostLate(predicting);
  return isPlausible ? { stated, tripDelay, doubt } : { stated, doubt: doubt ?? implausible(tripDelay) };
}

const isCredible = (delay: number | undefined): delay is number =>
  delay !== undefined && delay <= MOST_LATE_SECONDS && delay >= -MOST_EARLY_SECONDS;
