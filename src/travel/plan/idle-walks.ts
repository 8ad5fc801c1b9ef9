import type { Journey, Leg } from "../../model/journey.ts";
import { type Place, stationOf } from "../../model/place.ts";
import { MINUTE } from "../../model/time.ts";

const FEW_STEPS_METRES = 10;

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
