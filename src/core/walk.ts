import type { Walk } from "./journey.ts";
import type { Place } from "./place.ts";
import type { Moment } from "./trip.ts";

export const shifted = ({ planned, expected }: Moment, ms: number): Moment =>
  expected === undefined ? { planned: planned + ms } : { planned: planned + ms, expected: expected + ms };

/** A walk is as late as the ride that it leads to or from. */
export const walkOf = (from: Place, to: Place, departure: Moment, ms: number, metres?: number): Walk => ({
  kind: "walk",
  from: { stop: from, departure },
  to: { stop: to, arrival: shifted(departure, ms) },
  ...(metres !== undefined && { metres: Math.round(metres) }),
});
