import type { Feed } from "../../timetable/feed.ts";
import { type LiveRun, plannedCalls } from "../../timetable/live-run.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, SKIPPED, traitsOf } from "../../timetable/router/timetable.ts";
import type { Found, Lookup } from "./lookup.ts";
import type { StopTimeUpdate, TripUpdate } from "./message.ts";
import { predict } from "./predict.ts";

/** A run of the timetable as an update changes it. With `start`, a copy of it that sets out then. */
export function reviseRun(feed: Feed, lookup: Lookup, found: Found, update: TripUpdate, start?: number): LiveRun {
  const { timetable, stops } = feed;
  const { slot, day, shift } = found;
  const { nodes, flags, planned } = plannedCalls(timetable, slot, start);
  const trip = timetable.slotTrip[slot]!;
  const plannedStops = nodes.map((node) => timetable.nodeStop[node]!);
  const updates = byPosition(feed, lookup, trip, plannedStops, update.stopTimeUpdate ?? []);

  const moved = new Map<number, number>();
  for (const [position, stopUpdate] of updates) {
    flags[position] = flagsAfter(stopUpdate, flags[position]!);
    const stop = lookup.stop(stopUpdate.stopTimeProperties?.assignedStopId) ?? lookup.stop(stopUpdate.stopId);
    const usual = plannedStops[position]!;
    // Some publishers name the station, which says nothing of the platform.
    if (stop === undefined || stop === usual || (stop === stops.station[usual] && !isServed(feed, stop))) continue;
    moved.set(position, stop);
    // Within a station the planned platform's changes still apply: a spare platform has none of its own.
    if (stops.station[stop] !== stops.station[usual]) nodes[position] = timetable.nodeStart[stop]!;
  }

  const dayStart = dayStartSeconds(day, timetable.zone);
  const expected = predict({ planned, dayStart, updates, tripDelay: update.delay, shift });
  return { nodes, flags, planned, slot, day, traits: traitsOf(timetable, slot), expected, moved };
}

const isServed = ({ timetable: { visitStart } }: Feed, stop: number) => visitStart[stop + 1]! > visitStart[stop]!;

export function flagsAfter({ scheduleRelationship, stopTimeProperties }: StopTimeUpdate, flags: number): number {
  // A stop that the vehicle was only ever going to pass cannot be cancelled.
  if (scheduleRelationship === "SKIPPED") return flags && SKIPPED;
  if (!stopTimeProperties) return flags;
  const allow = (bit: number, type: string | undefined) =>
    type === undefined ? flags & bit : type === "NONE" ? 0 : bit;
  const doors = allow(BOARD, stopTimeProperties.pickupType) | allow(ALIGHT, stopTimeProperties.dropOffType);
  return (flags & ~(BOARD | ALIGHT)) | doors;
}

/** Where `stop_sequence` and `stop_id` contradict each other, the id is believed: publishers renumber, but rarely rename. */
function byPosition(feed: Feed, lookup: Lookup, trip: number, stops: number[], updates: StopTimeUpdate[]) {
  const { station } = feed.stops;
  const sequences = feed.trips.callSequence.subarray(feed.trips.calls[trip], feed.trips.calls[trip]! + stops.length);
  const placed = new Map<number, StopTimeUpdate>();
  let next = 0;

  function positionOf({ stopSequence, stopId, stopTimeProperties }: StopTimeUpdate): number {
    const numbered = stopSequence === undefined ? -1 : sequences.indexOf(stopSequence);
    if (!stopId || (numbered >= 0 && stopTimeProperties?.assignedStopId)) return numbered;
    const stop = lookup.stop(stopId);
    if (stop === undefined) return -1;
    const isThere = (position: number) => station[stops[position]!] === station[stop];
    if (numbered >= 0 && isThere(numbered)) return numbered;
    // Updates come in the trip's order, which tells a loop's second call at a stop from its first.
    for (let step = 0; step < stops.length; step++) {
      const position = (next + step) % stops.length;
      if (isThere(position) && !placed.has(position)) return position;
    }
    return -1;
  }

  for (const update of updates.slice(0, 2 * stops.length)) {
    const position = positionOf(update);
    if (position < 0) continue;
    placed.set(position, update);
    next = position + 1;
  }
  return placed;
}
