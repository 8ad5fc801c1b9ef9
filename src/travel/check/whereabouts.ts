import { nth } from "../../lib/nth.ts";
import type { Connection } from "../../model/connection.ts";
import { invalidInput } from "../../model/errors.ts";
import { durationOf } from "../../model/journey.ts";
import { serviceName } from "../../model/line.ts";
import { nameMatcher } from "../../model/names.ts";
import type { Place } from "../../model/place.ts";
import { callsAt, isAt } from "../../model/stations.ts";
import { cannotAlight, cannotBoard, isCancelledAt } from "../../model/status.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { actual, type Call, delayMinutes, isStatedTime, type Moment } from "../../model/trip.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { CheckState } from "./state.ts";
import { asPlanned, delayNow, endOf, reachedAt, startOf, type TrackedLeg } from "./tracked-journey.ts";

/** Where the traveller is: before the first ride, on the way to a call of a leg, at that call, or at the end. */
export interface Whereabouts {
  state: "waiting" | "approaching" | "at" | "arrived";
  leg: number;
  call: number;
}

const arrivedAfter = (legs: TrackedLeg[]): Whereabouts => ({
  state: "arrived",
  leg: legs.length - 1,
  call: nth(legs, -1).alight,
});

export const waitingFor = (legs: TrackedLeg[]): Whereabouts => ({ state: "waiting", leg: 0, call: nth(legs, 0).board });

/** Follows the journey up to now, but never across something that could not be done. */
export function byClock(legs: TrackedLeg[], changes: Connection[], now: Instant): Whereabouts {
  if (cannotBoard(nth(legs, 0).ride) || now < startOf(nth(legs, 0))) return waitingFor(legs);
  for (const [index, leg] of legs.entries()) {
    const { calls, board, alight } = leg;
    const next = legs[index + 1];
    const isStranded = cannotAlight(leg.ride, next?.ride);
    if (now < endOf(leg) || isStranded) {
      const ahead = calls.findIndex((call, at) => at > board && !call.cancelled && reachedAt(leg, call) > now);
      if (ahead >= 0) return { state: "approaching", leg: index, call: Math.min(ahead, alight) };
      const last = calls.findLastIndex((call, at) => at <= alight && !call.cancelled);
      return { state: "at", leg: index, call: Math.max(board, last) };
    }
    const isMissed = changes.some(({ after, status }) => after === index && status === "missed");
    if (next && (isMissed || cannotBoard(next.ride) || now < startOf(next)))
      return { state: "at", leg: index, call: alight };
  }
  return arrivedAfter(legs);
}

/** A city's other stations are out of reach for someone who is this close to boarding at one. */
const AT_STATION_BEFORE = 15 * MINUTE;

/** Whether someone who waits for the first ride has by now left the journey's origin for its stop. */
export function hasSetOut({ walks, ride }: TrackedLeg, origin: Place, now: Instant): boolean {
  const lead = durationOf(walks) + (origin.stations ? AT_STATION_BEFORE : 0);
  return now >= ride.from.departure.planned - lead;
}

/** By the stop that the traveller names. At a change, they have not yet made it. */
export async function byStop(text: string, legs: TrackedLeg[], to: Place, state: CheckState): Promise<Whereabouts> {
  const { ports, context } = state;
  const ridden = legs.flatMap(({ calls, board, alight }) => calls.slice(board, alight + 1));
  const isNamed = nameMatcher(text);
  // "Hauptbahnhof" is plain enough among the stops of one journey.
  let found = ridden.filter(({ stop }) => isNamed(stop.name));
  if (found.length === 0 || found.some(({ stop }) => !isAt(stop, nth(found, 0).stop))) {
    const place = await resolvePlace(text, ports, context, nth(ridden, 0).stop.position);
    const served = callsAt(
      legs.flatMap(({ calls }) => calls),
      place,
    );
    const onTheWay = served.filter((call) => ridden.includes(call));
    found = onTheWay.length > 0 ? onTheWay : served;
    if (onTheWay.length === 0 && isAt(place, to)) return arrivedAfter(legs);
  }
  const now = ports.clock();
  const [nearest] = found
    .flatMap((call) => positionsOf(call, legs))
    .sort((a, b) => Math.abs(a.time - now) - Math.abs(b.time - now));
  if (nearest) return nearest.whereabouts;
  throw invalidInput({ code: "not_on_journey", text });
}

