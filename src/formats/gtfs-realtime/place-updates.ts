import type { Feed } from "../../timetable/feed.ts";
import type { Calls } from "../../timetable/live-run.ts";
import type { Lookup } from "./lookup.ts";
import { plannedTimeOf, type StopTimeUpdate } from "./message.ts";

/** A vehicle is more often late than early, so to be early counts as this many times as far off. */
const EARLINESS_WEIGHT = 3;

/** A run of the timetable. `dayStart` is in seconds since 1970. */
export interface PlannedRun extends Calls {
  trip: number;
  dayStart: number;
}

/** How many seconds after the run's time at a call the update has it planned, or else expected. Undefined if it has no time. */
export function offsetAt({ planned, dayStart }: PlannedRun, position: number, update: StopTimeUpdate) {
  const departure = plannedTimeOf(update.departure);
  const time = departure ?? plannedTimeOf(update.arrival);
  return time === undefined ? undefined : time - dayStart - planned[2 * position + (departure ? 1 : 0)]!;
}

export const misfitOf = (offset: number): number => (offset < 0 ? -offset * EARLINESS_WEIGHT : offset);

/**
 * The updates by the position of the call that each is about. Where `stop_sequence` and `stop_id` contradict each other,
 * the id is believed: publishers renumber, but rarely rename.
 */
export function placeUpdates(feed: Feed, lookup: Lookup, run: PlannedRun, all: readonly StopTimeUpdate[]) {
  const [{ station }, { callSequence, calls }] = [feed.stops, feed.trips];
  const stops = run.nodes.map((node) => feed.timetable.nodeStop[node]!);
  const stations = stops.map((stop) => station[stop]!);
  const sequences = callSequence.subarray(calls[run.trip], calls[run.trip]! + stops.length);
  const updates = all.slice(0, 2 * stops.length);
  const placed = new Map<number, StopTimeUpdate>();
  let next = 0;

  function positionsOf({ stopSequence, stopId, stopTimeProperties }: StopTimeUpdate): number[] {
    const numbered = stopSequence === undefined ? -1 : sequences.indexOf(stopSequence);
    if (!stopId || (numbered >= 0 && stopTimeProperties?.assignedStopId)) return numbered < 0 ? [] : [numbered];
    const wanted = station[lookup.stop(stopId) ?? -1] ?? -1;
    if (stations[numbered] === wanted) return [numbered];
    const positions = [];
    for (let at = stations.indexOf(wanted); at >= 0; at = stations.indexOf(wanted, at + 1)) positions.push(at);
    return positions;
  }
  const choices = updates.map(positionsOf);

  /** Updates come in the trip's order, so those after one must have calls after it. */
  function leavesRoom(index: number, position: number): boolean {
    let last: number | undefined = position;
    for (const positions of choices.slice(index + 1)) {
      const after: number = last;
      if (positions.length > 0) last = positions.find((one) => one > after);
      if (last === undefined) return false;
    }
    return true;
  }

  /** Of a loop's calls at one station: by the order of the updates, then by the stated time, then by the stand. */
  function chooseAmong(positions: number[], index: number): number | undefined {
    const update = updates[index]!;
    const inOrder = narrowed(
      narrowed(positions, (one) => one >= next),
      (one) => leavesRoom(index, one),
    );
    if (offsetAt(run, 0, update) !== undefined) {
      const misfitAt = (position: number) => misfitOf(offsetAt(run, position, update)!);
      return inOrder.sort((a, b) => misfitAt(a) - misfitAt(b))[0];
    }
    const atStand = narrowed(inOrder, (one) => stops[one] === lookup.stop(update.stopId));
    if (update.scheduleRelationship !== "SKIPPED") return narrowed(atStand, (one) => one > 0 || !!update.departure)[0];
    // A delay at the first call carries on to the second, but to cancel the wrong one would be a guess.
    return atStand.length === 1 || (next > 0 && atStand[0] === next) ? atStand[0] : undefined;
  }

  updates.forEach((update, index) => {
    const all = choices[index]!;
    const positions = all.length > 1 ? all.filter((one) => !placed.has(one)) : all;
    const position = positions.length > 1 ? chooseAmong(positions, index) : positions[0];
    if (position === undefined || (placed.has(position) && sequences[position] !== update.stopSequence)) return;
    placed.set(position, update);
    next = position + 1;
  });
  return placed;
}

/** Those that pass the test, unless none does. */
function narrowed(positions: number[], passes: (position: number) => boolean): number[] {
  const passing = positions.filter(passes);
  return passing.length > 0 ? passing : positions;
}
