import { MODES } from "../../model/mode.ts";
import { parseName } from "../../timetable/build/texts.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import { ALIGHT, BOARD, SKIPPED, traitsOf } from "../../timetable/router/timetable.ts";
import type { Lookup } from "./lookup.ts";
import { type Found, plannedRun } from "./match.ts";
import { isSkipped, type StopTimeUpdate, type TripUpdate } from "./message.ts";
import { type PlannedRun, placeUpdates } from "./place-updates.ts";
import { type Predicting, predict } from "./predict.ts";

/** A run of the timetable as an update changes it. With `start`, a copy of it that sets out then. */
export function reviseRun(feed: Feed, lookup: Lookup, found: Found, update: TripUpdate, start?: number): LiveRun {
  const planned = plannedRun(feed.timetable, found, start);
  const all = update.stopTimeUpdate ?? [];
  const updates = placeUpdates(feed, lookup, planned, all);
  const run = reviseCalls(feed, lookup, found, planned, { updates, tripDelay: update.delay, shift: found.shift });
  if (updates.size < all.length) {
    // A stop that the timetable lacks is no loss while others have their times, but a cancelled one may be.
    const placed = new Set(updates.values());
    const isLost = (one: StopTimeUpdate) => isSkipped(one) && !placed.has(one);
    if ((placed.size === 0 && update.delay === undefined) || all.some(isLost)) run.doubt ??= { kind: "unusable" };
  }
  return run;
}

/** Changes `calls` in place. */
export function reviseCalls(
  feed: Feed,
  lookup: Lookup,
  { slot, day }: Found,
  calls: PlannedRun,
  news: Pick<Predicting, "updates" | "tripDelay" | "shift" | "isRescheduled">,
): LiveRun {
  const { timetable, stops, trips } = feed;
  const { nodes, flags, planned, dayStart, trip } = calls;
  const moved = new Map<number, number>();
  for (const [position, stopUpdate] of news.updates) {
    flags[position] = flagsAfter(stopUpdate, flags[position]!);
    const stop = lookup.stop(stopUpdate.stopTimeProperties?.assignedStopId) ?? lookup.stop(stopUpdate.stopId);
    const usual = timetable.nodeStop[nodes[position]!]!;
    // Some publishers name the station, which says nothing of the platform.
    if (stop === undefined || stop === usual || (stop === stops.station[usual] && !isServed(feed, stop))) continue;
    moved.set(position, stop);
    // Within a station the planned platform's changes still apply: a spare platform has none of its own.
    if (stops.station[stop] !== stops.station[usual]) nodes[position] = timetable.nodeStart[stop]!;
  }
  const { expected, doubt } = predict({ planned, flags, mode: MODES[trips.mode[trip]!]!, dayStart, ...news });
  const [traits, callSigns] = [traitsOf(timetable, slot), signsIn(news.updates)];
  return { nodes, flags, planned, slot, day, traits, expected, moved, doubt, callSigns };
}

const isServed = ({ timetable: { visitStart } }: Feed, stop: number) => visitStart[stop + 1]! > visitStart[stop]!;

export function signsIn(updates: ReadonlyMap<number, StopTimeUpdate>): LiveRun["callSigns"] {
  let signs: LiveRun["callSigns"];
  for (const [position, { stopTimeProperties }] of updates) {
    const sign = stopTimeProperties?.stopHeadsign;
    if (sign) signs = (signs ?? new Map()).set(position, parseName(sign));
  }
  return signs;
}

export function flagsAfter({ scheduleRelationship, stopTimeProperties }: StopTimeUpdate, flags: number): number {
  // A stop that the vehicle was only ever going to pass cannot be cancelled.
  if (scheduleRelationship === "SKIPPED") return flags && SKIPPED;
  if (!stopTimeProperties) return flags;
  const allow = (bit: number, type: string | undefined) =>
    type === undefined ? flags & bit : type === "NONE" ? 0 : bit;
  const doors = allow(BOARD, stopTimeProperties.pickupType) | allow(ALIGHT, stopTimeProperties.dropOffType);
  return (flags & ~(BOARD | ALIGHT)) | doors;
}
