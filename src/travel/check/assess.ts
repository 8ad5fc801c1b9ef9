import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import type { Connection } from "../../model/connection.ts";
import { judgeConnections } from "../../model/connection.ts";
import { cannotAlight, cannotBoard } from "../../model/status.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { delayMinutes } from "../../model/trip.ts";
import type { JourneyFilters } from "../../ports/source.ts";
import type { PlanRequest } from "../plan/plan-request.ts";
import type { Course, Stage } from "./course.ts";
import { startOf } from "./course.ts";
import type { Inquiry } from "./inquiry.ts";
import type { Basis, CheckQuestion, JourneyVerdict } from "./question.ts";
import { impliedDelay, stageByClock, withDelay } from "./reported-delay.ts";
import { byClock, byStop, type Whereabouts } from "./whereabouts.ts";

export interface Assessment {
  verdict: JourneyVerdict;
  basis: Basis;
  /** With the reported delay applied. */
  course: Course;
  whereabouts: Whereabouts;
  /** Those still ahead. */
  changes: Connection[];
  delayMinutes?: number;
}

type Report = Pick<CheckQuestion, "atStop" | "delayMinutes">;

/** Judges a course that is up to date, by what the traveller reports and the clock. */
export async function assess(
  fresh: Course,
  { to, filters }: PlanRequest,
  report: Report,
  inquiry: Inquiry,
): Promise<Assessment> {
  const now = inquiry.ports.clock();
  const stated = report.atStop === undefined ? undefined : await byStop(report.atStop, fresh.stages, to, inquiry);
  const minutes = report.delayMinutes ?? (stated && impliedDelay(fresh.stages, stated, now));
  if (minutes !== report.delayMinutes) {
    inquiry.notes.push(
      `By \`at_stop\` and the clock the ride is at least ${minutes} min late. Give \`delay_minutes\`.`,
    );
  }
  const stages =
    minutes === undefined
      ? fresh.stages
      : withDelay(fresh.stages, stated?.stage ?? stageByClock(fresh.stages, minutes, now), minutes, inquiry);

  const all = judgeConnections(stages, filters);
  const whereabouts = stated ?? byClock(stages, all, now);
  const forgone = stated && all.find((change) => isForgone(change, stages, stated, now));
  const changes = all
    .filter(({ after }) => after >= whereabouts.stage)
    .map((change): Connection => (change === forgone ? { ...change, status: "missed" } : change));
  inquiry.notes.push(...changeNotes(changes, filters));
  if (forgone) inquiry.notes.push(`By \`at_stop\` and the clock, the change at ${quoted(forgone.stop.name)} is past.`);

  const current = nth(stages, whereabouts.stage);
  const { from, to: end } = current.ride;
  return {
    verdict: verdictOf(stages, whereabouts, changes, stated !== undefined),
    basis: minutes !== undefined || forgone ? "reported" : basisOf(stages.slice(whereabouts.stage)),
    course: { ...fresh, stages },
    whereabouts,
    changes,
    delayMinutes:
      current.reported ??
      delayMinutes(end.arrival) ??
      (whereabouts.state === "waiting" ? delayMinutes(from.departure) : undefined),
  };
}

/** The traveller has ridden past the change, or still stands there after the next ride has left. */
function isForgone(
  { after, status }: Connection,
  stages: Stage[],
  { stage, call }: Whereabouts,
  now: Instant,
): boolean {
  if (after !== stage || status === "cancelled" || status === "missed") return false;
  const { alight } = nth(stages, stage);
  return call > alight || (call === alight && now >= startOf(nth(stages, stage + 1)) + MINUTE);
}

/** The first stage, from where the traveller is, that cannot be boarded or left as planned. */
export function firstCancelled(stages: Stage[], { state, stage: current }: Whereabouts): number | undefined {
  const found = stages.findIndex((stage, index) => {
    const isBoarded = index === current && state !== "waiting";
    return (
      index >= current && ((!isBoarded && cannotBoard(stage.ride)) || cannotAlight(stage.ride, stages[index + 1]?.ride))
    );
  });
  return found < 0 ? undefined : found;
}

function verdictOf(
  stages: Stage[],
  whereabouts: Whereabouts,
  changes: Connection[],
  isStated: boolean,
): JourneyVerdict {
  const ahead = stages.slice(whereabouts.stage);
  const isLost = ahead.some(({ lost }) => lost);
  const statuses = changes.map(({ status }) => status);
  if (whereabouts.state === "arrived") return isLost && !isStated ? "unknown" : "arrived";
  if (firstCancelled(stages, whereabouts) !== undefined) return "cancelled";
  if (statuses.includes("missed") || whereabouts.call > nth(ahead, 0).alight) return "missed";
  if (isLost) return "unknown";
  if (statuses.includes("tight")) return "tight";
  if (changes.length > 0) return statuses.includes("unknown") ? "unknown" : "ok";
  return ahead.some(isLive) ? "ok" : "unknown";
}

const isLive = ({ ride }: Stage): boolean => (ride.to.arrival.expected ?? ride.from.departure.expected) !== undefined;

const basisOf = (ahead: Stage[]): Basis =>
  ahead.some((stage) => isLive(stage) || cannotBoard(stage.ride) || cannotAlight(stage.ride, undefined))
    ? "live"
    : "timetable";

function changeNotes(changes: Connection[], { wheelchair }: JourneyFilters): string[] {
  const at = (origin: Connection["origin"]) =>
    changes.flatMap((change) => (change.origin === origin ? [quoted(change.stop.name)] : [])).join(", ");
  return [
    at("estimate") && `The time needed to change at ${at("estimate")} is an estimate.`,
    at("forbidden") && `The timetable does not allow the change at ${at("forbidden")}. Ask the operator.`,
    wheelchair && changes.length > 0 && "The time needed for each change includes an allowance for a wheelchair.",
  ].filter((note): note is string => Boolean(note));
}
