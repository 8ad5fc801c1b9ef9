import { lazyFor } from "../../lib/lazy.ts";
import type { Run } from "../../timetable/router/request.ts";
import type { Timetable } from "../../timetable/router/timetable.ts";
import type { View } from "../feed-index.ts";
import { type LinkedRun, linkedRuns, MOST_PARTS, onwardRuns } from "../linked-runs.ts";
import { liveRunOf } from "../live/running.ts";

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
