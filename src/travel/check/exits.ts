import { nth } from "../../lib/nth.ts";
import { timeOf } from "../../model/connection.ts";
import type { Place } from "../../model/place.ts";
import { isAt, metresApart } from "../../model/stations.ts";
import { cannotBoard, isCancelledAt } from "../../model/status.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import type { Call } from "../../model/trip.ts";
import { type Assessment, firstCancelled } from "./assess.ts";

/** A call at which the traveller could leave the planned journey. */
export interface Exit {
  leg: number;
  call: number;
}

/** The last leg that can be ridden before the trouble; -1 if not even the first. */
function lastSafeLeg({ tracked: { legs }, whereabouts, changes, verdict }: Assessment): number {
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
  const open = openExits(assessment, last, now);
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
