import type { LiveRun } from "../../formats/gtfs-realtime/live-run.ts";
import { runKey } from "../../formats/gtfs-realtime/trip-updates.ts";
import { lazy } from "../../lib/lazy.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import type { NamedFeed } from "../catalogue.ts";
import type { TwinFinder } from "../twins.ts";
import { borrow, unrevised } from "./borrow.ts";
import type { Live, LiveFeed } from "./live-feed.ts";
import { type Picture, pictureOfRuns } from "./picture.ts";
import { whileSame } from "./while-same.ts";

/** Feeds whose stops are further apart than this have no station in common. */
const MARGIN_DEGREES = 0.05;
const NOTHING_LIVE: Live = { alerts: () => [], notes: [] };

/** Reads a feed's live data, together with what that of other feeds says about its trains. */
export function sharedLive(
  feeds: readonly NamedFeed[],
  liveFeeds: readonly (LiveFeed | undefined)[],
  twinsOf: TwinFinder,
): (feed: number) => Promise<Live | undefined> {
  const extents = feeds.map(({ feed: { timetable } }) => lazy(() => [timetable.stopLat, timetable.stopLon].map(range)));
  const touch = (a: number, b: number) =>
    extents[a]!().every(({ low, high }, axis) => low <= extents[b]!()[axis]!.high && high >= extents[b]!()[axis]!.low);
  const startOf = (feed: number, day: number) => dayStartSeconds(day, feeds[feed]!.feed.timetable.zone);

  /** `pictures` are by feed. */
  function pictureFor(feed: number, pictures: (Picture | undefined)[]): Picture | undefined {
    const [own, { timetable }] = [pictures[feed], feeds[feed]!.feed];
    const revised = new Map<string, LiveRun>();
    pictures.forEach((picture, other) => {
      for (const lender of other === feed ? [] : (picture?.runs ?? [])) {
        for (const { run, shared } of twinsOf({ feed: other, slot: lender.slot, day: lender.day })) {
          if (run.feed !== feed) continue;
          const before = revised.get(runKey(run)) ?? own?.run(run) ?? { ...unrevised(timetable, run), borrowed: true };
          const shift = startOf(other, lender.day) - startOf(feed, run.day);
          revised.set(runKey(run), borrow(before, lender, shared, shift));
        }
      }
    });
    if (revised.size === 0) return own;
    // The feed's own runs keep their places, by which extra runs are numbered.
    const runs = new Map([...(own?.runs ?? []).map((run) => [runKey(run), run] as const), ...revised]);
    return pictureOfRuns(feeds[feed]!.feed, { runs: [...runs.values()], unknown: own?.unknown ?? 0 });
  }
  const pictures = feeds.map((_, feed) => whileSame((all: (Picture | undefined)[]) => pictureFor(feed, all)));

  return async (feed) => {
    const heard = await Promise.all(
      liveFeeds.map((live, other) => (live && (other === feed || touch(feed, other)) ? live.now() : undefined)),
    );
    const picture = pictures[feed]!(heard.map((live) => live?.picture));
    return picture ? { ...(heard[feed] ?? NOTHING_LIVE), picture } : heard[feed];
  };
}

function range(degrees: Float32Array): { low: number; high: number } {
  let [low, high] = [Infinity, -Infinity];
  for (const value of degrees) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return { low: low - MARGIN_DEGREES, high: high + MARGIN_DEGREES };
}
