import { SECOND } from "../../model/time.ts";
import type { Known } from "../../model/trip.ts";
import { parseName } from "../../timetable/build/texts.ts";
import type { Feed } from "../../timetable/feed.ts";
import { type LiveRun, runKey, withAccess } from "../../timetable/live-run.ts";
import { addedSlot } from "../../timetable/router/overlay.ts";
import { slotsOf } from "../../timetable/router/timetable.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import { describeExtra, extraRun } from "./extra-run.ts";
import type { Lookup } from "./lookup.ts";
import { type Found, type Match, matchRun } from "./match.ts";
import { isAdded, type TripUpdate, timeIn, type VehiclePosition } from "./message.ts";
import { replaceRun } from "./replace.ts";
import { reviseRun } from "./revise.ts";

/**
 * Each gives way to those before it: a trip that runs in place of a cancelled one, an update that names its run, one that
 * only fits it, and a mere remark on the run.
 */
const [STAND_IN, NAMED, INFERRED, REMARK] = [0, 1, 2, 3];

/** A run by one entity. An extra run gets its slot only in `latestRuns`. */
export interface RevisedRun extends Omit<LiveRun, "slot"> {
  /** NAMED if absent. */
  rank?: number;
  /** Of a new trip that is a planned run: its flags if that is cancelled, and so runs only as far as this does. */
  flagsAlone?: number[];
}

export interface Outcome {
  runs: RevisedRun[];
  /** It fits no trip. */
  isUnknown?: boolean;
  /** The same words may come to something else later. */
  goesByClock?: boolean;
}

const ACCESS: Record<string, Known | undefined> = {
  UNKNOWN: "unknown",
  WHEELCHAIR_ACCESSIBLE: "yes",
  WHEELCHAIR_INACCESSIBLE: "no",
};

const accessIn = ({ vehicle }: VehiclePosition) => ACCESS[vehicle?.wheelchairAccessible ?? ""];

/** `now` is in seconds since 1970. */
export function applyTripUpdate(feed: Feed, lookup: Lookup, update: TripUpdate, now: number): Outcome {
  const relationship = update.trip.scheduleRelationship;
  const match: Match = relationship === "DUPLICATED" ? { doubtful: [] } : matchRun(feed, lookup, update, now);
  const run = runAfter(feed, lookup, update, match, now);
  const doubted = (isAdded(update) ? [] : match.doubtful).map(
    (found): RevisedRun => ({ ...remarkOn(feed, lookup, found), doubt: { kind: "unusable" } }),
  );
  const isUndated = timeIn(update) === undefined && !update.trip.startDate;
  const goesByClock = isUndated || match.goesByClock || relationship === "REPLACEMENT" || run?.flagsAlone !== undefined;
  if (!run) {
    // An added trip that is down to its last stop is of no more use, but no sign of a wrong timetable either.
    const isEnding = isAdded(update) && update.stopTimeUpdate?.length === 1;
    return { runs: doubted, isUnknown: !isEnding && doubted.length === 0, goesByClock };
  }
  const sign = update.tripProperties?.tripHeadsign;
  if (sign) run.sign = parseName(sign);
  if (update.timestamp) run.reported = update.timestamp * SECOND;
  if (match.found && match.isInferred) run.rank = INFERRED;
  if (match.knownUntil !== undefined) run.expected = onlyDelaysAfter(match.knownUntil, run);
  return { runs: [withAccess(run, accessIn(update)), ...doubted], goesByClock };
}

/** The rest of the run may be another vehicle's, which a late one holds up but a punctual one says nothing of. */
const onlyDelaysAfter = (position: number, { planned, expected }: RevisedRun) =>
  expected.map((time, event) => (event >> 1 > position && (time ?? 0) - planned[event]! < 60 ? undefined : time));

/** Only what it says of the vehicle is read. Undefined if that is nothing, or it fits no run. */
export function applyVehiclePosition(feed: Feed, lookup: Lookup, position: VehiclePosition, now: number) {
  const { trip, timestamp } = position;
  const access = accessIn(position);
  if (!trip || !access) return undefined;
  // A vehicle that has stood since yesterday may still name the trip that it made then.
  const { found, goesByClock = !trip.startDate } = matchRun(feed, lookup, { trip }, Math.min(timestamp || now, now));
  return found && { runs: [withAccess(remarkOn(feed, lookup, found), access)], goesByClock };
}

