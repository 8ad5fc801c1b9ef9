import { eachInSlices } from "../../lib/slices.ts";
import type { Notice } from "../../model/notice.ts";
import { SECOND } from "../../model/time.ts";
import { type LiveRun, plannedCalls, runKey } from "../../timetable/live-run.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import { SKIPPED, type Timetable, traitsOf } from "../../timetable/router/timetable.ts";
import type { NamedFeed } from "../catalogue.ts";
import { copiesOf } from "../copies.ts";
import type { DuplicateFinder, DuplicateTrip } from "../duplicate-trips.ts";
import type { GroupOf } from "../feed-groups.ts";
import { overlap, widened } from "../places/extent.ts";
import { extentOf } from "../places/indexes.ts";
import { type Live, type LiveFeed, whileSame } from "./live-feed.ts";
import { type RealtimeSnapshot, snapshotOfRuns } from "./snapshot.ts";

/** Feeds whose stops are further apart than this have no station in common. */
const MARGIN_METRES = 10_000;
export const NOTHING_LIVE: Live = { alerts: () => [], notes: [] };
/** After this, questions are answered without what other feeds know, until that is ready. */
const PATIENCE = 2 * SECOND;
const LATE = "late" as const;

type Snapshots = (RealtimeSnapshot | undefined)[];

/** Whether two feeds may have trains in common. */
export const touching = (feeds: readonly NamedFeed[], groupOf: GroupOf) => (a: number, b: number) =>
  overlap(widened(extentOf(feeds[a]!.feed), MARGIN_METRES), extentOf(feeds[b]!.feed)) && groupOf(a).includes(b);

/** Reads a feed's live data, together with what that of other feeds says about its trains. Copies share theirs. */
export function sharedLive(
  feeds: readonly NamedFeed[],
  liveFeeds: readonly (LiveFeed | undefined)[],
  duplicatesOf: DuplicateFinder,
  groupOf: GroupOf,
): (feed: number) => Promise<Live | undefined> {
  const touch = touching(feeds, groupOf);
  const startOf = (feed: number, day: number) => dayStartSeconds(day, feeds[feed]!.feed.timetable.zone);

  /** `snapshots` are by feed. In slices, since the first look for a country's duplicates takes many seconds. */
  async function snapshotFor(feed: number, snapshots: Snapshots, signal: AbortSignal) {
    const [own, { timetable }] = [snapshots[feed], feeds[feed]!.feed];
    const revised = new Map<string, LiveRun>();
    await eachInSlices(own?.runs ?? [], signal, (lender) => {
      // To delete a trip is how a publisher takes back a copy.
      if (lender.hidden) return;
      for (const copy of copiesOf(feeds[feed]!.feed, { feed, slot: lender.slot, day: lender.day })) {
        const { run, shared, isWithin } = copy;
        if (!isWithin || own!.run(run)) continue;
        const before = revised.get(runKey(run)) ?? { ...unrevised(timetable, run), borrowed: true };
        for (const [from, to] of shared) if (lender.moved.has(from)) before.moved.set(to, lender.moved.get(from)!);
        revised.set(runKey(run), borrow(before, lender, shared, 0));
      }
    });
    for (const [other, snapshot] of snapshots.entries()) {
      await eachInSlices(other === feed ? [] : (snapshot?.runs ?? []), signal, (lender) => {
        for (const { run, shared } of duplicatesOf({ feed: other, slot: lender.slot, day: lender.day })) {
          if (run.feed !== feed) continue;
          const before = revised.get(runKey(run)) ?? own?.run(run) ?? { ...unrevised(timetable, run), borrowed: true };
          const shift = startOf(other, lender.day) - startOf(feed, run.day);
          revised.set(runKey(run), borrow(before, lender, shared, shift));
        }
      });
    }
    if (revised.size === 0) return own;
    // The feed's own runs keep their places, by which extra runs are numbered.
    const runs = new Map([...(own?.runs ?? []).map((run) => [runKey(run), run] as const), ...revised]);
    return snapshotOfRuns(feeds[feed]!.feed, { runs: [...runs.values()], unknown: own?.unknown ?? 0 });
  }

  const matchers = feeds.map((_, feed) => {
    let current: AbortController | undefined;
    return whileSame((all: Snapshots) => {
      current?.abort();
      current = new AbortController();
      const { signal } = current;
      const late = new Promise<typeof LATE>((resolve) => setTimeout(resolve, PATIENCE, LATE).unref());
      const matched = snapshotFor(feed, all, signal).catch((error) => (signal.aborted ? LATE : Promise.reject(error)));
      return { matched, late };
    });
  });

  return async (feed) => {
    const heard = await Promise.all(
      liveFeeds.map((live, other) => (live && (other === feed || touch(feed, other)) ? live.now() : undefined)),
    );
    const { matched, late } = matchers[feed]!(heard.map((live) => live?.snapshot));
    const snapshot = await Promise.race([matched, late]);
    const own = heard[feed] ?? NOTHING_LIVE;
    if (snapshot !== LATE) return snapshot ? { ...own, snapshot } : heard[feed];
    const lenders = feeds.filter((_, other) => other !== feed && heard[other]?.snapshot);
    const fault = "it is still being matched with the trains of another feed";
    const notes = lenders.map(({ name }): Notice => ({ code: "live_data_unused", feed: name, ageSeconds: 0, fault }));
    return { ...own, notes: [...own.notes, ...notes] };
  };
}

