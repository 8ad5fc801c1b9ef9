import { LRUCache } from "lru-cache";
import { lazyFor } from "../lib/lazy.ts";
import type { Notice } from "../model/notice.ts";
import { retiming } from "../model/retiming.ts";
import { isSameStop, type Site } from "../model/stations.ts";
import { type Day, SECOND, serviceDayStart } from "../model/time.ts";
import type { TripRef } from "../model/trip.ts";
import type { Run } from "../timetable/router/request.ts";
import { durationOf, runsOn, slotsOf, type Timetable } from "../timetable/router/timetable.ts";
import { indexOf, stringAt } from "../timetable/strings.ts";
import type { NamedFeed } from "./catalogue.ts";
import type { View } from "./feed-index.ts";
import { nameOf, type TripName } from "./naming.ts";

export const SOURCE = "feeds";

/** In the feed's own terms, so that it outlives an update of the feed. An extra run has no planned start. */
type RunKey = [feed: string, tripId: string, day: Day, start?: number];

/** What a run is, whatever its id: many publishers number their trips anew with each export. Handles store it. */
interface Mark {
  line: string;
  number?: string;
  /** Some feeds give every run of a line the same number, which then tells none apart. */
  isNumberShared?: true;
  ends: [origin: Site, terminus: Site];
  /** In seconds of the service day. */
  arrival: number;
  /** Seconds to the run before and after it on the same way. Whatever has moved that far is that run. */
  room: [before: number, after: number];
}

/** Further from its time, a run without a train number is not the same one. */
const MOST_RETIMED_SECONDS = 3 * 3600;
/** The same for one that has another id too. Further off, it may be one that was there all along. */
const MOST_RETIMED_UNDER_NEW_ID = 10 * 60;
/** Of latitude: over 3 km. */
const ROUGHLY_DEGREES = 0.03;

/** For each set of feeds, those of the planned runs that were shown lately. Each takes some 500 bytes. */
const recentRefs = lazyFor((_: View["feeds"]) => new LRUCache<string, TripRef>({ max: 10_000 }));

const refTo = (...key: RunKey): TripRef => ({ source: SOURCE, key: JSON.stringify(key) });

export function refOf(view: View, run: Run): TripRef {
  const { feed, slot, day } = run;
  if (slot < 0) {
    const { id, replaces } = view.live[feed]!.snapshot!.run(run)!.extra!;
    return replaces ? refOf(view, { feed, slot: replaces.slot, day }) : refTo(view.feeds[feed]!.name, id, day);
  }
  const [recent, key] = [recentRefs(view.feeds), `${feed} ${slot} ${day}`];
  let ref = recent.get(key);
  if (!ref) {
    ref = markedRef(view, run);
    recent.set(key, ref);
  }
  return ref;
}

function markedRef(view: View, run: Run): TripRef {
  const { name, feed } = view.feeds[run.feed]!;
  const { timetable } = feed;
  const [trip, start] = [timetable.slotTrip[run.slot]!, timetable.slotTime[run.slot]!];
  const { line, number } = nameOf(feed, trip);
  const beside = [slotBeside(timetable, run, -1), slotBeside(timetable, run, 1)];
  const hasNumber = (slot?: number) => slot !== undefined && nameOf(feed, timetable.slotTrip[slot]!).number === number;
  const roomTo = (slot?: number) =>
    Math.min(MOST_RETIMED_SECONDS, slot === undefined ? Infinity : Math.abs(timetable.slotTime[slot]! - start));
  const mark: Mark = {
    line,
    number,
    ...(number !== undefined && beside.some(hasNumber) && { isNumberShared: true }),
    ends: endsOf(view, run.feed, timetable.tripPattern[trip]!),
    arrival: start + durationOf(timetable, run.slot),
    room: [roomTo(beside[0]), roomTo(beside[1])],
  };
  return { ...refTo(name, stringAt(feed.trips.id, trip), run.day, start), mark: JSON.stringify(mark) };
}

