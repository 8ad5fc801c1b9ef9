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

export const durationOf = (walks: readonly Walk[]): number =>
  walks.reduce((sum, { from, to }) => sum + Math.max(0, to.arrival.planned - from.departure.planned), 0);

/** Streets are not straight: the way on foot is taken to be this much longer than the crow's. */
const DETOUR = 1.3;
const METRES_PER_MINUTE = 75;

/** For a distance as the crow flies, in whole minutes, since that is how a walk is shown. */
export const walkSeconds = (metres: number): number => 60 * Math.ceil((metres * DETOUR) / METRES_PER_MINUTE);

/** A change on foot also takes a minute to get off and to find the next vehicle. */
export const changeOnFootSeconds = (metres: number): number => walkSeconds(metres) + 60;
