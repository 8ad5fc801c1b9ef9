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
export function predict({ planned, dayStart, updates, tripDelay, shift }: Predicting): (number | undefined)[] {
  function delayOf(event: StopTimeEvent | undefined, index: number): number | undefined {
    // An absolute time wins over a delay.
    const byTime = event?.time ? event.time - dayStart - planned[index]! : undefined;
    const byDelay = event?.delay === undefined ? undefined : event.delay + shift;
    return [byTime, byDelay].find(isCredible);
  }

  const stated = planned.map((_, index) => {
    const update = updates.get(index >> 1);
    if (update?.scheduleRelationship === "NO_DATA" || update?.scheduleRelationship === "SKIPPED") return undefined;
    return delayOf(index % 2 ? update?.departure : update?.arrival, index);
  });
  // A stated time is fresher than a delay carried along, so nothing before it is put later than it.
  const latest = planned.map(() => Infinity);
  for (let index = planned.length - 1; index >= 0; index--) {
    const delay = stated[index];
    latest[index] = delay === undefined ? (latest[index + 1] ?? Infinity) : planned[index]! + delay;
  }

  const expected: (number | undefined)[] = [];
  let carried = isCredible(tripDelay) ? tripDelay + shift : undefined;
  let last = { time: -Infinity, delay: 0 };
  function expect(index: number, delay: number | undefined): void {
    // With no data, the timetable stands, unless the vehicle is known to be somewhere earlier at that time.
    const known = delay ?? (planned[index]! < last.time ? last.delay : undefined);
    if (known !== undefined)
      last = { time: Math.max(last.time, Math.min(planned[index]! + known, latest[index]!)), delay: known };
    expected.push(known === undefined ? undefined : last.time);
  }

  for (let arrival = 0; arrival < planned.length; arrival += 2) {
    const update = updates.get(arrival / 2);
    if (update?.scheduleRelationship === "NO_DATA") carried = undefined;
    const [arrives, leaves] = [stated[arrival], stated[arrival + 1]];
    expect(arrival, arrives ?? carried ?? leaves);
    carried = leaves ?? arrives ?? carried;
    expect(arrival + 1, carried);
  }
  return expected;
}

const isCredible = (delay: number | undefined): delay is number =>
  delay !== undefined && delay <= MOST_LATE_SECONDS && delay >= -MOST_EARLY_SECONDS;
