import { type Journey, type Ride, ridesOf } from "../../../model/journey.ts";
import { isTrain } from "../../../model/mode.ts";
import { metresBetween, type Place } from "../../../model/place.ts";
import { HOUR } from "../../../model/time.ts";

const COUNTRIES = {
  switzerland: { uic: "85", zone: "Europe/Zurich" },
  germany: { uic: "80", zone: "Europe/Berlin" },
  austria: { uic: "81", zone: "Europe/Vienna" },
  britain: { uic: "70", zone: "Europe/London" },
};
export type Country = keyof typeof COUNTRIES;

/** For a ride whose stops have no position. */
const KM_PER_HOUR = 80;

/** A feed may give all its stops its agency's zone, so the UIC number counts first. */
const isIn = (country: Country, { uic, zone }: Place): boolean =>
  uic ? uic.startsWith(COUNTRIES[country].uic) : zone === COUNTRIES[country].zone;

const endsOf = (journeys: Journey[]): Place[] =>
  journeys.flatMap(ridesOf).flatMap(({ from, to }) => [from.stop, to.stop]);

export const staysIn = (country: Country, journeys: Journey[]): boolean =>
  endsOf(journeys).every((stop) => isIn(country, stop));

export const touches = (country: Country, journeys: Journey[]): boolean =>
  endsOf(journeys).some((stop) => isIn(country, stop));

export const usesChannelTunnel = (journey: Journey): boolean =>
  ridesOf(journey).some(
    ({ mode, from, to }) => isTrain(mode) && isIn("britain", from.stop) !== isIn("britain", to.stop),
  );

export const hasNightTrain = (journey: Journey): boolean => ridesOf(journey).some(({ mode }) => mode === "night");

export const kilometresOf = (journeys: Journey[]): number =>
  journeys.flatMap(ridesOf).reduce((sum, ride) => sum + lengthOf(ride), 0);

function lengthOf({ from, to }: Ride): number {
  if (from.stop.position && to.stop.position) return metresBetween(from.stop.position, to.stop.position) / 1000;
  return ((to.arrival.planned - from.departure.planned) / HOUR) * KM_PER_HOUR;
}
