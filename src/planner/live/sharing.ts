import { lazyFor } from "../../lib/lazy.ts";
import { eachInSlices } from "../../lib/slices.ts";
import type { Notice } from "../../model/notice.ts";
import { SECOND } from "../../model/time.ts";
import { type LiveRun, onUsualWay } from "../../timetable/live-run.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import type { NamedFeed } from "../catalogue.ts";
import { type Copy, copiesOf } from "../copies.ts";
import type { DuplicateFinder } from "../duplicate-trips.ts";
import type { GroupOf } from "../feed-groups.ts";
import { overlap, widened } from "../places/extent.ts";
import { extentOf } from "../places/indexes.ts";
import { borrow, borrowFromCopy } from "./borrowing.ts";
import { carrierIn } from "./carrying.ts";
import { type Live, type LiveFeed, whileSame } from "./live-feed.ts";
import { type Revision, revisionOf } from "./revision.ts";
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

/** Reads a feed's live data, together with what that of other feeds says about its trains, and what follows from both. */
export function sharedLive(
  feeds: readonly NamedFeed[],
  liveFeeds: readonly (LiveFeed | undefined)[],
  duplicatesOf: DuplicateFinder,
  groupOf: GroupOf,
): (feed: number) => Promise<Live | undefined> {
  const touch = touching(feeds, groupOf);
  const startOf = (feed: number, day: number) => dayStartSeconds(day, feeds[feed]!.feed.timetable.zone);

  /** `lenders` are by feed. In slices, since the first look for a country's duplicates takes many seconds. */
  async function completed(feed: number, own: RealtimeSnapshot | undefined, lenders: Snapshots, signal: AbortSignal) {
    const told = revisionOf(feeds[feed]!.feed.timetable, (run) => own?.run(run));
    await shareAmongCopies(feed, lendersIn(own), told, signal);
    for (const [other, snapshot] of lenders.entries()) {
      await eachInSlices(lendersIn(snapshot), signal, (lender) => {
        for (const { run, shared } of duplicatesOf({ feed: other, slot: lender.slot, day: lender.day })) {
          if (run.feed !== feed) continue;
          told.set(borrow(told.of(run), lender, shared, startOf(other, lender.day) - startOf(feed, run.day)));
        }
      });
    }
    const carrier = carrierIn(feeds, feed, told);
    const runs = withRevised(own, told.revised);
    await eachInSlices(runs, signal, carrier.carryOn);
    const revised = new Map([...told.revised, ...carrier.revised]);
    if (revised.size === 0) return own;
    return snapshotOfRuns(feeds[feed]!.feed, { runs: withRevised(own, revised), unknown: own?.unknown ?? 0 });
  }

  async function shareAmongCopies(feed: number, runs: readonly LiveRun[], told: Revision, signal: AbortSignal) {
    const loans: { lender: LiveRun; copy: Copy }[] = [];
    await eachInSlices(runs, signal, (lender) => {
      // To delete a trip is how a publisher takes back a copy.
      if (lender.hidden) return;
      for (const copy of copiesOf(feeds[feed]!.feed, { feed, slot: lender.slot, day: lender.day }))
        loans.push({ lender, copy });
    });
    // Along the way, so that what is said of each stretch replaces what the one before let expect.
    loans.sort((a, b) => a.copy.shared[0]![1] - b.copy.shared[0]![1]);
    await eachInSlices(loans, signal, ({ lender, copy }) => {
      const run = borrowFromCopy(
        told.of(copy.run),
        lender,
        copy,
        startOf(feed, lender.day) - startOf(feed, copy.run.day),
      );
      if (run) told.set(run);
    });
  }

  /** By feed: its live data with all that follows from it alone, which is what it lends to the others. */
  const alone = feeds.map((_, feed) =>
    lazyFor((own: RealtimeSnapshot) => completed(feed, own, [], new AbortController().signal)),
  );

  async function snapshotFor(feed: number, snapshots: Snapshots, signal: AbortSignal) {
    const own = snapshots[feed];
    const lenders = await Promise.all(
      snapshots.map((one, other) => (one && other !== feed ? alone[other]!(one) : undefined)),
    );
    return lenders.some(Boolean) ? completed(feed, own, lenders, signal) : own && alone[feed]!(own);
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

/** A run that is withdrawn for itself on another way is not cancelled, so that one speaks for it. */
const lendersIn = (snapshot: RealtimeSnapshot | undefined): LiveRun[] =>
  (snapshot?.runs ?? []).filter(({ replacedBy }) => replacedBy === undefined).map(onUsualWay);

/** The feed's own runs keep their places, by which extra runs are numbered. */
function withRevised(own: RealtimeSnapshot | undefined, revised: Revision["revised"]): LiveRun[] {
  const [replaced, added] = [new Map<LiveRun, LiveRun>(), [] as LiveRun[]];
  for (const run of revised.values()) {
    const before = own?.run(run);
    if (before) replaced.set(before, run);
    else added.push(run);
  }
  return (own?.runs ?? []).map((run) => replaced.get(run) ?? run).concat(added);
}
