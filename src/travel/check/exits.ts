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
  stage: number;
  call: number;
}

/** The last stage that can be ridden before the trouble; -1 if not even the first. */
function lastSafeStage({ course: { stages }, whereabouts, changes, verdict }: Assessment): number {
  const cancelled = firstCancelled(stages, whereabouts);
  const isAboard = cancelled === whereabouts.stage && whereabouts.state !== "waiting";
  const beforeCancelled =
    cancelled === undefined || isAboard || !cannotBoard(nth(stages, cancelled).ride) ? cancelled : cancelled - 1;
  const atRisk = changes.find(({ status }) => status === (verdict === "tight" ? "tight" : "missed"));
  return Math.min(beforeCancelled ?? Infinity, atRisk?.after ?? Infinity, stages.length - 1);
}

/** Where the traveller can still get off, the most promising first: only a few can be searched from. */
export function exitsOf(assessment: Assessment, destination: Place, now: Instant): Exit[] {
  const { stages } = assessment.course;
  const last = lastSafeStage(assessment);
  const { stage: current } = assessment.whereabouts;
  if (last < current) return [];
  const callAt = ({ stage, call }: Exit): Call => nth(nth(stages, stage).calls, call);
  const open = openExits(assessment, last, now);
  const { alight } = nth(stages, last);
  const earlier = open.filter(({ call }) => call < alight);
  const onward = open.filter(({ call }) => call > alight);

  const laterCalls = stages.slice(last + 1).flatMap(({ calls, alight }) => calls.slice(0, alight + 1));
  const meetsLaterRide = (exit: Exit) => laterCalls.some(({ stop }) => isAt(stop, callAt(exit).stop));
  const metresToGo = (exit: Exit) => metresApart(callAt(exit).stop, destination) ?? Number.MAX_VALUE;
  const ranked = [
    open.find(({ call }) => call === alight) ?? earlier.at(-1),
    ...open.filter((exit) => isAt(callAt(exit).stop, destination)),
    onward.toSorted((a, b) => metresToGo(a) - metresToGo(b))[0],
    earlier.findLast(meetsLaterRide),
    onward.find(meetsLaterRide),
    ...(current < last
      ? openExits(assessment, current, now).filter(({ call }) => call === nth(stages, current).alight)
      : []),
    earlier[0],
    onward[0],
    ...earlier.toReversed(),
    ...onward,
  ];
  return [...new Set(ranked)].filter((exit) => exit !== undefined);
}

function openExits({ course, whereabouts }: Assessment, stage: number, now: Instant): Exit[] {
  const { calls, board, alight, ride } = nth(course.stages, stage);
  const isCurrent = stage === whereabouts.stage && whereabouts.state !== "waiting";
  const first = isCurrent ? whereabouts.call : board + 1;
  const isHere = (call: number) => isCurrent && whereabouts.state === "at" && call === first;
  const isOpen = (call: Call) => call.arrival && !call.noAlighting && !isCancelledAt(ride, call);
  // Whoever got off as planned can stay aboard only while the vehicle stands there.
  const leaves = nth(calls, alight).departure;
  const hasLeft = isHere(alight) && leaves !== undefined && timeOf(nth(course.stages, stage), leaves) + MINUTE <= now;
  return calls.flatMap((halt, call) =>
    isHere(call) || (call >= first && !hasLeft && isOpen(halt)) ? [{ stage, call }] : [],
  );
}
