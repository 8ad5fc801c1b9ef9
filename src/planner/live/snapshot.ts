import { latestRuns } from "../../formats/gtfs-realtime/trip-updates.ts";
import { lazy } from "../../lib/lazy.ts";
import type { Feed } from "../../timetable/feed.ts";
import { type LiveRun, type LiveRuns, overlayOf, runKey } from "../../timetable/live-run.ts";
import { groupBy, membersOf, ownersOf } from "../../timetable/router/lists.ts";
import type { Overlay } from "../../timetable/router/overlay.ts";
import type { Run } from "../../timetable/router/request.ts";
import type { Reading } from "./reading.ts";

/** How one feed's vehicles are running, by one set of trip updates. It never changes. */
export interface RealtimeSnapshot extends LiveRuns {
  overlay(): Overlay;
  run(run: Pick<Run, "slot" | "day">): LiveRun | undefined;
  callsAt(stop: number): readonly { run: LiveRun; position: number }[];
}

export function snapshotOf(feed: Feed, readings: readonly Reading[]): RealtimeSnapshot {
  const runs = latestRuns(readings.flatMap((reading) => reading.runs));
  const unknown = readings.reduce((sum, reading) => sum + reading.unknown, 0);
  const [only, ...others] = readings.filter((reading) => reading.runs.length > 0);
  return snapshotOfRuns(feed, { runs, unknown }, others.length === 0 ? only?.overlay : undefined);
}

export function snapshotOfRuns(feed: Feed, { runs, unknown }: LiveRuns, overlay?: Overlay): RealtimeSnapshot {
  const byKey = new Map(runs.map((run) => [runKey(run), run]));
  const byStop = lazy(() => callsByStop(feed, runs));
  return {
    runs,
    unknown,
    overlay: lazy(() => overlay ?? overlayOf(runs)),
    run: (run) => byKey.get(runKey(run)),
    callsAt: (stop) => byStop()(stop),
  };
}

/** In flat arrays, since a country's live data has millions of calls and a board reads few of them. */
function callsByStop({ timetable }: Feed, runs: readonly LiveRun[]): RealtimeSnapshot["callsAt"] {
  const firstCall = new Int32Array(runs.length + 1);
  for (const [index, { nodes }] of runs.entries()) firstCall[index + 1] = firstCall[index]! + nodes.length;
  const stops = new Int32Array(firstCall[runs.length]!);
  let call = 0;
  for (const { nodes } of runs) for (const node of nodes) stops[call++] = timetable.nodeStop[node]!;
  const [groups, runOf] = [groupBy(stops, timetable.stopLat.length), ownersOf(firstCall)];
  return (stop) =>
    Array.from(membersOf(groups, stop), (call) => ({
      run: runs[runOf[call]!]!,
      position: call - firstCall[runOf[call]!]!,
    }));
}
