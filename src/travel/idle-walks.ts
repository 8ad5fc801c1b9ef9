import type { Journey, Leg } from "../core/journey.ts";
import { MINUTE } from "../core/time.ts";

const FEW_STEPS_METRES = 10;

const goesNowhere = (leg: Leg): boolean =>
  leg.kind === "walk" &&
  (leg.metres ?? Infinity) <= FEW_STEPS_METRES &&
  leg.to.arrival.planned - leg.from.departure.planned <= MINUTE;

/** Without a first or last walk to where one stands already. One between rides stays, as time that the change takes. */
export function withoutIdleWalks(journey: Journey): Journey {
  const last = journey.legs.length - 1;
  const [first, ...others] = journey.legs.filter((leg, at) => (at > 0 && at < last) || !goesNowhere(leg));
  return first ? { ...journey, legs: [first, ...others] } : journey;
}
