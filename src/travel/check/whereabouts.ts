import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import type { Connection } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import { nameMatcher } from "../../model/names.ts";
import type { Place } from "../../model/place.ts";
import { callsAt, isAt } from "../../model/stations.ts";
import { cannotAlight, cannotBoard } from "../../model/status.ts";
import type { Instant } from "../../model/time.ts";
import type { Call } from "../../model/trip.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import { endOf, reachedAt, type Stage, startOf } from "./course.ts";
import type { Inquiry } from "./inquiry.ts";

/** Where the traveller is: before the first ride, on the way to a call of a stage, at that call, or at the end. */
export interface Whereabouts {
  state: "waiting" | "approaching" | "at" | "arrived";
  stage: number;
  call: number;
}

const arrivedAfter = (stages: Stage[]): Whereabouts => ({
  state: "arrived",
  stage: stages.length - 1,
  call: nth(stages, -1).alight,
});

const waitingFor = (stages: Stage[]): Whereabouts => ({ state: "waiting", stage: 0, call: nth(stages, 0).board });

/** Follows the journey up to now, but never across something that could not be done. */
export function byClock(stages: Stage[], changes: Connection[], now: Instant): Whereabouts {
  if (cannotBoard(nth(stages, 0).ride) || now < startOf(nth(stages, 0))) return waitingFor(stages);
  for (const [index, stage] of stages.entries()) {
    const { calls, board, alight } = stage;
    const next = stages[index + 1];
    const isStranded = cannotAlight(stage.ride, next?.ride);
    if (now < endOf(stage) || isStranded) {
      const ahead = calls.findIndex((call, at) => at > board && !call.cancelled && reachedAt(stage, call) > now);
      if (ahead >= 0) return { state: "approaching", stage: index, call: Math.min(ahead, alight) };
      const last = calls.findLastIndex((call, at) => at <= alight && !call.cancelled);
      return { state: "at", stage: index, call: Math.max(board, last) };
    }
    const isMissed = changes.some(({ after, status }) => after === index && status === "missed");
    if (next && (isMissed || cannotBoard(next.ride) || now < startOf(next)))
      return { state: "at", stage: index, call: alight };
  }
  return arrivedAfter(stages);
}

/** By the stop that the traveller names. At a change, they have not yet made it. */
export async function byStop(text: string, stages: Stage[], to: Place, inquiry: Inquiry): Promise<Whereabouts> {
  const { ports, context } = inquiry;
  const ridden = stages.flatMap(({ calls, board, alight }) => calls.slice(board, alight + 1));
  const isNamed = nameMatcher(text);
  // "Hauptbahnhof" is plain enough among the stops of one journey.
  let found = ridden.filter(({ stop }) => isNamed(stop.name));
  if (found.length === 0 || found.some(({ stop }) => !isAt(stop, nth(found, 0).stop))) {
    const place = await resolvePlace(text, ports, context, nth(ridden, 0).stop.position);
    const served = callsAt(
      stages.flatMap(({ calls }) => calls),
      place,
    );
    const onTheWay = served.filter((call) => ridden.includes(call));
    found = onTheWay.length > 0 ? onTheWay : served;
    if (onTheWay.length === 0 && isAt(place, to)) return arrivedAfter(stages);
  }
  const now = ports.clock();
  const [nearest] = found
    .flatMap((call) => positionsOf(call, stages))
    .sort((a, b) => Math.abs(a.time - now) - Math.abs(b.time - now));
  if (nearest) return nearest.whereabouts;
  throw new PerronError(
    "INVALID_INPUT",
    `\`at_stop\` ${quoted(text, 60)} is not on this journey. Give one of its stops, or call plan_journey from there.`,
  );
}

function positionsOf(call: Call, stages: Stage[]): { whereabouts: Whereabouts; time: Instant }[] {
  return stages.flatMap((stage, index) => {
    const at = stage.calls.indexOf(call);
    if (at < 0 || (at < stage.board && index > 0)) return [];
    return [{ whereabouts: whereaboutsAt(stages, index, at), time: reachedAt(stage, call) }];
  });
}

function whereaboutsAt(stages: Stage[], stage: number, call: number): Whereabouts {
  const { board, alight } = nth(stages, stage);
  if (call <= board) {
    return stage === 0 ? waitingFor(stages) : { state: "at", stage: stage - 1, call: nth(stages, stage - 1).alight };
  }
  return stage === stages.length - 1 && call === alight ? arrivedAfter(stages) : { state: "at", stage, call };
}
