import { nth } from "../../lib/nth.ts";
import { changeByRuleOfThumb } from "../../model/change-time.ts";
import type { Ride } from "../../model/journey.ts";
import { SECOND } from "../../model/time.ts";
import type { Arriving, Departing } from "../../model/trip.ts";
import { isSameRun } from "../../model/trip.ts";
import { durationOf } from "../../model/walk.ts";
import type { Assessment } from "./assess.ts";
import type { Exit } from "./exits.ts";
import type { TrackedJourney, TrackedLeg } from "./tracked-journey.ts";
import { asPlanned } from "./tracked-journey.ts";

/** The planned journey from the traveller's ride up to an exit, and on from there by another way. */
export function detour(
  { tracked, whereabouts }: Assessment,
  exit: Exit | undefined,
  onward: TrackedJourney,
): TrackedJourney {
  const later = onward.legs.map((leg) => withReport(leg, tracked));
  if (!exit) return { ...onward, legs: later };
  const before = tracked.legs.slice(whereabouts.leg, exit.leg);
  const left = nth(tracked.legs, exit.leg);
  const [first, ...others] = later;
  const further = first && isSameRun(first.ride, left.ride) ? callOf(first.ride, left, exit.call) : -1;
  const legs =
    further < 0
      ? [between(left, left.board, exit.call), ...changedOnto(later, left)]
      : [between(left, left.board, further), ...others];
  return { ...onward, legs: [...before, ...legs] };
}

/** No planner has made this change, so the time between the two rides says nothing of what it takes. */
function changedOnto([first, ...others]: TrackedLeg[], left: TrackedLeg): TrackedLeg[] {
  if (!first) return [];
  const changeTime = changeByRuleOfThumb(left.ride, first.ride, durationOf(first.walks) / SECOND);
  return [{ ...first, ride: { ...first.ride, changeTime } }, ...others];
}

const callOf = ({ to }: Ride, { calls }: TrackedLeg, after: number): number =>
  calls.findIndex(
    ({ stop, arrival }, at) => at > after && stop.id === to.stop.id && arrival?.planned === to.arrival.planned,
  );

/** The source knows nothing of a reported delay, so it may offer the late vehicle as if it were on time. */
function withReport(leg: TrackedLeg, { legs }: TrackedJourney): TrackedLeg {
  const reported = legs.find(({ ride }) => isSameRun(ride, leg.ride))?.reported;
  return reported === undefined ? leg : { ...asPlanned(leg), reported };
}

/** Without what the traveller has already done. */
export function stillAhead(tracked: TrackedJourney, { whereabouts: { state, call } }: Assessment): TrackedJourney {
  const [current, ...others] = tracked.legs;
  if (!current || state === "waiting") return tracked;
  const isBoardable = (at: number) => at === current.board || (at > current.board && !nth(current.calls, at).cancelled);
  const board = current.calls.findLastIndex((_, at) => at <= (state === "at" ? call : call - 1) && isBoardable(at));
  const legs =
    call >= current.alight && state === "at"
      ? others
      : [{ ...between(current, board, current.alight), walks: [] }, ...others];
  return { ...tracked, legs: legs.map((leg, index) => (index > 0 ? leg : boarded(leg))) };
}

const boarded = (leg: TrackedLeg): TrackedLeg => ({ ...leg, ride: { ...leg.ride, stayAboard: undefined } });

function between(leg: TrackedLeg, board: number, alight: number): TrackedLeg {
  const { ride, calls } = leg;
  const { from, to } = ride;
  // Access was known for the planned stops only.
  const wheelchair = alight !== leg.alight && ride.wheelchair === "yes" ? "unknown" : ride.wheelchair;
  const ends = {
    from: board === leg.board ? from : (calls[board] as Departing),
    to: alight === leg.alight ? to : ({ arrival: nth(calls, alight).departure, ...calls[alight] } as Arriving),
  };
  return { ...leg, board, alight, ride: { ...ride, ...ends, wheelchair, stops: calls.slice(board + 1, alight) } };
}
