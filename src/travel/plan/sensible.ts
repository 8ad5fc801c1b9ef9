import { isPossible, type JudgedJourney } from "../../model/connection.ts";
import { crossingsOf } from "../../model/crossing.ts";
import {
  durationOf,
  type Journey,
  type Leg,
  livesOnDelay,
  type Ride,
  ridesOf,
  transfersOf,
} from "../../model/journey.ts";
import { metresBetween, type Place, stationOf } from "../../model/place.ts";
import { HOUR, MINUTE } from "../../model/time.ts";
import { actual, isSameRun } from "../../model/trip.ts";
import { arrives, leaves, sortedBy } from "./journey-order.ts";

/*
 * A journey that no other beats on departure, arrival and changes together can still be one that nobody would take.
 * Each rule compares two journeys, so a bad one stays for as long as there is nothing better.
 */

/** What saving a change may cost: half the quicker journey's time, within these bounds. */
const CHANGE_WORTH = { least: 15 * MINUTE, most: 2 * HOUR };
const LONG_WAIT = 2 * HOUR;
const DETOUR_FACTOR = 1.5;
/** For a journey that takes twice as long, a lesser detour is too much. */
const SLOW_DETOUR_FACTOR = 1.25;
/** Nobody travels `costs` longer in order to leave `gains` later or to arrive so much sooner. */
const BAD_BARGAIN = { gains: 5 * MINUTE, costs: 30 * MINUTE };
/** No more than this is not worth a change. */
const SMALL_GAIN = 3 * MINUTE;
/** More walking than this is a reason to change after all. */
const SHORT_WALK = 5 * MINUTE;

const WORTH_A_CROSSING = 20 * MINUTE;
/** What a crossing stands for. */
const RIDES_ACROSS_TOWN = 2;

const FEW_STEPS_METRES = 10;

const takes = (journey: Journey): number => arrives(journey) - leaves(journey);

const onFoot = ({ legs }: Journey): number => durationOf(legs.filter((leg) => leg.kind === "walk"));

function longestWait(journey: Journey): number {
  const rides = ridesOf(journey);
  const waits = rides.map(({ from, stayAboard }, index) => {
    const before = rides[index - 1];
    return before && !stayAboard ? actual(from.departure) - actual(before.to.arrival) : 0;
  });
  return Math.max(0, ...waits);
}

/** NaN, which passes no comparison, if a ride's end has no position. */
const metresRidden = (journey: Journey): number => ridesOf(journey).reduce((sum, ride) => sum + metresOf(ride), 0);

const metresOf = ({ from: { stop: from }, to: { stop: to } }: Ride): number =>
  from.position && to.position ? metresBetween(from.position, to.position) : Number.NaN;

/** Saves a change by hours on a platform or by a long way round. A direct ride is worth any time. */
function isRoundabout(journey: Journey, rival: Journey): boolean {
  const saved = transfersOf(rival) - transfersOf(journey);
  if (saved <= 0 || transfersOf(journey) === 0) return false;
  if (leaves(rival) < leaves(journey) || arrives(rival) > arrives(journey)) return false;
  const worth = Math.min(CHANGE_WORTH.most, Math.max(CHANGE_WORTH.least, takes(rival) / 2));
  if (takes(journey) - takes(rival) <= saved * worth) return false;
  const detour = takes(journey) >= 2 * takes(rival) ? SLOW_DETOUR_FACTOR : DETOUR_FACTOR;
  return longestWait(journey) >= longestWait(rival) + LONG_WAIT || metresRidden(journey) > detour * metresRidden(rival);
}

const gainOn = (rival: Journey, journey: Journey): number =>
  Math.max(0, leaves(journey) - leaves(rival)) + Math.max(0, arrives(rival) - arrives(journey));

/** Shares a vehicle with the rival, and changes more often to gain a minute or two on it. */
function changesNeedlessly(journey: Journey, rival: Journey): boolean {
  return (
    gainOn(rival, journey) <= SMALL_GAIN &&
    transfersOf(journey) > transfersOf(rival) &&
    onFoot(rival) <= onFoot(journey) + SHORT_WALK &&
    ridesOf(journey).some((ride) => ridesOf(rival).some((other) => isSameRun(ride, other)))
  );
}

