import type { Feed } from "../../timetable/feed.ts";
import { type LiveRun, runKey } from "../../timetable/live-run.ts";
import { addedSlot } from "../../timetable/router/overlay.ts";
import { slotsOf } from "../../timetable/router/timetable.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import { describeExtra, extraRun } from "./extra-run.ts";
import type { Lookup } from "./lookup.ts";
import type { TripUpdate } from "./message.ts";
import { reviseRun } from "./revise.ts";

/** An extra run gets its slot only in `latestRuns`. */
export type RevisedRun = Omit<LiveRun, "slot">;

/** Undefined if the update fits no trip. `now` is in seconds since 1970. */
export function applyTripUpdate(feed: Feed, lookup: Lookup, update: TripUpdate, now: number): RevisedRun[] | undefined {
  const runs = runsAfter(feed, lookup, update, now);
  // An added trip that is down to its last stop is of no more use, but no sign of a wrong timetable either.
  const isEnding = isAdded(update) && update.stopTimeUpdate?.length === 1;
  return runs.length > 0 || isEnding ? runs : undefined;
}

/** Of two revisions of one run, the later one holds. */
export function latestRuns(revised: readonly RevisedRun[]): LiveRun[] {
  const byKey = new Map<string, RevisedRun>();
  for (const run of revised) byKey.set(run.extra ? `+${run.extra.id} ${run.day}` : runKey(run as LiveRun), run);
  return [...byKey.values()].map((run, index) => (run.extra ? { ...run, slot: addedSlot(index) } : (run as LiveRun)));
}

/** When it expects the vehicle at the first stop that it tells of, in seconds since 1970. */
export function timeIn({ stopTimeUpdate }: TripUpdate): number | undefined {
  const first = stopTimeUpdate?.[0];
  return first?.departure?.time || first?.arrival?.time || undefined;
}

const isAdded = ({ trip }: TripUpdate) => trip.scheduleRelationship === "ADDED" || trip.scheduleRelationship === "NEW";

function runsAfter(feed: Feed, lookup: Lookup, update: TripUpdate, now: number): RevisedRun[] {
  const relationship = update.trip.scheduleRelationship;
  const found = lookup.run(update.trip, timeIn(update) ?? now);
  const cancelled = () =>
    found ? [{ ...reviseRun(feed, lookup, found, { trip: update.trip }), cancelled: true }] : [];
  const extra = () => [extraRun(feed, lookup, update) ?? []].flat();

  switch (relationship) {
    case "CANCELED":
      return cancelled();
    case "DELETED":
      return cancelled().map((run) => ({ ...run, hidden: true }));
    case "REPLACEMENT":
      return [...cancelled(), ...extra()];
    case "DUPLICATED":
      return duplicate(feed, lookup, update);
    case "NEW":
    case "ADDED": {
      // Some publishers call a planned trip "added" when they mean that it has been put into service.
      const start = parseTime(update.trip.startTime ?? "");
      const isPlanned = found && (start === undefined || start === feed.timetable.slotTime[found.slot]);
      return isPlanned ? [reviseRun(feed, lookup, found, update)] : extra();
    }
    default:
      return found ? [reviseRun(feed, lookup, found, update)] : [];
  }
}

function duplicate(feed: Feed, lookup: Lookup, update: TripUpdate): LiveRun[] {
  const { timetable } = feed;
  const trip = lookup.trip(update.trip.tripId);
  const slot = trip === undefined ? undefined : slotsOf(timetable, trip)[0];
  const day = parseDate(update.tripProperties?.startDate ?? "");
  const start = parseTime(update.tripProperties?.startTime ?? "");
  if (slot === undefined || day === undefined || start === undefined) return [];
  const run = reviseRun(feed, lookup, { slot, day, shift: 0 }, update, start);
  return [{ ...run, extra: describeExtra(feed, lookup, update, timetable.nodeStop[run.nodes[0]!]!) }];
}
