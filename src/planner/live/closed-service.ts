import { LRUCache } from "lru-cache";
import { addTo } from "../../lib/groups.ts";
import { lazy, lazyFor } from "../../lib/lazy.ts";
import { eachInSlices } from "../../lib/slices.ts";
import { type Day, SECOND } from "../../model/time.ts";
import {
  type ClosedDay,
  type ClosedService,
  type Closing,
  type Closure,
  closedPositions,
  closingsBy,
  closingsOfExtra,
  union,
  withClosedCalls,
} from "../../timetable/closure.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import { packClosedRuns } from "../../timetable/router/closed-runs.ts";
import type { Run } from "../../timetable/router/request.ts";
import { type Span, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { runsOn, SKIPPED } from "../../timetable/router/timetable.ts";
import type { NamedFeed } from "../catalogue.ts";
import { copiesOf } from "../copies.ts";
import type { DuplicateFinder, DuplicateTrip } from "../duplicate-trips.ts";
import type { GroupOf } from "../feed-groups.ts";
import { borrow } from "./borrowing.ts";
import { type Live, type LiveFeed, whileSame } from "./live-feed.ts";
import { unrevised } from "./revision.ts";
import { NOTHING_LIVE, touching } from "./sharing.ts";
import type { RealtimeSnapshot } from "./snapshot.ts";

interface Parts {
  feeds: readonly NamedFeed[];
  liveFeeds: readonly (LiveFeed | undefined)[];
  duplicatesOf: DuplicateFinder;
  groupOf: GroupOf;
}

/** Enough for the windows that a router keeps. */
const DAYS_KEPT = 24;
/** A late run of the day before may still be under way. */
const LATE_SECONDS = 4 * 3600;
/** A day is worked out for all who ask, so one caller's leaving does not stop it. */
const FOR_ALL = new AbortController().signal;

type Moved = (run: Run) => LiveRun["moved"] | undefined;
const AS_PLANNED: Moved = () => undefined;

const byDay = <T extends object>() => new LRUCache<Day, T>({ max: DAYS_KEPT });

function kept<T extends object>(days: LRUCache<Day, T>, day: Day, build: () => T): T {
  if (!days.has(day)) days.set(day, build());
  return days.get(day)!;
}

const byPattern = lazyFor((closures: readonly Closure[]) => {
  const index = new Map<number, Closure[]>();
  for (const closure of closures) for (const pattern of closure.patterns) addTo(index, pattern, closure);
  return index;
});

/** Adds to each feed's live data what is closed. */
export function withClosedService(
  liveOf: (feed: number) => Promise<Live | undefined>,
  { feeds, liveFeeds, duplicatesOf, groupOf }: Parts,
): typeof liveOf {
  const touch = touching(feeds, groupOf);
  const services = feeds.map((_, feed) => closedServiceOf(feed, feeds, duplicatesOf));
  return async (feed) => {
    const [live, ...heard] = await Promise.all([
      liveOf(feed),
      ...liveFeeds.map((one, other) => (one && other !== feed && touch(feed, other) ? one.now() : undefined)),
    ]);
    const closed = services[feed]!(heard.with(feed, live), live?.snapshot);
    return closed ? { ...(live ?? NOTHING_LIVE), closed } : live;
  };
}

/** For one feed. What it gives takes the live data of all feeds, and the trip updates for its own. */
function closedServiceOf(feed: number, feeds: readonly NamedFeed[], duplicatesOf: DuplicateFinder) {
  const timetableOf = (number: number) => feeds[number]!.feed.timetable;
  const own = feeds[feed]!.feed;

  /** The same train under other trip ids or in other feeds. A copy that goes further may run without it. */
  const borrowersOf = (lender: Run): readonly DuplicateTrip[] =>
    lender.feed === feed
      ? copiesOf(own, lender).filter(({ isWithin }) => isWithin)
      : duplicatesOf(lender).filter(({ run }) => run.feed === feed);

  /** What a closure on one run takes from that run, if it is of this feed, and from those that borrow from it. */
  function* spread(closure: Closure, lender: Run, moved: Moved): Generator<[Run, Closing]> {
    const closings = closingsBy(closure, timetableOf(lender.feed), lender, moved(lender));
    if (closings.length === 0) return;
    if (lender.feed === feed) for (const closing of closings) yield [lender, closing];
    for (const borrower of borrowersOf(lender)) {
      for (const closing of closings) {
        const positions = lent(closing, lender, borrower);
        if (positions.length > 0) yield [borrower.run, { ...closing, positions, isLent: true }];
      }
    }
  }

  /** A closed stop says nothing of the way beyond it, even if it is the last that the lender has. */
  function lent({ closure, positions }: Closing, lender: Run, { run, shared }: DuplicateTrip): number[] {
    if (closure.stops) return shared.filter(([from]) => positions.includes(from)).map(([, to]) => to);
    const closed = withClosedCalls(unrevised(timetableOf(lender.feed), lender), positions);
    const { flags, cancelled } = borrow(unrevised(own.timetable, run), closed, shared, 0);
    return [...flags.keys()].filter((at) => (cancelled ? flags[at] : flags[at]! & SKIPPED));
  }

  function closingsOf(run: Run, closures: readonly (readonly Closure[] | undefined)[], moved: Moved): Closing[] {
    const lenders = [
      ...(closures[feed] ? [run, ...copiesOf(own, run).map((copy) => copy.run)] : []),
      ...(closures.some((some, other) => some && other !== feed) ? duplicatesOf(run).map((other) => other.run) : []),
    ];
    return lenders.flatMap((lender) => {
      const [{ tripPattern, slotTrip }, all] = [timetableOf(lender.feed), closures[lender.feed]];
      return ((all && byPattern(all).get(tripPattern[slotTrip[lender.slot]!]!)) || [])
        .flatMap((closure) => [...spread(closure, lender, moved)])
        .flatMap(([{ slot, day }, closing]) => (slot === run.slot && day === run.day ? closing : []));
    });
  }

  type Loss = Pick<Run, "slot" | "day"> & Pick<Closing, "positions">;
  const lossesKept = lazyFor((_: Closure) => byDay<Promise<Loss[]>>());

  /** By the runs of one of its own feed's days. Kept, since most alerts outlast many messages. */
  const lossesBy = (closure: Closure, lending: number, { day, start }: { day: Day; start: number }) => {
    const timetable = timetableOf(lending);
    const { slotStart, slotTrip, tripService, latestTime } = timetable;
    if (!closure.periods.some((one) => one.start / SECOND <= start + latestTime && one.end / SECOND > start)) return [];
    return kept(lossesKept(closure), day, async () => {
      const [slots, losses]: [number[], Loss[]] = [[], []];
      for (const pattern of closure.patterns) {
        for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
          if (runsOn(timetable, tripService[slotTrip[slot]!]!, day) && closure.takes(slot, day)) slots.push(slot);
        }
      }
      await eachInSlices(slots, FOR_ALL, (slot) => {
        for (const [run, { positions }] of spread(closure, { feed: lending, slot, day }, AS_PLANNED)) {
          losses.push({ slot: run.slot, day: run.day, positions });
        }
      });
      return losses;
    });
  };

  const closedDay = (day: Day, positions: ReadonlyMap<number, number[]>): ClosedDay => ({
    positions,
    forRouter: packClosedRuns(own.timetable, day, positions),
  });

  const plannedDays = whileSame((closures: (readonly Closure[] | undefined)[]) => {
    const days = byDay<Promise<ClosedDay>>();
    async function workOut(day: Day, span: Span): Promise<ClosedDay> {
      const closed = new Map<number, number[]>();
      for (const [lending, all = []] of closures.entries()) {
        // Another feed may count the same train to the day before or after.
        const theirs = serviceDaysIn(timetableOf(lending), span).filter((one) => lending !== feed || one.day === day);
        for (const closure of all) {
          for (const theirDay of theirs) {
            for (const loss of await lossesBy(closure, lending, theirDay)) {
              if (loss.day === day) closed.set(loss.slot, union(closed.get(loss.slot), loss.positions));
            }
          }
        }
      }
      return closedDay(day, closed);
    }
    return (day: Day, start: number) =>
      kept(days, day, () => workOut(day, { from: start, until: start + own.timetable.latestTime }));
  });

  function serviceBy(closures: (readonly Closure[] | undefined)[], snapshot?: RealtimeSnapshot): ClosedService {
    const moved: Moved = (run) => (run.feed === feed ? snapshot?.run(run)?.moved : undefined);
    const ofExtra = lazyFor((run: LiveRun): Closing[] => {
      const { replaces, usualCalls = [] } = run.extra!;
      const ofUsual = replaces ? closingsOf({ feed, slot: replaces.slot, day: run.day }, closures, AS_PLANNED) : [];
      return [
        ...(closures[feed] ?? []).flatMap((closure) => closingsOfExtra(closure, own.timetable, run)),
        ...ofUsual
          .filter(({ isLent }) => isLent)
          .map((closing) => ({ ...closing, positions: closing.positions.map((at) => usualCalls[at]!) })),
      ];
    });
    const of = (run: Run) => (run.slot < 0 ? ofExtra(snapshot!.run(run)!) : closingsOf(run, closures, moved));
    // Apart from the planned runs, or each message would have a whole strike packed again.
    const extraDays = lazy(() => {
      const days = new Map<Day, [number, number[]][]>();
      for (const run of snapshot?.runs ?? []) {
        if (run.extra && ofExtra(run).length > 0) addTo(days, run.day, [run.slot, closedPositions(ofExtra(run))]);
      }
      return [...days].map(([day, positions]) => closedDay(day, new Map(positions)));
    });
    const movedRuns = lazy(() => (snapshot?.runs ?? []).filter((run) => run.slot >= 0 && run.moved.size > 0));
    const asRunning = lazyFor((planned: ClosedDay): ClosedDay => {
      const { day } = planned.forRouter;
      const changes = movedRuns()
        .filter((run) => run.day === day)
        .map(({ slot }) => [slot, closedPositions(of({ feed, slot, day }))] as const)
        .filter(([slot, positions]) => String(positions) !== String(planned.positions.get(slot) ?? []));
      if (changes.length === 0) return planned;
      return closedDay(
        day,
        new Map([...new Map([...planned.positions, ...changes])].filter(([, all]) => all.length > 0)),
      );
    });
    const planned = plannedDays(closures);
    return {
      of,
      async during({ from, until }) {
        const days = serviceDaysIn(own.timetable, { from: from - LATE_SECONDS, until });
        const closed = await Promise.all(days.map(({ day, start }) => planned(day, start)));
        return [...closed.map(asRunning).filter(({ positions }) => positions.size > 0), ...extraDays()];
      },
    };
  }

  let last: { snapshot?: RealtimeSnapshot; planned: unknown; service: ClosedService } | undefined;
  return (heard: readonly (Live | undefined)[], snapshot: RealtimeSnapshot | undefined): ClosedService | undefined => {
    const closures = heard.map((live) => (live?.closures?.length ? live.closures : undefined));
    if (!closures.some(Boolean)) return undefined;
    const planned = plannedDays(closures);
    if (last?.planned !== planned || last.snapshot !== snapshot) {
      last = { planned, snapshot, service: serviceBy(closures, snapshot) };
    }
    return last.service;
  };
}
