import { nth } from "../../lib/nth.ts";
import { mayStop } from "../../model/alert.ts";
import { type Connection, judgeConnections } from "../../model/connection.ts";
import { serviceName } from "../../model/line.ts";
import type { Notice } from "../../model/notice.ts";
import { present } from "../../model/notice.ts";
import { cannotAlight, cannotBoard } from "../../model/status.ts";
import { type Instant, isoTime, MINUTE } from "../../model/time.ts";
import { actual, isStatedTime } from "../../model/trip.ts";
import type { JourneyFilters } from "../../ports/source.ts";
import { unsuitable } from "../notes.ts";
import type { PlanRequest } from "../plan/plan-request.ts";
import type { Basis, CheckQuestion, JourneyVerdict } from "./question.ts";
import type { CheckState } from "./state.ts";
import { delayNow, momentsOf, startOf, type TrackedJourney, type TrackedLeg } from "./tracked-journey.ts";
import {
  byClock,
  byStop,
  hasSetOut,
  impliedDelay,
  isInForecast,
  legByClock,
  noFurtherBack,
  type Whereabouts,
  waitingFor,
  withDelay,
} from "./whereabouts.ts";

export interface Assessment {
  verdict: JourneyVerdict;
  basis: Basis;
  /** With the reported delay applied. */
  tracked: TrackedJourney;
  whereabouts: Whereabouts;
  /** The traveller has said where they are. */
  isStated: boolean;
  /** They have yet to board, and are no longer at the journey's origin. */
  isAtFirstStop: boolean;
  /** The first ride has gone without the traveller, or by the timetable should have. */
  isLeftBehind: boolean;
  /** Those still ahead. */
  changes: Connection[];
  delayMinutes?: number;
}

type Report = Pick<CheckQuestion, "atStop" | "delayMinutes">;

/** Judges a journey that is up to date, by what the traveller reports and the clock. */
export async function assess(
  fresh: TrackedJourney,
  { from: origin, to, filters }: PlanRequest,
  report: Report,
  state: CheckState,
): Promise<Assessment> {
  const now = state.ports.clock();
  const stated = report.atStop === undefined ? undefined : await byStop(report.atStop, fresh.legs, to, state);
  const told = report.delayMinutes ?? (stated && impliedDelay(fresh.legs, stated, now));
  if (told !== undefined && report.delayMinutes === undefined) {
    state.notes.push({ code: "delay_implied", minutes: told });
  }
  const delayed = stated?.leg ?? legByClock(fresh.legs, told ?? 0, now);
  const isForeseen = told !== undefined && isInForecast(nth(fresh.legs, delayed), told, now);
  if (isForeseen) state.notes.push({ code: "delay_in_forecast" });
  const minutes = isForeseen ? undefined : told;
  const legs = minutes === undefined ? fresh.legs : withDelay(fresh.legs, delayed, minutes, state);

  const all = judgeConnections(legs, filters);
  const early = leftEarly(legs, stated, now);
  const isLeftBehind = early === "missed" || (stated !== undefined && isStillThere(legs, stated, now));
  function reckoned(): Whereabouts {
    const guess = byClock(legs, all, now);
    return minutes === undefined ? guess : noFurtherBack(guess, delayed, nth(fresh.legs, delayed), now);
  }
  const whereabouts = isLeftBehind ? waitingFor(legs) : (stated ?? reckoned());
  const forgone = stated && all.find((change) => isForgone(change, legs, stated, now));
  const changes = all
    .filter(({ after }) => after >= whereabouts.leg)
    .map((change): Connection => (change === forgone ? { ...change, status: "missed" } : change));
  state.notes.push(...changeNotes(changes, filters));
  if (forgone) state.notes.push({ code: "change_is_past", stop: forgone.stop.name });

  const first = nth(legs, 0);
  const ifLeftBehind = early || isSeenToLeave(first, now) ? "missed" : "unknown";
  const judged = isLeftBehind ? ifLeftBehind : verdictOf(legs, whereabouts, changes, stated !== undefined, now);
  if ((early || isLeftBehind) && judged !== "arrived") state.notes.push(leftNote(first, early !== undefined, now));

  const toBoard = legs.slice(whereabouts.leg + (whereabouts.state === "waiting" ? 0 : 1)).map(({ ride }) => ride);
  const barriers = [...unsuitable(toBoard, filters), ...inDoubt(legs, whereabouts)];
  state.notes.push(...barriers);
  const doubt = early ?? (barriers.length > 0 ? "unknown" : undefined);

  const current = nth(legs, whereabouts.leg);
  return {
    verdict: judged === "ok" && doubt ? doubt : judged,
    basis: minutes !== undefined || forgone ? "reported" : basisOf(legs.slice(whereabouts.leg)),
    tracked: { ...fresh, legs },
    whereabouts,
    isStated: stated !== undefined,
    isAtFirstStop: whereabouts.state === "waiting" && (stated?.call === first.board || hasSetOut(first, origin, now)),
    isLeftBehind,
    changes,
    delayMinutes: isLeftBehind ? undefined : (current.reported ?? delayNow(current, now)),
  };
}

/** The rides ahead that an alert may stop, though nothing cancels them. */
const inDoubt = (legs: TrackedLeg[], { state, leg: current, call }: Whereabouts): Notice[] =>
  legs.flatMap(({ ride, calls, board, alight }, at): Notice[] => {
    const from = at === current ? Math.max(board, state === "approaching" ? call - 1 : call) : board;
    const isAhead = at >= current && from < alight && !ride.cancelled;
    return isAhead && ride.alerts?.some((alert) => mayStop(alert, calls, from, alight))
      ? [{ code: "ride_may_not_run", line: serviceName(ride), from: ride.from.stop.name }]
      : [];
  });

