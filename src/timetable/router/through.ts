import { type Groups, groupBy, IntList, pick } from "./lists.ts";
import { arrivalAt, departureAt, firstCallOf, lastCallOf, type RaptorRoutes } from "./raptor-routes.ts";
import type { RunIndex } from "./run-index.ts";
import { durationOf, LONGEST_STAND_SECONDS, NONE, runsOn, SKIPPED, type Timetable } from "./timetable.ts";

/** Pairs of runs between which a traveller may stay aboard. */
export interface Links {
  from: Int32Array;
  to: Int32Array;
}

/** A feed's links as planned, by the keys of its index. */
export interface PlannedLinks extends Links {
  index: RunIndex;
}

export function plannedLinks(timetable: Timetable, index: RunIndex): PlannedLinks {
  const { throughFrom, throughTo, slotTrip, slotTime, tripService } = timetable;
  const slots = groupBy(slotTrip, tripService.length);

  /** In order of time. */
  function runsOf(trip: number) {
    const runs = [];
    for (const { day, start } of index.days) {
      if (!runsOn(timetable, tripService[trip]!, day)) continue;
      for (let at = slots.start[trip]!; at < slots.start[trip + 1]!; at++) {
        const slot = slots.members[at]!;
        runs.push({ slot, key: index.keyOf(slot, day), start: start + slotTime[slot]! });
      }
    }
    return runs.sort((a, b) => a.start - b.start);
  }

  const [from, to] = [new IntList(), new IntList()];
  throughFrom.forEach((trip, link) => {
    const earlier = runsOf(trip);
    const later = earlier.length > 0 ? runsOf(throughTo[link]!) : [];
    let next = 0;
    for (const { slot, key, start } of earlier) {
      const end = start + durationOf(timetable, slot);
      while (next < later.length && later[next]!.start < end) next++;
      if (next === later.length || later[next]!.start - end > LONGEST_STAND_SECONDS) continue;
      from.push(key);
      to.push(later[next]!.key);
    }
  });
  return { index, from: from.toArray(), to: to.toArray() };
}

/** Between the window's runs, in its direction of time. */
export function linksIn(routes: RaptorRoutes, feeds: readonly PlannedLinks[], isMirrored: boolean): Links {
  const [from, to] = [new IntList(), new IntList()];
  for (const planned of feeds) {
    const { runs } = planned.index;
    const [firsts, seconds] = isMirrored ? [planned.to, planned.from] : [planned.from, planned.to];
    for (let link = 0; link < firsts.length; link++) {
      const first = runs[firsts[link]!]!;
      const second = runs[seconds[link]!]!;
      if (first === NONE || second === NONE || !stillMeet(routes, first, second)) continue;
      from.push(first);
      to.push(second);
    }
  }
  return { from: from.toArray(), to: to.toArray() };
}

/** Live data can part them: one ends early, or the first arrives after the second is thought to leave. */
function stillMeet(routes: RaptorRoutes, first: number, second: number): boolean {
  const end = lastCallOf(routes, first);
  const start = firstCallOf(routes, second);
  if ((routes.callFlags[end]! | routes.callFlags[start]!) & SKIPPED) return false;
  return arrivalAt(routes, first, end) <= departureAt(routes, second, start);
}

/** For each run, the other ends of the links that have it as their own end. */
export function linkedRuns(own: Int32Array, other: Int32Array, runCount: number): Groups {
  if (own.length === 0) return { start: new Int32Array(runCount + 1), members: other };
  const { start, members } = groupBy(own, runCount);
  return { start, members: pick(other, members) };
}