function endStops({ callStart, callNode, nodeStop }: Timetable, pattern: number): [first: number, last: number] {
  return [nodeStop[callNode[callStart[pattern]!]!]!, nodeStop[callNode[callStart[pattern + 1]! - 1]!]!];
}

function endsOf({ feeds, places }: View, feed: number, pattern: number): Mark["ends"] {
  const [first, last] = endStops(feeds[feed]!.feed.timetable, pattern);
  return [places.siteOf({ feed, stop: first }), places.siteOf({ feed, stop: last })];
}

/** The run before or after it on the same way and day. */
function slotBeside(timetable: Timetable, { slot, day }: Run, step: 1 | -1): number | undefined {
  const { slotStart, slotTime, slotTrip, tripPattern, tripService } = timetable;
  const pattern = tripPattern[slotTrip[slot]!]!;
  for (let other = slot + step; other >= slotStart[pattern]! && other < slotStart[pattern + 1]!; other += step) {
    if (slotTime[other] !== slotTime[slot] && runsOn(timetable, tripService[slotTrip[other]!]!, day)) return other;
  }
  return undefined;
}

/** The feeds that these runs belong to, of those that are still there. */
export function feedsOf({ feeds }: View, refs: readonly TripRef[]): NamedFeed[] {
  const names = refs.map(({ key }) => (JSON.parse(key) as RunKey)[0]);
  return feeds.filter(({ name }) => names.includes(name));
}

/** The run as the timetable has it now, perhaps retimed or under another id. Undefined rather than a guess. */
export function runOf(view: View, { key, mark }: TripRef): Run | undefined {
  const [name, tripId, day, start] = JSON.parse(key) as RunKey;
  for (const [feed, named] of view.feeds.entries()) {
    if (named.name !== name) continue;
    const slot =
      start === undefined
        ? view.live[feed]?.snapshot?.runs.find((run) => run.extra?.id === tripId && run.day === day)?.slot
        : slotOf(view, feed, { tripId, day, start }, mark ? JSON.parse(mark) : undefined);
    if (slot !== undefined) return asItRuns(view, { feed, slot, day });
  }
  return undefined;
}

/** The run itself, or the one that live data has put in its place. */
export function asItRuns<R extends Run>({ live }: View, run: R): R {
  const slot = live[run.feed]?.snapshot?.run(run)?.replacedBy;
  return slot === undefined ? run : { ...run, slot };
}

interface Wanted {
  tripId: string;
  day: Day;
  start: number;
}

/** A reference that release 0.1.0 made has no mark, and holds only while its trip keeps its id and its start. */
function slotOf(view: View, feed: number, wanted: Wanted, mark: Mark | undefined): number | undefined {
  const { trips, timetable, about } = view.feeds[feed]!.feed;
  if (wanted.day < about.firstDay || wanted.day > about.lastDay) return undefined;
  const trip = indexOf(trips.id, trips.byId, wanted.tripId);
  const runs = trip !== undefined && runsOn(timetable, timetable.tripService[trip]!, wanted.day);
  const slot = runs ? slotsOf(timetable, trip).find((one) => timetable.slotTime[one] === wanted.start) : undefined;
  if (!mark) return slot;
  const isAsBefore =
    slot !== undefined &&
    wanted.start + durationOf(timetable, slot) === mark.arrival &&
    !sharedEnds(view, feed, timetable.tripPattern[trip!]!, mark).includes(false);
  if (isAsBefore && goesBy(nameOf(view.feeds[feed]!.feed, trip!), mark)) return slot;

  const [best] = likeRuns(view, feed, wanted, mark).sort(
    (a, b) =>
      Math.abs(a.shift) - Math.abs(b.shift) ||
      Number(b.hasBothEnds) - Number(a.hasBothEnds) ||
      Math.abs(a.endShift) - Math.abs(b.endShift) ||
      Number(b.trip === trip) - Number(a.trip === trip),
  );
  // Its line may only have been renamed.
  if (!best) return isAsBefore ? slot : undefined;
  const keepsId = best.trip === trip;
  if (mark.number !== undefined && !mark.isNumberShared) return keepsId || best.hasBothEnds ? best.slot : undefined;
  const [shift, room] = [Math.abs(best.shift), mark.room[best.shift < 0 ? 0 : 1]];
  const isNear = best.hasBothEnds && shift < room / 2 && shift <= MOST_RETIMED_UNDER_NEW_ID;
  return (keepsId ? shift < room : isNear) ? best.slot : undefined;
}