const remarkOn = (feed: Feed, lookup: Lookup, found: Found): RevisedRun => ({
  ...reviseRun(feed, lookup, found, { trip: {} }),
  rank: REMARK,
});

function runAfter(
  feed: Feed,
  lookup: Lookup,
  update: TripUpdate,
  { found, isInferred }: Match,
  now: number,
): RevisedRun | undefined {
  const relationship = update.trip.scheduleRelationship;
  switch (relationship) {
    case "CANCELED":
    case "DELETED":
      return (
        found && {
          ...reviseRun(feed, lookup, found, { trip: {} }),
          cancelled: true,
          hidden: relationship === "DELETED",
        }
      );
    case "REPLACEMENT": {
      if (!found) return extraRun(feed, lookup, update);
      const run = replaceRun(feed, lookup, found, update, now);
      return isInferred ? { ...run, flagsAlone: run.flags } : run;
    }
    case "DUPLICATED":
      return duplicate(feed, lookup, update);
    case "NEW":
    case "ADDED": {
      // Some publishers call a planned trip "added" once it is put into service, or cancel it and add it anew.
      if (!found) return extraRun(feed, lookup, update);
      const run = reviseRun(feed, lookup, found, update);
      const alone = isInferred && replaceRun(feed, lookup, found, update, now);
      return alone && !alone.extra ? { ...run, flagsAlone: alone.flags } : run;
    }
    default:
      return found && reviseRun(feed, lookup, found, update);
  }
}

function duplicate(feed: Feed, lookup: Lookup, update: TripUpdate): LiveRun | undefined {
  const { timetable } = feed;
  const trip = lookup.trip(update.trip.tripId);
  const slot = trip === undefined ? undefined : slotsOf(timetable, trip)[0];
  const day = parseDate(update.tripProperties?.startDate ?? "");
  const start = parseTime(update.tripProperties?.startTime ?? "");
  if (slot === undefined || day === undefined || start === undefined) return undefined;
  const run = reviseRun(feed, lookup, { slot, day, shift: 0 }, update, start);
  return { ...run, extra: describeExtra(feed, lookup, update, timetable.nodeStop[run.nodes[0]!]!) };
}

/** Each run once, by all that is said of it. Given its own result, it gives the same runs in the same places. */
export function latestRuns(revised: readonly RevisedRun[]): LiveRun[] {
  const byKey = new Map<string, RevisedRun>();
  for (const run of revised) {
    if (run.replacedBy !== undefined) continue;
    const key = keyOf(run);
    const before = byKey.get(key);
    byKey.set(key, before ? merged(before, run) : run);
  }
  const runs = [...byKey.values()].map((run, index) =>
    run.extra ? { ...run, slot: addedSlot(index) } : (run as LiveRun),
  );
  const withdrawn = runs.flatMap(({ extra, slot }) => (extra?.replaces ? { ...extra.replaces, replacedBy: slot } : []));
  return runs.concat(withdrawn);
}

function keyOf(run: RevisedRun): string {
  const { extra, day } = run;
  return extra && !extra.replaces ? `+${extra.id} ${day}` : runKey(extra?.replaces ?? (run as LiveRun));
}

/** Of two of one rank, the one reported later holds, or else the one that comes later. */
function merged(first: RevisedRun, second: RevisedRun): RevisedRun {
  const [a, b] = [standingIn(first, second), standingIn(second, first)];
  const lead = (b.rank ?? NAMED) - (a.rank ?? NAMED) || (a.reported ?? 0) - (b.reported ?? Infinity);
  const [holding, other] = lead > 0 ? [a, b] : [b, a];
  const run = withAccess(holding, holding.wheelchair ?? other.wheelchair);
  return run.rank === REMARK ? { ...run, doubt: run.doubt ?? other.doubt } : run;
}

const standingIn = (run: RevisedRun, other: RevisedRun): RevisedRun =>
  run.flagsAlone && other.cancelled ? { ...run, flags: run.flagsAlone, rank: STAND_IN } : run;
