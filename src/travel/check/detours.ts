import { nth } from "../../lib/nth.ts";
import { changeByRuleOfThumb } from "../../model/change-time.ts";
import { timeOf } from "../../model/connection.ts";
import { durationOf, type Ride } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import { isAt, mainCall, metresApart } from "../../model/stations.ts";
import { cannotBoard, isCancelledAt } from "../../model/status.ts";
import { type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { type Arriving, type Call, type Departing, isSameRun } from "../../model/trip.ts";
import { type Assessment, firstCancelled } from "./assess.ts";
import { asPlanned, type TrackedJourney, type TrackedLeg } from "./tracked-journey.ts";

/** A call at which the traveller could leave the planned journey. */
export interface Exit {
  leg: number;
  call: number;
  /** At a change: without trying for the next ride, so that what leaves before it counts too. */
  isByChoice?: boolean;
}

/** The last leg that can be ridden before the trouble; -1 if not even the first. */
function lastSafeLeg({ tracked: { legs }, whereabouts, changes, verdict, isLeftBehind }: Assessment): number {
  if (isLeftBehind) return -1;
  const cancelled = firstCancelled(legs, whereabouts);
  const isAboard = cancelled === whereabouts.leg && whereabouts.state !== "waiting";
  const beforeCancelled =
    cancelled === undefined || isAboard || !cannotBoard(nth(legs, cancelled).ride) ? cancelled : cancelled - 1;
  const atRisk = changes.find(({ status }) => status === (verdict === "tight" ? "tight" : "missed"));
  return Math.min(beforeCancelled ?? Infinity, atRisk?.after ?? Infinity, legs.length - 1);
}

/** Where the traveller can still get off, the most promising first: only a few can be searched from. */
export function exitsOf(assessment: Assessment, destination: Place, now: Instant): Exit[] {
  const { legs } = assessment.tracked;
  const last = lastSafeLeg(assessment);
  const { leg: current } = assessment.whereabouts;
  if (last < current) return [];
  const callAt = ({ leg, call }: Exit): Call => nth(nth(legs, leg).calls, call);
  const doors = openExits(assessment, last, now);
  const inCity = doors.map(callAt).filter(({ stop }) => destination.stations && isAt(stop, destination));
  const main = mainCall(inCity, destination);
  const open = doors.filter((exit) => callAt(exit) === main || !inCity.includes(callAt(exit)));
  const { alight } = nth(legs, last);
  const earlier = open.filter(({ call }) => call < alight);
  const onward = open.filter(({ call }) => call > alight);

  const laterCalls = legs.slice(last + 1).flatMap(({ calls, alight }) => calls.slice(0, alight + 1));
  const meetsLaterRide = (exit: Exit) => laterCalls.some(({ stop }) => isAt(stop, callAt(exit).stop));
  const metresToGo = (exit: Exit) => metresApart(callAt(exit).stop, destination) ?? Number.MAX_VALUE;
  const ranked = [
    open.find(({ call }) => call === alight) ?? earlier.at(-1),
    ...open.filter((exit) => isAt(callAt(exit).stop, destination)),
    onward.toSorted((a, b) => metresToGo(a) - metresToGo(b))[0],
    earlier.findLast(meetsLaterRide),
    onward.find(meetsLaterRide),
    ...(current < last
      ? openExits(assessment, current, now).filter(({ call }) => call === nth(legs, current).alight)
      : []),
    earlier[0],
    onward[0],
    ...earlier.toReversed(),
    ...onward,
  ];
  return [...new Set(ranked)].filter((exit) => exit !== undefined);
}

/** Where the traveller could still leave a journey whose last ride is late, for a quicker one. */
export function exitsToOvertake(assessment: Assessment, destination: Place, now: Instant): Exit[] {
  const {
    tracked: { legs },
    whereabouts,
  } = assessment;
  const change = legs.findLastIndex(({ ride }) => !ride.stayAboard) - 1;
  if (change >= whereabouts.leg) return [{ leg: change, call: nth(legs, change).alight, isByChoice: true }];
  return whereabouts.state === "waiting" ? [] : exitsOf(assessment, destination, now);
}

function openExits({ tracked, whereabouts }: Assessment, leg: number, now: Instant): Exit[] {
  const { calls, board, alight, ride } = nth(tracked.legs, leg);
  const isCurrent = leg === whereabouts.leg && whereabouts.state !== "waiting";
  const first = isCurrent ? whereabouts.call : board + 1;
  const isHere = (call: number) => isCurrent && whereabouts.state === "at" && call === first;
  const isOpen = (call: Call) => call.arrival && !call.noAlighting && !isCancelledAt(ride, call);
  // Whoever got off as planned can stay aboard only while the vehicle stands there.
  const leaves = nth(calls, alight).departure;
  const hasLeft = isHere(alight) && leaves !== undefined && timeOf(nth(tracked.legs, leg), leaves) + MINUTE <= now;
  return calls.flatMap((halt, call) =>
    isHere(call) || (call >= first && !hasLeft && isOpen(halt)) ? [{ leg, call }] : [],
  );
}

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
export function stillAhead(
  tracked: TrackedJourney,
  { whereabouts: { state, call }, isAtFirstStop }: Assessment,
): TrackedJourney {
  const [current, ...others] = tracked.legs;
  if (!current) return tracked;
  if (state === "waiting")
    return isAtFirstStop ? { ...tracked, legs: [{ ...current, walks: [] }, ...others] } : tracked;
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
