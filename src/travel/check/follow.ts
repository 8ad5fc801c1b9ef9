import { nth } from "../../lib/nth.ts";
import type { JudgedJourney } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import type { UserContext } from "../../ports/context.ts";
import { provenance, type Reply } from "../../ports/reply.ts";
import { recall } from "../handles.ts";
import type { KeptJourney } from "../plan/plan.ts";
import type { PlanRequest } from "../plan/plan-request.ts";
import type { Ports } from "../ports.ts";
import { assess } from "./assess.ts";
import { type Course, courseOf, journeyOf } from "./course.ts";
import type { Inquiry } from "./inquiry.ts";
import type { CheckReply } from "./question.ts";
import { refresh } from "./refresh.ts";

export interface Standing extends Reply, Pick<CheckReply, "verdict" | "basis" | "delayMinutes"> {
  journey: JudgedJourney;
}

/** How a journey stands now. It searches for nothing and keeps nothing, so it is cheap enough to poll. */
export async function follow(journeyId: string, ports: Ports, context: UserContext): Promise<Standing> {
  const inquiry: Inquiry = { ports, context, answers: [], notes: [] };
  const { course, request } = await recallFresh(journeyId, inquiry);
  const { verdict, basis, delayMinutes, changes } = await assess(course, request, {}, inquiry);
  const journey = { ...journeyOf(course), connections: changes };
  return { ...replyOf(course, inquiry), verdict, basis, delayMinutes, journey };
}

export async function recallFresh(id: string, inquiry: Inquiry): Promise<{ course: Course; request: PlanRequest }> {
  const { journey, request } = await recall<KeptJourney>("journey", id, inquiry.ports);
  const course = courseOf(journey);
  if (course.stages.length > 0) return { course: await refresh(course, inquiry), request };
  throw new PerronError(
    "INVALID_INPUT",
    "That journey is all on foot, so it has nothing to check. Give one with a ride.",
  );
}

export function replyOf({ stages }: Course, { ports, answers, notes }: Inquiry): Reply {
  const sourced = provenance(answers);
  return {
    now: ports.clock(),
    zone: nth(stages, 0).ride.from.stop.zone,
    credits: sourced.credits,
    notes: [...new Set([...notes, ...sourced.notes])],
  };
}
