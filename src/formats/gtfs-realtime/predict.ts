import type { StopTimeEvent, StopTimeUpdate } from "./message.ts";

/** A time this far from the timetable belongs to another day's run, or is a publisher's mistake. */
const MOST_LATE_SECONDS = 20 * 3600;
const MOST_EARLY_SECONDS = 2 * 3600;

export interface Predicting {
  /** Arrival and departure at each call in turn, in seconds of the service day. */
  planned: readonly number[];
  /** The start of the service day, in seconds since 1970. */
  dayStart: number;
  /** By position. */
  updates: ReadonlyMap<number, StopTimeUpdate>;
  /** Holds from the first call until an update says otherwise. */
  tripDelay: number | undefined;
  /** Stated delays count from the planned times moved by this. */
  shift: number;
}

/**
 * The expected time of each arrival and departure. As the specification has it, a delay holds for all later calls until
 * the next update, also across skipped ones; NO_DATA ends it; and calls before the first update have no data.
 */
export function predict(predicting: Predicting): (number | undefined)[] {
  const { planned, updates, tripDelay, shift } = predicting;
  const stated = new Array<number | undefined>(planned.length).fill(undefined);
  for (const [position, { scheduleRelationship, arrival, departure }] of updates) {
    if (scheduleRelationship === "NO_DATA" || scheduleRelationship === "SKIPPED") continue;
    stated[2 * position] = delayOf(arrival, 2 * position, predicting);
    stated[2 * position + 1] = delayOf(departure, 2 * position + 1, predicting);
  }

  const expected: (number | undefined)[] = [];
  let carried = isCredible(tripDelay) ? tripDelay + shift : undefined;
  let last: number | undefined;
  let lastDelay = 0;
  let nextStated = 0;
  for (let event = 0; event < planned.length; event++) {
    const isArrival = event % 2 === 0;
    if (isArrival && updates.get(event / 2)?.scheduleRelationship === "NO_DATA") carried = undefined;
    carried = stated[event] ?? carried;
    // With no data, the timetable stands, unless the vehicle is known to be somewhere earlier at that time.
    const isBehind = last !== undefined && planned[event]! < last;
    const delay = carried ?? (isArrival ? stated[event + 1] : undefined) ?? (isBehind ? lastDelay : undefined);
    if (delay !== undefined) {
      while (nextStated < planned.length && (nextStated < event || stated[nextStated] === undefined)) nextStated++;
      let time = planned[event]! + delay;
      // A stated time is fresher than a delay carried along, so nothing before it is put later than it.
      if (nextStated < planned.length) time = Math.min(time, planned[nextStated]! + stated[nextStated]!);
      last = Math.max(last ?? time, time);
      lastDelay = delay;
    }
    expected.push(delay === undefined ? undefined : last);
  }
  return expected;
}

/** An absolute time wins over a delay. */
function delayOf(event: StopTimeEvent | undefined, index: number, { planned, dayStart, shift }: Predicting) {
  const byTime = event?.time ? event.time - dayStart - planned[index]! : undefined;
  const byDelay = event?.delay === undefined ? undefined : event.delay + shift;
  return isCredible(byTime) ? byTime : isCredible(byDelay) ? byDelay : undefined;
}

const isCredible = (delay: number | undefined): delay is number =>
  delay !== undefined && delay <= MOST_LATE_SECONDS && delay >= -MOST_EARLY_SECONDS;
