import { nth } from "../../lib/nth.ts";
import { changeByRuleOfThumb } from "../../model/change-time.ts";
import type { Ride } from "../../model/journey.ts";
import { SECOND } from "../../model/time.ts";
import type { Arriving, Departing } from "../../model/trip.ts";
import { isSameRun } from "../../model/trip.ts";
import { durationOf } from "../../model/walk.ts";
import type { Assessment } from "./assess.ts";
import type { Course, Stage } from "./course.ts";
import { asPlanned } from "./course.ts";
import type { Exit } from "./exits.ts";

/** The planned journey from the traveller's ride up to an exit, and on from there by another way. */
export function detour({ course, whereabouts }: Assessment, exit: Exit | undefined, onward: Course): Course {
  const later = onward.stages.map((stage) => withReport(stage, course));
  if (!exit) return { ...onward, stages: later };
  const before = course.stages.slice(whereabouts.stage, exit.stage);
  const left = nth(course.stages, exit.stage);
  const [first, ...others] = later;
  const further = first && isSameRun(first.ride, left.ride) ? callOf(first.ride, left, exit.call) : -1;
  const stages =
    further < 0
      ? [between(left, left.board, exit.call), ...changedOnto(later, left)]
      : [between(left, left.board, further), ...others];
  return { ...onward, stages: [...before, ...stages] };
}

/** No planner has made this change, so the time between the two rides says nothing of what it takes. */
function changedOnto([first, ...others]: Stage[], left: Stage): Stage[] {
  if (!first) return [];
  const changeTime = changeByRuleOfThumb(left.ride, first.ride, durationOf(first.walks) / SECOND);
  return [{ ...first, ride: { ...first.ride, changeTime } }, ...others];
}

const callOf = ({ to }: Ride, { calls }: Stage, after: number): number =>
  calls.findIndex(
    ({ stop, arrival }, at) => at > after && stop.id === to.stop.id && arrival?.planned === to.arrival.planned,
  );

/** The source knows nothing of a reported delay, so it may offer the late vehicle as if it were on time. */
function withReport(stage: Stage, { stages }: Course): Stage {
  const reported = stages.find(({ ride }) => isSameRun(ride, stage.ride))?.reported;
  return reported === undefined ? stage : { ...asPlanned(stage), reported };
}

/** Without what the traveller has already done. */
export function stillAhead(course: Course, { whereabouts: { state, call } }: Assessment): Course {
  const [current, ...others] = course.stages;
  if (!current || state === "waiting") return course;
  const isBoardable = (at: number) => at === current.board || (at > current.board && !nth(current.calls, at).cancelled);
  const board = current.calls.findLastIndex((_, at) => at <= (state === "at" ? call : call - 1) && isBoardable(at));
  const stages =
    call >= current.alight && state === "at"
      ? others
      : [{ ...between(current, board, current.alight), walks: [] }, ...others];
  return { ...course, stages: stages.map((stage, index) => (index > 0 ? stage : boarded(stage))) };
}

const boarded = (stage: Stage): Stage => ({ ...stage, ride: { ...stage.ride, stayAboard: undefined } });

function between(stage: Stage, board: number, alight: number): Stage {
  const { ride, calls } = stage;
  const { from, to } = ride;
  // Access was known for the planned stops only.
  const wheelchair = alight !== stage.alight && ride.wheelchair === "yes" ? "unknown" : ride.wheelchair;
  const ends = {
    from: board === stage.board ? from : (calls[board] as Departing),
    to: alight === stage.alight ? to : ({ arrival: nth(calls, alight).departure, ...calls[alight] } as Arriving),
  };
  return { ...stage, board, alight, ride: { ...ride, ...ends, wheelchair, stops: calls.slice(board + 1, alight) } };
}
