import { type Closing, closedPositions, closingsBy, withClosedCalls } from "../../timetable/closure.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import type { Run } from "../../timetable/router/request.ts";
import type { View } from "../feed-index.ts";
import { unrevised } from "./revision.ts";

export const closingsOf = ({ live }: View, run: Run): Closing[] => live[run.feed]?.closed?.of(run) ?? [];

const EVER = [{ start: -Infinity, end: Infinity }];

/** What alerts with no period take from a run unless they are over by then. Such a ride cannot be named as the next one. */
export function closingsIfLasting({ live, feeds }: View, run: Run): Closing[] {
  const { timetable } = feeds[run.feed]!.feed;
  const pattern = timetable.tripPattern[timetable.slotTrip[run.slot] ?? -1] ?? -1;
  return (live[run.feed]?.closures ?? [])
    .filter(({ isTimeless, patterns }) => isTimeless && patterns.includes(pattern))
    .flatMap((closure) => closingsBy({ ...closure, periods: EVER }, timetable, run));
}

/**
 * A run as trip updates and alerts together have it; undefined if neither speaks of it. An alert outweighs an update,
 * since many systems go on predicting a train that is on strike.
 */
export function liveRunOf(view: View, run: Run, closings = closingsOf(view, run)): LiveRun | undefined {
  const updated = view.live[run.feed]?.snapshot?.run(run);
  if (closings.length === 0) return updated;
  const { timetable } = view.feeds[run.feed]!.feed;
  const borrowed = closings.every(({ isLent }) => isLent);
  return withClosedCalls(updated ?? { ...unrevised(timetable, run), borrowed }, closedPositions(closings));
}
