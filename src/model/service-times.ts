import { nth } from "../lib/nth.ts";
import { durationOf, type Journey, type Leg, type Ride, timedByRides, type Walk } from "./journey.ts";
import type { Instant } from "./time.ts";
import { type Arriving, actual, type Call, type Departing, delayMinutes, type Moment } from "./trip.ts";

/* A live service gives each time by itself: one may be live and the next not, and a walk may not fit between its rides. */

/** With times that never run backwards aboard a vehicle, and each walk in step with its rides. */
export function withSoundTimes(journey: Journey): Journey {
  const stages: Leg[][] = [];
  for (const leg of journey.legs) {
    const stage = stages.at(-1);
    const goesOn = stage?.[0]?.kind === leg.kind && (leg.kind === "walk" || leg.stayAboard);
    if (goesOn) stage.push(leg);
    else stages.push([leg]);
  }
  const ridden = stages.map((stage) => (stage.every(isRide) ? aboard(stage) : stage));
  const legs = ridden.flatMap((stage, at): Leg[] => {
    const [before, after] = [ridden[at - 1]?.at(-1), ridden[at + 1]?.[0]];
    return before && after && stage.every(isWalk) ? fitted(stage, before.to.arrival, after.from.departure) : stage;
  });
  return { ...journey, legs: timedByRides(legs) as Journey["legs"] };
}

const isRide = (leg: Leg) => leg.kind === "ride";
const isWalk = (leg: Leg) => leg.kind === "walk";

/** The rides of one vehicle. */
function aboard(rides: Ride[]): Ride[] {
  const calls = runningForwards(rides.flatMap(({ from, stops, to }) => [from, ...stops, to]));
  return rides.map((ride) => {
    const [from, ...stops] = calls.splice(0, ride.stops.length + 1);
    return { ...ride, from: from as Departing, stops, to: calls.shift() as Arriving };
  });
}

/** Services round up each part of a change, so the parts can add up to more than the time that they gave it. */
function fitted(walks: Walk[], arrival: Moment, departure: Moment): Walk[] {
  let left = Math.max(departure.planned - arrival.planned, actual(departure) - actual(arrival));
  if (left < 0) return walks;
  return walks.map((walk) => {
    const ms = Math.min(left, durationOf([walk]));
    left -= ms;
    return { ...walk, to: { ...walk.to, arrival: { planned: walk.from.departure.planned + ms } } };
  });
}

/**
 * A change can fit its live times and not the timetable's. Its walk then keeps its length, which the change is judged
 * by, but is shown with no planned time after that of the next ride.
 */
export function asShown(walk: Walk, { legs }: Journey): Walk {
  const at = legs.indexOf(walk);
  const [before, after] = [legs.slice(0, at).findLast(isRide), legs.slice(at).find(isRide)];
  if (!before || !after || walk.to.arrival.expected === undefined) return walk;
  const latest = Math.max(before.to.arrival.planned, after.from.departure.planned);
  const inTime = (moment: Moment) => (moment.planned > latest ? { ...moment, planned: latest } : moment);
  return { ...walk, from: withMoments(walk.from, inTime), to: withMoments(walk.to, inTime) };
}

/**
 * A vehicle's calls, none sooner than the one before. Where live data ends and the timetable would have it go back in
 * time, the delay carries on, marked as such, until live data is there again.
 */
export function runningForwards(calls: readonly Call[]): Call[] {
  const moments = calls.flatMap(({ arrival, departure, cancelled }) =>
    cancelled ? [] : [arrival, departure].filter((moment) => moment !== undefined),
  );
  const mended = new Map<Moment | undefined, Moment>();
  for (const [at, moment] of moments.entries()) {
    const given = nth(moments, Math.max(0, at - 1));
    const before = mended.get(given) ?? given;
    // Where two trips join, each tells of the same halt.
    if (moment.planned < before.planned) continue;
    const isCarried = moment.expected === undefined && mended.has(given);
    if (actual(moment) >= actual(before) && !isCarried) continue;
    const nextLive = () => moments.find(({ expected }, later) => later > at && expected !== undefined)?.expected;
    const guess = moment.expected ?? Math.min(moment.planned + actual(before) - before.planned, nextLive() ?? Infinity);
    const expected = Math.max(guess, actual(before));
    mended.set(moment, { ...moment, expected, ...(moment.expected === undefined && { carried: true }) });
  }
  return calls.map((call) => withMoments(call, (moment) => mended.get(moment) ?? moment));
}

/** Without the claim to be on time, for what is planned after `since`. A delay is still believed. */
export const notVouchedFor = <C extends Call>(call: C, since: Instant = -Infinity): C =>
  withMoments(call, (moment) =>
    moment.planned > since && delayMinutes(moment) === 0 ? { planned: moment.planned } : moment,
  );

export function withMoments<C extends Call>(call: C, change: (moment: Moment) => Moment): C {
  const [arrival, departure] = [call.arrival && change(call.arrival), call.departure && change(call.departure)];
  return arrival === call.arrival && departure === call.departure ? call : { ...call, arrival, departure };
}