const goesBy = ({ line, number }: TripName, mark: Mark): boolean => line === mark.line && number === mark.number;

const sharedEnds = (view: View, feed: number, pattern: number, { ends }: Mark): boolean[] =>
  endsOf(view, feed, pattern).map((end, at) => isSameStop(ends[at]!, end));

/** The day's runs of the same line and number with an end in common, each with how much later it is there. */
function likeRuns(view: View, feed: number, { day, start }: Wanted, mark: Mark) {
  const whole = view.feeds[feed]!.feed;
  const { timetable } = whole;
  const { slotStart, slotTrip, slotTime, tripService } = timetable;
  const found: { slot: number; trip: number; shift: number; endShift: number; hasBothEnds: boolean }[] = [];
  for (const pattern of patternsAtEnds(view, feed, mark)) {
    const [hasOrigin, hasTerminus] = sharedEnds(view, feed, pattern, mark);
    if (!hasOrigin && !hasTerminus) continue;
    for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
      const trip = slotTrip[slot]!;
      if (!runsOn(timetable, tripService[trip]!, day)) continue;
      if (!goesBy(nameOf(whole, trip), mark)) continue;
      const endShift = slotTime[slot]! + durationOf(timetable, slot) - mark.arrival;
      const shift = hasOrigin ? slotTime[slot]! - start : endShift;
      found.push({ slot, trip, shift, endShift, hasBothEnds: Boolean(hasOrigin && hasTerminus) });
    }
  }
  return found;
}

/** The patterns that start or end roughly where the run did, so that a country's are not all looked at closely. */
function patternsAtEnds({ feeds }: View, feed: number, { ends }: Mark): number[] {
  const { timetable } = feeds[feed]!.feed;
  // A position that is missing on either side gives NaN, which is not far.
  const isFar = (stop: number, end: number) =>
    Math.abs(timetable.stopLat[stop]! - (ends[end]!.position?.lat ?? Number.NaN)) > ROUGHLY_DEGREES;
  return [...timetable.patternRoute.keys()].filter((pattern) => !endStops(timetable, pattern).every(isFar));
}

/** Tells how the run's start and end have moved since the reference was made. */
export function retimingOf(view: View, { key, mark }: TripRef, { feed, slot, day }: Run): Notice[] {
  if (!mark || slot < 0) return [];
  const { timetable } = view.feeds[feed]!.feed;
  const [kept, pattern] = [JSON.parse(mark) as Mark, timetable.tripPattern[timetable.slotTrip[slot]!]!];
  const before = [(JSON.parse(key) as RunKey)[3]!, kept.arrival];
  const after = [timetable.slotTime[slot]!, timetable.slotTime[slot]! + durationOf(timetable, slot)];
  const shared = sharedEnds(view, feed, pattern, kept);
  return endStops(timetable, pattern).flatMap((stop, end): Notice[] => {
    if (!shared[end] || before[end] === after[end]) return [];
    const instant = (seconds: number) => serviceDayStart(day, timetable.zone) + seconds * SECOND;
    const place = view.places.stop({ feed, stop }, view.language);
    return retiming(kept.line, place, end ? "arrival" : "departure", instant(before[end]!), instant(after[end]!));
  });
}