function positionsOf(call: Call, legs: TrackedLeg[]): { whereabouts: Whereabouts; time: Instant }[] {
  return legs.flatMap((leg, index) => {
    const at = leg.calls.indexOf(call);
    if (at < 0 || (at < leg.board && index > 0)) return [];
    return [{ whereabouts: whereaboutsAt(legs, index, at), time: reachedAt(leg, call) }];
  });
}

function whereaboutsAt(legs: TrackedLeg[], leg: number, call: number): Whereabouts {
  const { board, alight } = nth(legs, leg);
  if (call <= board) {
    return leg === 0 ? { state: "waiting", leg, call } : { state: "at", leg: leg - 1, call: nth(legs, leg - 1).alight };
  }
  return leg === legs.length - 1 && call === alight ? arrivedAfter(legs) : { state: "at", leg, call };
}

/** Never, unless live data states it. */
const seenAt = (moment: Moment | undefined): Instant => (moment && isStatedTime(moment) ? actual(moment) : Infinity);

/**
 * A train can lose its time anywhere, so a reported delay does not take it back to a stop that live data saw it leave.
 * `seen` is the ride before that delay was applied.
 */
export function noFurtherBack(reckoned: Whereabouts, leg: number, seen: TrackedLeg, now: Instant): Whereabouts {
  const { calls, board, alight } = seen;
  const left = calls.findLastIndex(
    ({ departure }, at) => at >= board && at < alight && seenAt(departure) + MINUTE <= now,
  );
  const isBehind = reckoned.leg < leg || (reckoned.leg === leg && reckoned.call <= left);
  if (left < 0 || !isBehind) return reckoned;
  const next = calls.findIndex((call, at) => at > left && (at === alight || !call.cancelled));
  return { state: "approaching", leg, call: next };
}

/**
 * The ride that someone who is this late is on: the first that has not ended, unless it has not begun either. But it is
 * a later one if live data has seen the rides before that end, and finds the delay there.
 */
export function legByClock(legs: TrackedLeg[], minutes: number, now: Instant): number {
  const isAsLate = ({ ride }: TrackedLeg) => (delayMinutes(ride.to.arrival) ?? 0) > minutes / 2;
  const current = legs.findIndex(({ ride }) => seenAt(ride.to.arrival) > now);
  const isFound = minutes > 0 && current > 0 && legs.findIndex(isAsLate) === current;
  if (isFound) return current;

  const onSchedule = now - minutes * MINUTE;
  const index = legs.findIndex(({ ride }) => ride.to.arrival.planned >= onSchedule);
  if (index < 0) return legs.length - 1;
  return index > 0 && nth(legs, index).ride.from.departure.planned > onSchedule ? index - 1 : index;
}

/** A vehicle that should have reached its next stop by now is late by at least that much, whatever the data says. */
export function impliedDelay(legs: TrackedLeg[], { state, leg, call }: Whereabouts, now: Instant): number | undefined {
  const current = nth(legs, leg);
  const next = state === "at" && call < current.alight ? current.calls[call + 1] : undefined;
  if (!next?.arrival || isCancelledAt(current.ride, next) || now < reachedAt(current, next) + MINUTE) return undefined;
  return Math.floor((now - next.arrival.planned) / MINUTE);
}

/** Live data has the ride this late now, and knows that it will gain or lose time on its way. */
export function isInForecast(leg: TrackedLeg, minutes: number, now: Instant): boolean {
  const { arrival } = leg.ride.to;
  const isAbout = (delay: number | undefined) => delay !== undefined && Math.abs(delay - minutes) <= 1;
  return isStatedTime(arrival) && isAbout(delayNow(leg, now)) && !isAbout(delayMinutes(arrival));
}

/** Applies the delay to one ride, and to the next ones in the same train. Live times that disagree are dropped. */
export function withDelay(
  legs: TrackedLeg[],
  index: number,
  minutes: number,
  { notes, ports }: CheckState,
): TrackedLeg[] {
  const { ride } = nth(legs, index);
  const live = delayNow(nth(legs, index), ports.clock());
  const overruledMinutes = live === minutes ? undefined : live;
  notes.push({ code: "delay_applied", minutes, line: serviceName(ride), from: ride.from.stop.name, overruledMinutes });

  const nextChange = legs.findIndex((leg, at) => at > index && !leg.ride.stayAboard && !leg.ride.coupled);
  return legs.map((leg, at) => {
    if (at < index || (nextChange >= 0 && at >= nextChange)) return leg;
    return { ...(delayMinutes(leg.ride.to.arrival) === minutes ? leg : asPlanned(leg)), reported: minutes };
  });
}