/** Leaves a vehicle for one that should have gone already, to gain a minute or two. That is no earliest arrival to keep. */
export const isGamble = (journey: JudgedJourney, rivals: readonly JudgedJourney[]): boolean =>
  livesOnDelay(journey) && rivals.some((rival) => changesNeedlessly(journey, rival) && isPossible(rival));

/** Gains a few minutes at one end and loses far more at the other, with no fewer changes. A direct ride stays. */
function isBadBargain(journey: Journey, rival: Journey): boolean {
  return (
    gainOn(rival, journey) <= BAD_BARGAIN.gains &&
    takes(journey) - takes(rival) >= BAD_BARGAIN.costs &&
    transfersOf(journey) >= Math.max(1, transfersOf(rival)) &&
    crossingsOf(rival).length <= crossingsOf(journey).length &&
    onFoot(rival) <= onFoot(journey) + SHORT_WALK
  );
}

/** Sends the traveller across town on their own for a gain that is within the error of its estimate. */
function crossesNeedlessly(journey: Journey, rival: Journey): boolean {
  return (
    gainOn(rival, journey) <= WORTH_A_CROSSING &&
    crossingsOf(journey).length > crossingsOf(rival).length &&
    transfersOf(rival) <= transfersOf(journey) + RIDES_ACROSS_TOWN
  );
}

/** The same vehicles, boarded or left at other stops. */
function isCopy(journey: Journey, rival: Journey): boolean {
  const [rides, others] = [ridesOf(journey), ridesOf(rival)];
  if (rides.length !== others.length || leaves(journey) > arrives(rival) || leaves(rival) > arrives(journey))
    return false;
  return rides.every((ride, at) => others[at] && isSameRun(ride, others[at]));
}

/** Whether someone who is offered `rival` has no use for `journey`. */
export const givesWayTo = (journey: JudgedJourney, rival: JudgedJourney): boolean =>
  (!rival.departed || journey.departed === true) &&
  [isRoundabout, changesNeedlessly, isBadBargain, crossesNeedlessly, isCopy].some((rule) => rule(journey, rival)) &&
  isPossible(rival);

/** A change counts as more than a small gain and less than its least worth, so that rivals sort first. */
const effort = (journey: Journey): number =>
  takes(journey) +
  transfersOf(journey) * 10 * MINUTE +
  crossingsOf(journey).length * (WORTH_A_CROSSING + RIDES_ACROSS_TOWN * 10 * MINUTE + MINUTE);

/** In their order, without those that give way to one that stays. `kept` stays in any case. */
export function sensible(journeys: readonly JudgedJourney[], kept?: JudgedJourney): JudgedJourney[] {
  const staying = kept ? [kept] : [];
  for (const journey of sortedBy(journeys, effort, onFoot)) {
    if (journey !== kept && !staying.some((rival) => givesWayTo(journey, rival))) staying.push(journey);
  }
  return journeys.filter((journey) => staying.includes(journey));
}

/** However close two stations are, the walk is what tells the traveller that the train uses the other. */
const areTwoStations = (a: Place, b: Place): boolean =>
  a.kind === "stop" && b.kind === "stop" && stationOf(a) !== stationOf(b) && a.name !== b.name;

const goesNowhere = (leg: Leg): boolean =>
  leg.kind === "walk" &&
  !areTwoStations(leg.from.stop, leg.to.stop) &&
  (leg.metres ?? Infinity) <= FEW_STEPS_METRES &&
  leg.to.arrival.planned - leg.from.departure.planned <= MINUTE;

/** Without a first or last walk to where one stands already. One between rides stays, as time that the change takes. */
export function withoutIdleWalks<J extends Journey>(journey: J): J {
  const last = journey.legs.length - 1;
  const [first, ...others] = journey.legs.filter((leg, at) => (at > 0 && at < last) || !goesNowhere(leg));
  return first ? { ...journey, legs: [first, ...others] } : journey;
}
