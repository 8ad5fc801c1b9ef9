import type { Lookup } from "../../formats/gtfs-realtime/lookup.ts";
import type { TripUpdate } from "../../formats/gtfs-realtime/message.ts";
import { applyTripUpdates } from "../../formats/gtfs-realtime/trip-updates.ts";
import { addTo } from "../../lib/groups.ts";
import { lazy } from "../../lib/lazy.ts";
import type { Feed } from "../../timetable/feed.ts";
import { type LiveRun, type LiveRuns, overlayOf, runKey } from "../../timetable/live-run.ts";
import type { Overlay } from "../../timetable/router/overlay.ts";
import type { Run } from "../../timetable/router/request.ts";

/** How one feed's vehicles are running, by one set of trip updates. It never changes. */
export interface RealtimeSnapshot extends LiveRuns {
  overlay(): Overlay;
  run(run: Pick<Run, "slot" | "day">): LiveRun | undefined;
  callsAt(stop: number): readonly { run: LiveRun; position: number }[];
}

export function snapshotOf(feed: Feed, lookup: Lookup, updates: readonly TripUpdate[], now: number): RealtimeSnapshot {
  return snapshotOfRuns(feed, applyTripUpdates(feed, lookup, updates, now));
}

export function snapshotOfRuns(feed: Feed, { runs, unknown }: LiveRuns): RealtimeSnapshot {
  const byKey = new Map(runs.map((run) => [runKey(run), run]));
  const byStop = lazy(() => {
    const calls = new Map<number, { run: LiveRun; position: number }[]>();
    for (const run of runs) {
      run.nodes.forEach((node, position) => {
        addTo(calls, feed.timetable.nodeStop[node]!, { run, position });
      });
    }
    return calls;
  });
  return {
    runs,
    unknown,
    overlay: lazy(() => overlayOf(runs)),
    run: (run) => byKey.get(runKey(run)),
    callsAt: (stop) => byStop().get(stop) ?? [],
  };
}