/**
 * The first ride was retimed and has left before its old time. Whoever goes by that time has missed it. Later on, the
 * clock cannot tell whether they are aboard.
 */
function leftEarly(
  legs: TrackedLeg[],
  stated: Whereabouts | undefined,
  now: Instant,
): "missed" | "unknown" | undefined {
  const first = nth(legs, 0);
  const [start, was = -Infinity] = [startOf(first), first.retimed?.departure];
  if (start + MINUTE > was || now < start || cannotBoard(first.ride)) return undefined;
  if (stated) return stated.state === "waiting" ? "missed" : undefined;
  if (legs.some(({ reported }) => reported !== undefined)) return undefined;
  return now < was + MINUTE ? "missed" : "unknown";
}

/** The traveller is at the stop that the first ride should have left. */
function isStillThere(legs: TrackedLeg[], { state, call }: Whereabouts, now: Instant): boolean {
  const first = nth(legs, 0);
  return state === "waiting" && call === first.board && !cannotBoard(first.ride) && now >= startOf(first) + MINUTE;
}

/** Publishers drop the stops that a vehicle has left, so its delay further on tells that too. */
function isSeenToLeave(leg: TrackedLeg, now: Instant): boolean {
  const seen = momentsOf(leg).find(isStatedTime);
  const leaves = seen && leg.ride.from.departure.planned + actual(seen) - seen.planned;
  return leg.reported !== undefined || (leaves !== undefined && leaves <= now);
}

function leftNote(first: TrackedLeg, isRetimed: boolean, now: Instant): Notice {
  const { stop } = first.ride.from;
  const which = { line: serviceName(first.ride), from: stop.name };
  return isRetimed
    ? { code: "left_earlier", ...which }
    : { code: "left_without", ...which, time: isoTime(startOf(first), stop.zone), isSure: isSeenToLeave(first, now) };
}

/** The traveller has ridden past the change, or still stands there after the next ride has left. */
function isForgone(
  { after, status }: Connection,
  legs: TrackedLeg[],
  { leg, call }: Whereabouts,
  now: Instant,
): boolean {
  if (after !== leg || status === "cancelled" || status === "missed") return false;
  const { alight } = nth(legs, leg);
  return call > alight || (call === alight && now >= startOf(nth(legs, leg + 1)) + MINUTE);
}

/** The first leg, from where the traveller is, that cannot be boarded or left as planned. */
export function firstCancelled(legs: TrackedLeg[], { state, leg: current }: Whereabouts): number | undefined {
  const found = legs.findIndex((leg, index) => {
    const isBoarded = index === current && state !== "waiting";
    return index >= current && ((!isBoarded && cannotBoard(leg.ride)) || cannotAlight(leg.ride, legs[index + 1]?.ride));
  });
  return found < 0 ? undefined : found;
}

function verdictOf(
  legs: TrackedLeg[],
  whereabouts: Whereabouts,
  changes: Connection[],
  isStated: boolean,
  now: Instant,
): JourneyVerdict {
  const ahead = legs.slice(whereabouts.leg);
  const isLost = ahead.some(({ lost }) => lost);
  const statuses = changes.map(({ status }) => status);
  if (whereabouts.state === "arrived") {
    return (isLost || legs.some((leg) => mayNotBeOver(leg, now))) && !isStated ? "unknown" : "arrived";
  }
  if (firstCancelled(legs, whereabouts) !== undefined) return "cancelled";
  if (statuses.includes("missed") || whereabouts.call > nth(ahead, 0).alight) return "missed";
  if (isLost) return "unknown";
  if (statuses.includes("tight")) return "tight";
  if (changes.length > 0) return statuses.includes("unknown") ? "unknown" : "ok";
  const isSeen = ({ ride, reported }: TrackedLeg) =>
    reported !== undefined || [ride.from.departure, ride.to.arrival].some(isStatedTime);
  return ahead.some(isSeen) ? "ok" : "unknown";
}

/** By its last report, which is too old to give its times. */
function mayNotBeOver({ ride: { doubt, to } }: TrackedLeg, now: Instant): boolean {
  const was = doubt?.kind === "outdated" && !doubt.keepsDelay ? doubt.was : undefined;
  return was === "cancelled" || (was !== undefined && now < to.arrival.planned + (was + 1) * MINUTE);
}

const isLive = ({ ride }: TrackedLeg): boolean =>
  [ride.from.departure, ride.to.arrival].some(({ expected, outdated }) => expected !== undefined && !outdated);

const basisOf = (ahead: TrackedLeg[]): Basis =>
  ahead.some((leg) => isLive(leg) || cannotBoard(leg.ride) || cannotAlight(leg.ride, undefined)) ? "live" : "timetable";

function changeNotes(changes: Connection[], { wheelchair, bike }: JourneyFilters): Notice[] {
  const at = (origin: Connection["origin"]) =>
    changes.flatMap((change) => (change.origin === origin ? change.stop.name : []));
  const [estimated, forbidden] = [at("estimate"), at("forbidden")];
  return present([
    estimated.length > 0 && { code: "change_time_estimated", stops: estimated },
    forbidden.length > 0 && { code: "change_forbidden", stops: forbidden },
    (wheelchair || bike) &&
      changes.length > 0 && { code: "change_allowance", need: wheelchair ? "wheelchair" : "bike" },
  ]);
}
