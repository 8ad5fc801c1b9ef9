import { type Journey, type Ride, ridesOf } from "../../model/journey.ts";
import type { SellerOffer } from "../../model/offer.ts";
import { isSameRide, runsOn } from "./same-ride.ts";

/**
 * The offer as one for the planned journeys, with the rides that it leaves out in `uncovered`. Undefined if it sells
 * any other ride. A direction with no planned journey keeps the seller's.
 */
export function matched(offer: SellerOffer, planned: readonly (Journey | undefined)[]): SellerOffer | undefined {
  const uncovered: NonNullable<SellerOffer["uncovered"]> = [];
  for (const [way, theirs] of offer.journeys.entries()) {
    const gaps = offer.uncovered?.filter(({ journey }) => journey === way) ?? [];
    const ours = planned[way];
    if (!ours) {
      uncovered.push(...gaps);
      continue;
    }
    const sold = theirs.legs.flatMap((leg, at) =>
      leg.kind === "ride" && !gaps.some((gap) => gap.leg === at) ? leg : [],
    );
    const covered = sold.length > 0 && coveredBy(sold, ridesOf(ours));
    if (!covered) return undefined;
    for (const [at, leg] of ours.legs.entries()) {
      if (leg.kind === "ride" && !covered.includes(leg)) uncovered.push({ journey: way, leg: at });
    }
  }
  return { ...offer, journeys: offer.journeys.map((theirs, way) => planned[way] ?? theirs), uncovered };
}

/** The planned rides that the sold ones are, in order. Undefined if one of them is not among the planned. */
function coveredBy(sold: readonly Ride[], planned: readonly Ride[]): Ride[] | undefined {
  if (sold.length === 0) return [];
  for (const theirs of openings(sold)) {
    for (const start of planned.keys()) {
      const ours = openings(planned.slice(start)).find((parts) => isSameRide(parts, theirs));
      const rest = ours && coveredBy(sold.slice(theirs.length), planned.slice(start + ours.length));
      if (ours && rest) return [...ours, ...rest];
    }
  }
  return undefined;
}

/** The first ride alone, then with each further part of the same train. */
function openings(rides: readonly Ride[]): Ride[][] {
  const change = rides.findIndex((ride, at) => {
    const before = rides[at - 1];
    return before !== undefined && !runsOn(before, ride);
  });
  return Array.from({ length: change < 0 ? rides.length : change }, (_, at) => rides.slice(0, at + 1));
}
