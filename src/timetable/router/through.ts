import { IntList, ownersOf } from "./lists.ts";
import type { Network } from "./network.ts";
import type { RaptorRoutes } from "./raptor-routes.ts";
import { dayStartSeconds } from "./service-days.ts";
import { durationOf, LONGEST_STAND_SECONDS, SKIPPED, type Timetable } from "./timetable.ts";

interface PlannedRun {
  run: number;
  start: number;
  end: number;
}

/** The pairs of runs between which a traveller may stay aboard. */
export function throughRuns(network: Network, routes: RaptorRoutes): { from: Int32Array; to: Int32Array } {
  const [from, to] = [new IntList(), new IntList()];
  const { routeCallStart, callFlags, runTime, runProfile, times } = routes;
  const runRoute = ownersOf(routes.routeRunStart);

  /** Live data can part them: one ends early, or the first arrives after the second is thought to leave. */
  function stillMeet(first: number, second: number): boolean {
    const [firstCall, end] = [routeCallStart[runRoute[first]!]!, routeCallStart[runRoute[first]! + 1]!];
    if ((callFlags[end - 1]! | callFlags[routeCallStart[runRoute[second]!]!]!) & SKIPPED) return false;
    return runTime[first]! + times[runProfile[first]! + 2 * (end - firstCall) - 2]! <= runTime[second]!;
  }

  network.timetables.forEach((timetable, feed) => {
    const runsOf = runsOfLinkedTrips(timetable, feed, routes);
    timetable.throughFrom.forEach((trip, link) => {
      const onward = runsOf.get(timetable.throughTo[link]!) ?? [];
      let index = 0;
      for (const { run, end } of runsOf.get(trip) ?? []) {
        while (index < onward.length && onward[index]!.start < end) index++;
        const next = onward[index];
        if (!next || next.start - end > LONGEST_STAND_SECONDS || !stillMeet(run, next.run)) continue;
        from.push(run);
        to.push(next.run);
      }
    });
  });
  return { from: from.toArray(), to: to.toArray() };
}

/** By trip, in order of planned time. */
function runsOfLinkedTrips(timetable: Timetable, feed: number, routes: RaptorRoutes): Map<number, PlannedRun[]> {
  const runsOf = new Map<number, PlannedRun[]>();
  if (timetable.throughFrom.length === 0) return runsOf;
  const linked = new Uint8Array(timetable.tripPattern.length);
  for (const trips of [timetable.throughFrom, timetable.throughTo]) for (const trip of trips) linked[trip] = 1;
  const dayStarts = new Map<number, number>();

  routes.runSlot.forEach((slot, run) => {
    if (routes.runFeed[run] !== feed || slot < 0) return;
    const trip = timetable.slotTrip[slot]!;
    if (!linked[trip]) return;
    const day = routes.runDay[run]!;
    if (!dayStarts.has(day)) dayStarts.set(day, dayStartSeconds(day, timetable.zone));
    const start = dayStarts.get(day)! + timetable.slotTime[slot]!;
    if (!runsOf.has(trip)) runsOf.set(trip, []);
    runsOf.get(trip)!.push({ run, start, end: start + durationOf(timetable, slot) });
  });
  for (const runs of runsOf.values()) runs.sort((a, b) => a.start - b.start);
  return runsOf;
}
