import { nth } from "../../lib/nth.ts";
import { type Connection, isPossible, judgeConnections } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import { transfersOf } from "../../model/journey.ts";
import { type Place, stationOf } from "../../model/place.ts";
import { isAt } from "../../model/stations.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { isSameRun } from "../../model/trip.ts";
import { durationOf } from "../../model/walk.ts";
import { judgedPlan } from "../plan/judged-plan.ts";
import type { PlanRequest } from "../plan/plan-request.ts";
import { withVia } from "../plan/via.ts";
import { handOver } from "../sources/hand-over.ts";
import type { Assessment } from "./assess.ts";
import { withChangeTimes } from "./change-time.ts";
import { type Course, courseOf, finishOf, journeyOf, reachedAt, startOf } from "./course.ts";
import { detour, stillAhead } from "./detour.ts";
import type { Exit } from "./exits.ts";
import { askAbout, type Inquiry } from "./inquiry.ts";
import { viaStillWanted } from "./via-ahead.ts";

/** More than are shown, since the first few may leave before the traveller can reach them. */
const JOURNEYS_ASKED = 6;

/** A way to the destination that the traveller can still take. */
export interface Way {
  course: Course;
  changes: Connection[];
  arrival: Instant;
  transfers: number;
}

export interface Replanning {
  assessment: Assessment;
  request: PlanRequest;
  inquiry: Inquiry;
}

/** The rest of the way from an exit that is at the destination, for which nothing need be searched. */
export function lastStepsFrom(
  { stage, call }: Exit,
  { assessment: { course }, request }: Replanning,
): Course | undefined {
  const { stop } = nth(nth(course.stages, stage).calls, call);
  if (isAt(stop, request.to)) return { stages: [], lastWalks: [] };
  return isAt(stop, nth(course.stages, -1).ride.to.stop) ? { stages: [], lastWalks: course.lastWalks } : undefined;
}

/** The ways on from an exit, or without one from the journey's start. Costs at most one search: undefined if it fails. */
export async function waysFrom(exit: Exit | undefined, replanning: Replanning): Promise<Way[] | undefined> {
  const lastSteps = exit && lastStepsFrom(exit, replanning);
  const onward = lastSteps ? [lastSteps] : await search(exit, replanning);
  if (!onward) return undefined;
  const ways = await Promise.all(onward.map((course) => wayBy(exit, course, replanning)));
  return ways.filter((way) => way !== undefined);
}

async function search(
  exit: Exit | undefined,
  { assessment, request, inquiry }: Replanning,
): Promise<Course[] | undefined> {
  const { course, changes } = assessment;
  const { filters } = request;
  const stage = nth(course.stages, exit?.stage ?? 0);
  const call = exit && nth(stage.calls, exit.call);
  const change = changes.find(({ after }) => after === exit?.stage && exit.call === stage.alight);
  const forgone = change && change.status !== "cancelled" ? course.stages[change.after + 1] : undefined;
  const ready = call
    ? reachedAt(stage, call) + (filters.minTransferMinutes ?? 0) * MINUTE
    : stage.ride.from.departure.planned - durationOf(stage.walks);
  const time = Math.max(inquiry.ports.clock(), ready, forgone ? startOf(forgone) : ready);

  const answer = await askAbout(stage.ride, inquiry, async (plain, context) => {
    const source = withVia(plain);
    const via = await viaStillWanted(request.via, { course, exit }, source, context, inquiry);
    const station = async (stop: Place) => (await source.place(stationOf(stop), context)) ?? stop;
    const from = call ? await station(call.stop) : await handOver(request.from, source, context);
    const to = await handOver(request.to, source, context);
    return judgedPlan(source, { ...filters, from, to, via, time, arriveBy: false, count: JOURNEYS_ASKED }, context);
  });
  if (answer instanceof PerronError) {
    inquiry.notes.push(`A search for other ways failed (${answer.code}), so there may be better ones.`);
    return undefined;
  }
  inquiry.answers.push(answer);
  const isForgone = ({ stages: [first] }: Course) => first && forgone && isSameRun(first.ride, forgone.ride);
  return answer.value.journeys
    .filter(isPossible)
    .map(courseOf)
    .filter((found) => !isForgone(found));
}

async function wayBy(exit: Exit | undefined, onward: Course, replanning: Replanning): Promise<Way | undefined> {
  const { assessment, request, inquiry } = replanning;
  const whole = await withChangeTimes(detour(assessment, exit, onward), inquiry);
  const all = judgeConnections(whole.stages, request.filters);
  if (!all.every(({ hasTime }) => hasTime)) return;
  const course = exit ? stillAhead(whole, assessment) : whole;
  // Whoever stands at the change has left its first ride behind, and the change is still to make.
  const behind = whole.stages.length - course.stages.length;
  const changes = all.map((change) => ({ ...change, after: change.after - behind }));
  if (course.stages.length + course.lastWalks.length === 0) return;
  const transfers = transfersOf(journeyOf(course));
  return transfers > request.filters.maxTransfers
    ? undefined
    : { course, changes, transfers, arrival: finishOf(course) };
}
