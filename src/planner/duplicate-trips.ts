import { compareNames, DUPLICATE_MINUTES } from "../model/line.ts";
import { plannedCalls } from "../timetable/live-run.ts";
import type { Run } from "../timetable/router/request.ts";
import { DAY_SECONDS, dayStartSeconds } from "../timetable/router/service-days.ts";
import { ALIGHT, BOARD } from "../timetable/router/timetable.ts";
import { plannedEvents } from "./boards/planned-events.ts";
import type { NamedFeed } from "./catalogue.ts";
import { nameOf } from "./naming.ts";
import type { FeedPlaces } from "./places/feed-places.ts";
import type { StopAt } from "./places/stations.ts";

/** The same vehicle's run as another feed publishes it. */
export interface DuplicateTrip {
  run: Run;
  /** The calls that both have, in order: the position in the run asked about, and in the duplicate. */
  shared: [own: number, theirs: number][];
}

export type DuplicateFinder = (run: Run) => readonly DuplicateTrip[];

interface Visit {
  position: number;
  /** The station's first copy. */
  station: StopAt;
  /** In seconds since 1970; NaN for the first arrival and the last departure. */
  arrival: number;
  departure: number;
}

const SLACK_SECONDS = DUPLICATE_MINUTES * 60;
/** More than a country has runs under way. */
const MAX_REMEMBERED = 100_000;

export const isSameRun = (a: Run, b: Run): boolean => a.feed === b.feed && a.slot === b.slot && a.day === b.day;

/** Goes by the timetables alone, and looks only at the runs that it is asked about. */
export function duplicateFinder(feeds: readonly NamedFeed[], places: FeedPlaces): DuplicateFinder {
  if (feeds.length < 2) return () => [];
  const known = new Map<string, DuplicateTrip[]>();
  const longestDays = Math.ceil(Math.max(...feeds.map(({ feed }) => feed.about.latestTime)) / DAY_SECONDS) + 1;
  const nameAt = ({ feed, slot }: Run) => nameOf(feeds[feed]!.feed, feeds[feed]!.feed.timetable.slotTrip[slot]!);

  function courseOf({ feed, slot, day }: Run): Visit[] {
    const { timetable } = feeds[feed]!.feed;
    const { nodes, flags, planned } = plannedCalls(timetable, slot);
    const start = dayStartSeconds(day, timetable.zone);
    return nodes
      .map((node, position) => ({
        position,
        station: places.copies({ feed, stop: timetable.nodeStop[node]! })[0]!,
        arrival: position > 0 ? start + planned[2 * position]! : Number.NaN,
        departure: position < nodes.length - 1 ? start + planned[2 * position + 1]! : Number.NaN,
      }))
      .filter(({ position }) => flags[position]! & (BOARD | ALIGHT));
  }

  /** Next season's edition has every station, and for months no run to compare. */
  function runsAround(feed: number, day: number): boolean {
    const { firstDay, lastDay } = feeds[feed]!.feed.about;
    return day + longestDays >= firstDay && day - longestDays <= lastDay;
  }

  function search(run: Run): DuplicateTrip[] {
    if (!feeds.some((_, feed) => feed !== run.feed && runsAround(feed, run.day))) return [];
    const [course, name] = [courseOf(run), nameAt(run)];
    const found: DuplicateTrip[] = [];
    for (const visit of course) {
      const isSettled = (feed: number) =>
        feed === run.feed ||
        found.some((duplicate) => duplicate.run.feed === feed && duplicate.shared.at(-1)![0] > visit.position);
      const stops = places.copies(visit.station).flatMap((copy) => (isSettled(copy.feed) ? [] : places.members(copy)));
      for (const arrivals of stops.length > 0 ? [false, true] : []) {
        const time = arrivals ? visit.arrival : visit.departure;
        if (Number.isNaN(time)) continue;
        const span = { from: time - SLACK_SECONDS, until: time + SLACK_SECONDS };
        for (const { feed, slot, day } of plannedEvents({ feeds }, { stops, arrivals, avoid: 0 }, span)) {
          const other = { feed, slot, day };
          const verdict = compareNames(name, nameAt(other));
          if (verdict === "different" || found.some((duplicate) => isSameRun(duplicate.run, other))) continue;
          const shared = (verdict === "same" ? commonHalts : commonCourse)(course, courseOf(other));
          if (shared.length > 0) found.push({ run: other, shared });
        }
      }
    }
    return found;
  }

  function candidates(run: Run): DuplicateTrip[] {
    const key = `${run.feed} ${run.slot} ${run.day}`;
    if (known.size > MAX_REMEMBERED) known.clear();
    if (!known.has(key)) known.set(key, search(run));
    return known.get(key)!;
  }

  // A train that splits is several runs of one number. Each is the duplicate of the run that it shares most with.
  return (run) =>
    (run.slot < 0 ? [] : candidates(run)).filter((duplicate, _, all) => {
      if (rivalsOf(duplicate, all).some(({ shared }) => shared.length > duplicate.shared.length)) return false;
      const theirs = candidates(duplicate.run);
      const back = theirs.find((one) => isSameRun(one.run, run));
      const isCloser = (rival: DuplicateTrip) =>
        (rival.shared.length - duplicate.shared.length || run.slot - rival.run.slot) > 0;
      return !back || !rivalsOf(back, theirs).some(isCloser);
    });
}

/** The other runs of a duplicate's feed that cover some of the same stretch. */
function rivalsOf(duplicate: DuplicateTrip, all: readonly DuplicateTrip[]): DuplicateTrip[] {
  const startsBeforeEnd = (a: DuplicateTrip, b: DuplicateTrip) => a.shared[0]![0] < b.shared.at(-1)![0];
  const overlap = (a: DuplicateTrip, b: DuplicateTrip) =>
    a.shared[0]![0] === b.shared[0]![0] || (startsBeforeEnd(a, b) && startsBeforeEnd(b, a));
  return all.filter(
    (other) => other !== duplicate && other.run.feed === duplicate.run.feed && overlap(duplicate, other),
  );
}

const coincide = (a: Visit, b: Visit, seconds: number): boolean =>
  a.station === b.station &&
  (Math.abs(a.arrival - b.arrival) <= seconds || Math.abs(a.departure - b.departure) <= seconds);

/** For runs of one number, of which either feed may leave out calls abroad. */
function commonHalts(own: Visit[], theirs: Visit[]): DuplicateTrip["shared"] {
  const shared: DuplicateTrip["shared"] = [];
  for (const visit of own) {
    const after = shared.at(-1)?.[1] ?? -1;
    const same = theirs.find((other) => other.position > after && coincide(visit, other, SLACK_SECONDS));
    if (same) shared.push([visit.position, same.position]);
  }
  return shared;
}

/** Without numbers, two runs must agree to the minute from where they meet until one of them ends. */
function commonCourse(own: Visit[], theirs: Visit[]): DuplicateTrip["shared"] {
  const agree = (a: Visit, b: Visit) => coincide(a, b, 59);
  const start = own.findIndex((visit) => theirs.some((other) => agree(visit, other)));
  if (start < 0) return [];
  const rest = theirs.slice(theirs.findIndex((other) => agree(own[start]!, other)));
  const stretch = own.slice(start, start + rest.length);
  const isOne = stretch.length > 1 && stretch.every((visit, at) => agree(visit, rest[at]!));
  return isOne ? stretch.map((visit, at) => [visit.position, rest[at]!.position]) : [];
}
