import type { Day } from "../../model/time.ts";
import { APPROXIMATE_HEADWAY, type Feed } from "../../timetable/feed.ts";
import { plannedCalls } from "../../timetable/live-run.ts";
import { DAY_SECONDS, dayStartSeconds, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { durationOf, runsOn, slotsOf, type Timetable } from "../../timetable/router/timetable.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import type { Lookup } from "./lookup.ts";
import { isAdded, isSkipped, plannedTimeOf, type TripUpdate, timeIn } from "./message.ts";
import { misfitOf, offsetAt, type PlannedRun, placeUpdates } from "./place-updates.ts";
import { NO_DIRECTION } from "./selectors.ts";

/* Which run of the timetable a trip update is about. */

const HOUR_SECONDS = 3600;
/** A run this near to a time may be meant although the update's date is another. */
const NEAR_SECONDS = 3 * HOUR_SECONDS;
/** Until then, a publisher may still count a run to the day before. */
const SMALL_HOURS_SECONDS = 4 * HOUR_SECONDS;
/** One side often has seconds, and the other whole minutes. */
const SAME_TIME_SECONDS = 59;
/** Lines that share their way may keep each other's times for some stops. */
const TELLING_CALLS = 4;
/** An added trip has only predictions, which stray this far from a timetable as they look further ahead. */
const MOST_DRIFT_SECONDS = 5 * 60;

export interface Found {
  slot: number;
  day: Day;
  /** How much later than its slot a vehicle that runs by headway set out. */
  shift: number;
}

export interface Match {
  found?: Found;
  /** The update names another id or day. */
  isInferred?: boolean;
  /** If only its times tell the run: the last call at which it is known to be that one. */
  knownUntil?: number;
  /** Other runs that it may be about. */
  doubtful: Found[];
  /** Although it names a day, the same words may mean another run later. */
  goesByClock?: boolean;
}

/** An update, with what it states read once. Times are in seconds. */
interface Search {
  feed: Feed;
  lookup: Lookup;
  update: TripUpdate;
  now: number;
  start: number | undefined;
  date: Day | undefined;
  route: number | undefined;
}

/** `now` is in seconds since 1970. */
export function matchRun(feed: Feed, lookup: Lookup, update: TripUpdate, now: number): Match {
  const { tripId, routeId, startTime, startDate } = update.trip;
  const [start, date] = [startTime ? parseTime(startTime) : undefined, startDate ? parseDate(startDate) : undefined];
  const search = { feed, lookup, update, now, start, date, route: lookup.route(routeId) };
  const named = onTheirDay(search, slotsNamed(search));
  if (named.found) return named;
  // An added trip may set out with a planned one and go another way, which only its stops can show.
  const isKnownByStart =
    start !== undefined && search.route !== undefined && (!isAdded(update) || Boolean(update.stopTimeUpdate?.length));
  const starting = isKnownByStart ? onTheirDay(search, slotsStarting(search)) : named;
  if (starting.found) return { ...starting, isInferred: starting.isInferred || Boolean(tripId) };
  const byTimes = byItsTimes(search);
  return byTimes.found || starting.doubtful.length === 0
    ? { ...byTimes, isInferred: true, goesByClock: starting.goesByClock }
    : starting;
}

/** How many seconds a time lies before the run's start or after its end. */
export function awayFrom(timetable: Timetable, run: Found, time: number): number {
  const leaves = startOf(timetable, run);
  return Math.max(0, leaves - time, time - leaves - durationOf(timetable, run.slot));
}

export function plannedRun(timetable: Timetable, { slot, day }: Found, start?: number): PlannedRun {
  const { nodes, flags, planned } = plannedCalls(timetable, slot, start);
  return { nodes, flags, planned, trip: timetable.slotTrip[slot]!, dayStart: dayStartSeconds(day, timetable.zone) };
}

const startOf = ({ zone, slotTime }: Timetable, { slot, day }: Found) => dayStartSeconds(day, zone) + slotTime[slot]!;

const soleOf = (runs: Found[]): Match => (runs.length === 1 ? { found: runs[0], doubtful: [] } : { doubtful: runs });

/** The days by which a stated start differs from the slot's, as 00:30 does from 24:30, and the seconds that remain. */
function differenceOf({ feed, start }: Search, slot: number): { days: number; seconds: number } {
  const all = start === undefined ? 0 : start - feed.timetable.slotTime[slot]!;
  const days = Math.round(all / DAY_SECONDS);
  const seconds = all - days * DAY_SECONDS;
  return Math.abs(seconds) < HOUR_SECONDS ? { days, seconds } : { days: 0, seconds: all };
}

function slotsNamed(search: Search): number[] {
  const { feed, lookup, update, start, route } = search;
  const trip = lookup.trip(update.trip.tripId);
  if (trip === undefined) return [];
  const [slots, headway] = [slotsOf(feed.timetable, trip), feed.trips.headway[trip]];
  const offBy = (slot: number) => Math.abs(differenceOf(search, slot).seconds);
  // With another start, an added trip is a copy, and one of another route has an id that was given anew.
  const mayBeAnother = isAdded(update) || (route !== undefined && route !== feed.trips.route[trip]);
  if (!headway) return mayBeAnother ? slots.filter((slot) => offBy(slot) === 0) : slots;
  if (start === undefined) return [];
  const least = headway === APPROXIMATE_HEADWAY && !isAdded(update) ? Math.min(...slots.map(offBy)) : 0;
  return slots.filter((slot) => offBy(slot) === least).slice(0, 1);
}

function slotsStarting(search: Search): number[] {
  const { feed, lookup, update, start, route } = search;
  const named = lookup.trip(update.trip.tripId);
  // Publishers also cancel a trip on days when another runs in its place.
  if (named !== undefined && feed.trips.route[named] === route && isCancellation(update)) return [];
  return lookup.slotsStarting(route!, start!).filter((slot) => isOfLine(search, feed.timetable.slotTrip[slot]!));
}

const isCancellation = ({ trip }: TripUpdate) =>
  trip.scheduleRelationship === "CANCELED" || trip.scheduleRelationship === "DELETED";

/** A direction that either side leaves out rules nothing out. */
function isOfLine({ feed: { trips }, update, route }: Search, trip: number): boolean {
  const direction = trips.direction[trip];
  const isThatWay = direction === NO_DIRECTION || direction === (update.trip.directionId ?? direction);
  return isThatWay && (route === undefined || route === trips.route[trip]);
}

/** Of the runs of these slots, the one that is meant. */
function onTheirDay(search: Search, slots: number[]): Match {
  const { feed, lookup, update, date } = search;
  if (slots.length === 0) return { doubtful: [] };
  const { runs, ...how } = date === undefined ? nearestRuns(search, slots) : datedRuns(search, slots, date);
  const { tripId, scheduleRelationship } = update.trip;
  const isNamed =
    runs.length === 1 && (tripId ? lookup.trip(tripId) === feed.timetable.slotTrip[runs[0]!.slot] : !isAdded(update));
  if (isNamed) return { doubtful: [], found: runs[0], ...how };
  const fitting = runs.filter((run) => positionsOn(search, run));
  const { found, doubtful } = soleOf(fitting.length === 0 && scheduleRelationship === "REPLACEMENT" ? runs : fitting);
  return { ...how, found, doubtful: [...doubtful, ...(how.doubtful ?? [])] };
}

/** The runs that set out at one moment. */
type OfOneDay = Partial<Omit<Match, "found">> & { runs: Found[] };

function runsOnDays(search: Search, slots: number[], daysOf: (slot: number) => Day[]): Found[] {
  const { timetable, trips } = search.feed;
  const runs: Found[] = [];
  for (const slot of slots) {
    const trip = timetable.slotTrip[slot]!;
    const shift = trips.headway[trip] ? differenceOf(search, slot).seconds : 0;
    for (const day of daysOf(slot))
      if (runsOn(timetable, timetable.tripService[trip]!, day)) runs.push({ slot, day, shift });
  }
  return runs;
}

function nearestRuns(search: Search, slots: number[]): OfOneDay {
  const { timetable } = search.feed;
  const around = timeIn(search.update) ?? search.now;
  const days = serviceDaysIn(timetable, { from: around - DAY_SECONDS / 2, until: around + DAY_SECONDS / 2 });
  const near = runsOnDays(search, slots, () => days.map(({ day }) => day)).filter(
    (run) => awayFrom(timetable, run, around) <= DAY_SECONDS / 2,
  );
  const [best] = near.length > 1 ? near.toSorted((a, b) => misfitOn(search, a) - misfitOn(search, b)) : near;
  const runs = near.filter((run) => startOf(timetable, run) === startOf(timetable, best!));
  return { runs };
}

/** Around midnight, many publishers give the calendar day where the service day is due, or the other way round. */
function datedRuns(search: Search, slots: number[], date: Day): OfOneDay {
  const { feed, update, now } = search;
  const { timetable } = feed;
  const statedDay = (slot: number) => date + differenceOf(search, slot).days;
  const stated = runsOnDays(search, slots, (slot) => [statedDay(slot)]);
  const others = runsOnDays(search, slots, (slot) => {
    const start = timetable.slotTime[slot]!;
    if (statedDay(slot) !== date) return [date];
    if (start + durationOf(timetable, slot) >= DAY_SECONDS) return [date - 1];
    return start < SMALL_HOURS_SECONDS ? [date + 1] : [];
  });
  if (others.length === 0) return { runs: stated };

  // A time of last night is more likely a day off itself than news of that night's run.
  if ((timeIn(update) ?? 0) > now - DAY_SECONDS / 2) {
    const fitting = others.filter((run) => misfitOn(search, run) <= NEAR_SECONDS);
    return fitting.length > 0 ? { runs: fitting, isInferred: true } : { runs: stated };
  }
  const afterMidnight = others.filter(({ slot }) => timetable.slotTime[slot]! >= DAY_SECONDS);
  if (stated.length === 0) return { runs: afterMidnight, isInferred: true };
  const tonight = afterMidnight.filter((run) => awayFrom(timetable, run, now) <= NEAR_SECONDS);
  const goesByClock = afterMidnight.length > 0;
  if (tonight.length === 0) return { runs: stated, goesByClock };
  // Nobody knows of a delay a day ahead, but a cancellation may well be known.
  const isTonight = startOf(timetable, stated[0]!) < now || tellsOfDelay(update);
  if (isTonight) return { runs: tonight, isInferred: true, goesByClock };
  return {
    runs: stated,
    doubtful: isCancellation(update) || update.stopTimeUpdate?.some(isSkipped) ? tonight : [],
    goesByClock,
  };
}

const tellsOfDelay = (update: TripUpdate): boolean =>
  !isCancellation(update) &&
  Boolean(update.delay || update.stopTimeUpdate?.some(({ arrival, departure }) => arrival?.delay || departure?.delay));

/** How far the run is from the first time that the update states, or without one from now. */
function misfitOn({ feed, lookup, update, now }: Search, found: Found): number {
  const run = plannedRun(feed.timetable, found);
  for (const [position, stopUpdate] of placeUpdates(feed, lookup, run, update.stopTimeUpdate ?? [])) {
    const offset = offsetAt(run, position, stopUpdate);
    if (offset !== undefined) return misfitOf(offset);
  }
  return awayFrom(feed.timetable, found, timeIn(update) ?? now);
}

/** Of the update's stops. Undefined unless the run has them in order, and with `isOnTime` at their planned times. */
function positionsOn({ feed, lookup, update }: Search, found: Found, isOnTime = false): number[] | undefined {
  const run = plannedRun(feed.timetable, found);
  const known = (update.stopTimeUpdate ?? []).filter(({ stopId }) => lookup.stop(stopId) !== undefined);
  const placed = [...placeUpdates(feed, lookup, run, known)];
  const leewayAt = (at: number) => (at >= TELLING_CALLS && isAdded(update) ? MOST_DRIFT_SECONDS : SAME_TIME_SECONDS);
  const fits =
    placed.length === known.length &&
    placed.every(([position], at) => at === 0 || position > placed[at - 1]![0]) &&
    (!isOnTime || placed.every(([position, one], at) => Math.abs(offsetAt(run, position, one) ?? 0) <= leewayAt(at)));
  return fits ? placed.map(([position]) => position) : undefined;
}

function byItsTimes(search: Search): Match {
  const fitting = runsAtFirstTime(search).flatMap((run) => {
    const positions = positionsOn(search, run, true);
    return positions ? { run, positions } : [];
  });
  const [only] = fitting;
  if (!only || fitting.length > 1) return { doubtful: fitting.map(({ run }) => run) };
  const { run, positions } = only;
  const end = plannedCalls(search.feed.timetable, run.slot).nodes.length - 1;
  const isTelling =
    search.route !== undefined || positions.length >= TELLING_CALLS || positions[0] === 0 || positions.at(-1) === end;
  return isTelling ? { found: run, knownUntil: positions.at(-1), doubtful: [] } : { doubtful: [] };
}

/** The runs that are planned at the update's first stop when it says so. A time without its delay is no planned time. */
function runsAtFirstTime(search: Search): Found[] {
  const { lookup, update, route } = search;
  // An added trip on an unknown route is a new line, such as a replacement bus.
  if (isAdded(update) && update.trip.routeId && route === undefined) return [];
  if (isCancellation(update) && lookup.trip(update.trip.tripId) !== undefined) return [];
  const timed = (update.stopTimeUpdate ?? []).flatMap(({ stopId, arrival, departure }) => {
    const event = plannedTimeOf(departure) ? departure : arrival;
    const [stop, time] = [lookup.stop(stopId), plannedTimeOf(event)];
    const isPlanned = isAdded(update) || event?.scheduledTime || event?.delay !== undefined;
    return stop !== undefined && time && isPlanned ? [{ stop, time, side: event === departure ? 1 : 0 }] : [];
  });
  const [first] = timed;
  if (!first || (timed.length < 2 && route === undefined)) return [];
  return Array.from(lookup.stopsBeside(first.stop)).flatMap((stop) => runsAt(search, stop, first.side, first.time));
}

/** The runs of the update's line that are planned to arrive (`side` 0) or leave (1) then. */
function runsAt(search: Search, stop: number, side: number, time: number): Found[] {
  const { timetable } = search.feed;
  const { visitStart, visitPattern, visitPosition, slotStart, slotTime, slotProfile, slotTrip, times } = timetable;
  const runs: Found[] = [];
  const span = { from: time - SAME_TIME_SECONDS, until: time + SAME_TIME_SECONDS };
  for (const { day, start } of serviceDaysIn(timetable, span)) {
    for (let visit = visitStart[stop]!; visit < visitStart[stop + 1]!; visit++) {
      const [pattern, event] = [visitPattern[visit]!, 2 * visitPosition[visit]! + side];
      for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
        const wait = start + slotTime[slot]! - time;
        if (wait > SAME_TIME_SECONDS) break;
        if (Math.abs(wait + times[slotProfile[slot]! + event]!) > SAME_TIME_SECONDS) continue;
        const trip = slotTrip[slot]!;
        if (isOfLine(search, trip) && runsOn(timetable, timetable.tripService[trip]!, day))
          runs.push({ slot, day, shift: 0 });
      }
    }
  }
  return runs;
}
