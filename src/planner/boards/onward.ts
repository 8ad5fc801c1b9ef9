import { lazyFor } from "../../lib/lazy.ts";
import { groupBy, membersOf } from "../../timetable/router/lists.ts";
import type { Run } from "../../timetable/router/request.ts";
import { LONGEST_STAND_SECONDS, runsOn, slotsOf, type Timetable } from "../../timetable/router/timetable.ts";
import type { View } from "../feed-index.ts";
import { liveRunOf } from "../live/running.ts";
import { plannedTime } from "./planned-events.ts";

/** A run that the vehicle of another is planned to go on as, or to come from, with travellers aboard. */
export interface LinkedRun extends Run {
  /** Where they meet: the position in the earlier run, and in the later. */
  leave: number;
  enter: number;
  inferred: boolean;
}

const linksFrom = lazyFor(({ throughFrom, tripService }: Timetable) => groupBy(throughFrom, tripService.length));
const linksTo = lazyFor(({ throughTo, tripService }: Timetable) => groupBy(throughTo, tripService.length));

/** The trips that a trip's vehicle may continue as, on one day or another. */
export function onwardTrips(timetable: Timetable, trip: number): number[] {
  if (timetable.throughTo.length === 0) return [];
  return Array.from(membersOf(linksFrom(timetable), trip), (link) => timetable.throughTo[link]!);
}

/** By pattern: whether a trip of it is inferred to go on as another, or to be the rest of one. */
const cutPatterns = lazyFor(({ throughFrom, throughTo, throughInferred, tripPattern, patternRoute }: Timetable) => {
  const isCut = new Uint8Array(patternRoute.length);
  throughInferred.forEach((inferred, link) => {
    if (inferred) isCut[tripPattern[throughFrom[link]!]!] = isCut[tripPattern[throughTo[link]!]!] = 1;
  });
  return isCut;
});

export const mayBeCut = (timetable: Timetable, pattern: number): boolean => cutPatterns(timetable)[pattern] === 1;

function isOfCutPattern({ feeds }: View, { feed, slot }: Run): boolean {
  const { timetable } = feeds[feed]!.feed;
  return slot >= 0 && mayBeCut(timetable, timetable.tripPattern[timetable.slotTrip[slot]!]!);
}

export const isInferredToGoOn = (view: View, run: Run, position: number): boolean =>
  isOfCutPattern(view, run) && onwardRuns(view, run).some(({ inferred, leave }) => inferred && leave === position);

export const onwardRuns = (view: View, run: Run): LinkedRun[] => linkedRuns(view, run, 1);
export const inwardRuns = (view: View, run: Run): LinkedRun[] => linkedRuns(view, run, -1);

function linkedRuns(view: View, run: Run, sign: 1 | -1): LinkedRun[] {
  const { timetable } = view.feeds[run.feed]!.feed;
  if (run.slot < 0 || timetable.throughTo.length === 0) return [];
  const { tripService, slotTrip } = timetable;

  const found: LinkedRun[] = [];
  for (const link of membersOf((sign > 0 ? linksFrom : linksTo)(timetable), slotTrip[run.slot]!)) {
    const trip = (sign > 0 ? timetable.throughTo : timetable.throughFrom)[link]!;
    const days = [run.day - sign, run.day, run.day + sign].filter((day) => runsOn(timetable, tripService[trip]!, day));
    if (days.length === 0) continue;
    const [leave, enter] = [timetable.throughLeave[link]!, timetable.throughEnter[link]!];
    const standWith = (other: Run) =>
      plannedTime(view, sign > 0 ? other : run, 2 * enter + 1) - plannedTime(view, sign > 0 ? run : other, 2 * leave);
    const slots = slotsOf(timetable, trip);
    const nearest = days
      .flatMap((day) => slots.map((slot) => ({ feed: run.feed, slot, day })))
      .find((other) => standWith(other) >= 0);
    if (nearest && standWith(nearest) <= LONGEST_STAND_SECONDS)
      found.push({ ...nearest, leave, enter, inferred: timetable.throughInferred[link] === 1 });
  }
  return found;
}

/** More than any train is cut into. It ends a ring of trips. */
export const MOST_PARTS = 8;

/**
 * The last part of a train that its feed has cut, as far as one vehicle goes on and is not cancelled, or with `sign`
 * -1 the first. Undefined if that is this run.
 */
export function furthestPart(view: View, run: Run, sign: 1 | -1): LinkedRun | undefined {
  if (!isOfCutPattern(view, run)) return undefined;
  const { callStart, tripPattern, slotTrip } = view.feeds[run.feed]!.feed.timetable;
  const lastOf = (pattern: number) => callStart[pattern + 1]! - callStart[pattern]! - 1;
  let furthest: LinkedRun | undefined;
  for (let parts = 0; parts < MOST_PARTS; parts++) {
    const own = furthest ?? run;
    const [next, other] = linkedRuns(view, own, sign).filter(({ leave, enter }) =>
      sign > 0 ? leave === lastOf(tripPattern[slotTrip[own.slot]!]!) : enter === 0,
    );
    if (!next?.inferred || other || liveRunOf(view, next)?.cancelled) return furthest;
    furthest = next;
  }
  return undefined;
}
