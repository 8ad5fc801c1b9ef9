import { MODES } from "../../model/mode.ts";
import { localDay, SECOND } from "../../model/time.ts";
import { parseName } from "../../timetable/build/texts.ts";
import { type Feed, replacedBy } from "../../timetable/feed.ts";
import type { Extra, LiveRun } from "../../timetable/live-run.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, modeTrait, patternsAt, replacementTrait } from "../../timetable/router/timetable.ts";
import { parseDate } from "../gtfs/values.ts";
import type { Lookup } from "./lookup.ts";
import { plannedTimeOf, type StopTimeUpdate, type TripUpdate } from "./message.ts";
import { predict } from "./predict.ts";
import { flagsAfter, signsIn } from "./revise.ts";
import { NO_DIRECTION } from "./selectors.ts";

/** An added trip that takes longer has a wrong time in it. */
export const LONGEST_SECONDS = 4 * 86_400;

/** The calls of an update that lists its run's whole way. A stop that is listed twice in a row is one call. */
export function wayIn({ stopTimeUpdate = [] }: TripUpdate, lookup: Lookup): StopTimeUpdate[] {
  const way: StopTimeUpdate[] = [];
  for (const call of stopTimeUpdate) {
    const last = way.at(-1);
    if (last && last.stopId === call.stopId)
      way[way.length - 1] = { ...call, ...last, departure: call.departure ?? last.departure };
    else if (lookup.stop(call.stopId) !== undefined) way.push(call);
  }
  return way;
}

/** A run that the update describes in full. Undefined unless it has two known stops with times. */
export function extraRun(feed: Feed, lookup: Lookup, update: TripUpdate): Omit<LiveRun, "slot"> | undefined {
  const { timetable } = feed;
  const calls = wayIn(update, lookup).flatMap((call) => {
    const stop = lookup.stop(call.stopId)!;
    const [arrival, departure] = [plannedTimeOf(call.arrival), plannedTimeOf(call.departure)];
    const either = arrival ?? departure;
    return either === undefined ? [] : [{ call, stop, times: [either, departure ?? either] }];
  });
  const times = calls.flatMap((call) => call.times);
  const start = times[0] ?? 0;
  if (calls.length < 2 || start > 2 ** 32 || times.some((time) => Math.abs(time - start) > LONGEST_SECONDS))
    return undefined;

  const startDay = localDay(start * SECOND, timetable.zone);
  const stated = parseDate(update.trip.startDate ?? "");
  const day = stated !== undefined && Math.abs(stated - startDay) <= 4 ? stated : startDay;
  const dayStart = dayStartSeconds(day, timetable.zone);
  // Planned times that are worked out from delays can run backwards.
  let latest = start;
  const planned = times.map((time) => {
    latest = Math.max(latest, time);
    return latest - dayStart;
  });
  const flags = calls.map(({ call }) => flagsAfter(call, BOARD | ALIGHT));
  const updates = new Map(calls.map(({ call }, position) => [position, call]));
  const extra = describeExtra(feed, lookup, update, calls[0]!.stop);
  const replaced = extra.model === undefined ? undefined : replacedBy(feed.trips, extra.model);
  return {
    day,
    traits: replaced ? replacementTrait(replaced) : modeTrait(MODES[extra.mode]!),
    nodes: calls.map(({ stop }) => timetable.nodeStart[stop]!),
    flags,
    planned,
    ...predict({ planned, flags, mode: MODES[extra.mode]!, dayStart, updates }),
    callSigns: signsIn(updates),
    moved: new Map(),
    extra,
  };
}

export function describeExtra(
  feed: Feed,
  lookup: Lookup,
  { trip, tripProperties }: TripUpdate,
  firstStop: number,
): Extra {
  const [route, named] = [lookup.route(trip.routeId), lookup.trip(trip.tripId)];
  // An id may have been given anew, to a trip of another route.
  const copied = route === undefined || route === feed.trips.route[named ?? -1] ? named : undefined;
  const model = copied ?? (route === undefined ? undefined : lookup.tripsOf(route)[0]);
  // Only their starts tell apart the runs that are added under the id of a planned one.
  const sharesId = named !== undefined && !tripProperties?.tripId && Boolean(trip.startTime);
  const ownId = tripProperties?.tripId ?? trip.tripId ?? `${trip.routeId} ${trip.startTime}`;
  return {
    ...(sharesId ? { id: `${ownId} ${trip.startTime}`, copiedId: ownId } : { id: ownId }),
    direction: trip.directionId ?? (copied === undefined ? NO_DIRECTION : undefined),
    model,
    mode: model === undefined ? onlyModeAt(feed, firstStop) : feed.trips.mode[model]!,
    shortName: parseName(tripProperties?.tripShortName ?? ""),
  };
}

/** Where only one kind of vehicle calls, an extra one is of that kind. */
function onlyModeAt({ timetable, trips }: Feed, stop: number): number {
  const { slotStart, slotTrip } = timetable;
  const patterns = patternsAt(timetable, stop);
  const [mode, ...others] = new Set(Array.from(patterns, (pattern) => trips.mode[slotTrip[slotStart[pattern]!]!]!));
  return mode !== undefined && others.length === 0 ? mode : MODES.indexOf("other");
}