/** A run as the timetable has it, ready to be revised. */
export function unrevised(timetable: Timetable, { slot, day }: DuplicateTrip["run"]): LiveRun {
  const calls = plannedCalls(timetable, slot);
  const traits = traitsOf(timetable, slot);
  return { ...calls, slot, day, traits, expected: calls.planned.map(() => undefined), moved: new Map() };
}

/**
 * A run with what live data says of its duplicate, the `lender`, whose service day starts `shift` seconds later.
 * What befalls a train holds for the rest of its way, but says nothing of the way before.
 */
export function borrow(run: LiveRun, lender: LiveRun, shared: DuplicateTrip["shared"], shift: number): LiveRun {
  const meeting = shared[0]![1];
  if (lender.cancelled && meeting === 0) return { ...run, cancelled: true, hidden: run.hidden || lender.hidden };

  const skipped = shared.filter(([from]) => lender.flags[from]! & SKIPPED).map(([, to]) => to);
  const endsEarly = lender.flags.slice(shared.at(-1)![0]).every((flags) => flags & SKIPPED);
  const lastServed = shared.findLast(([, to]) => !skipped.includes(to))?.[1] ?? meeting;
  const end = lender.cancelled ? Math.min(meeting, run.nodes.length - 2) : endsEarly ? lastServed : Infinity;
  const flags = run.flags.map((own, position) => (position > end || skipped.includes(position) ? own && SKIPPED : own));
  const hasTimes = run.expected.some((time, event) => time !== undefined && event > 2 * meeting);
  return { ...run, flags, expected: hasTimes ? run.expected : expectedTimes(run, lender, shared, shift) };
}

function expectedTimes(
  run: LiveRun,
  lender: LiveRun,
  shared: DuplicateTrip["shared"],
  shift: number,
): LiveRun["expected"] {
  const lenderAt = new Map(shared.map(([from, to]) => [to, from]));
  let [delay, latest] = [0, -Infinity];
  return run.planned.map((planned, event) => {
    const position = lenderAt.get(event >> 1);
    const lent = position === undefined ? -1 : 2 * position + (event & 1);
    // Where the lender starts or ends, it knows nothing of the arrival before or the departure after.
    const told = lent > 0 && lent < lender.planned.length - 1 ? lender.expected[lent] : undefined;
    if (told !== undefined) delay = told + shift - planned;
    const time = told !== undefined || delay > 0 ? planned + delay : run.expected[event];
    if (time === undefined) return undefined;
    latest = Math.max(latest, time);
    return latest;
  });
}
