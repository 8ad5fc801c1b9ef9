import { type Journey, type Ride, ridesOf } from "../../model/journey.ts";
import { isTrain } from "../../model/mode.ts";
import { isSameButForTown, mayBeTranslated } from "../../model/names/town-apart.ts";
import { nameGrader } from "../../model/names.ts";
import type { SellerOffer } from "../../model/offer.ts";
import { type Place, stationOf } from "../../model/place.ts";
import { metresApart, SAME_NUMBER_METRES } from "../../model/stations.ts";
import { type Instant, MINUTE } from "../../model/time.ts";

/** Sources put a large station's point anywhere from its forecourt to its platforms' far end. */
const SAME_NAME_METRES = 1000;
/** Germany and Austria number their stations in two schemes that look alike. */
const TWO_SCHEMES = /^8[01]/;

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

/** The same for the same legs, so that a leg's position means the same to every offer that shares the journey. */
export const keyOf = (journey: Journey): string =>
  JSON.stringify([
    journey.legs.map(({ kind, from, to }) => [kind, from.stop.id, to.stop.id]),
    ridesOf(journey).map(({ line, from, to }) => [line, from.departure.planned, to.arrival.planned]),
  ]);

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

/** Different numbers prove nothing, since sources disagree on them. */
export function isSameStation(a: Place, b: Place): boolean {
  if (stationOf(a) === stationOf(b)) return true;
  const metres = metresApart(a, b);
  if (a.uic !== undefined && a.uic === b.uic) {
    if (metres !== undefined) return metres <= SAME_NUMBER_METRES;
    if (!TWO_SCHEMES.test(a.uic)) return true;
  }
  if (isSameButForTown(a, b)) return true;
  const extents = [nameGrader(a.name)(b.name), nameGrader(b.name)(a.name)].flatMap((match) =>
    match?.convincing && !match.guessed ? match.extent : [],
  );
  return metres === undefined ? extents.includes("whole") : metres <= SAME_NAME_METRES && extents.length > 0;
}

/** Whether the traveller stays in the same train from one ride to the next. */
function runsOn(before: Ride, ride: Ride): boolean {
  const keepsNumber = numberOf(ride) !== undefined && numberOf(ride) === numberOf(before);
  return Boolean(ride.stayAboard) || (keepsNumber && isSameStation(before.to.stop, ride.from.stop));
}

/** Whether two accounts, each in one part or several, tell of the same ride on the same train. */
function isSameRide(ours: readonly Ride[], theirs: readonly Ride[]): boolean {
  const [start, end, theirStart, theirEnd] = [ours[0], ours.at(-1), theirs[0], theirs.at(-1)];
  if (!start || !end || !theirStart || !theirEnd) return false;
  // One train is in one town at a time, which settles a name in another language where there is no position.
  const isNumbered = numberOf(start) !== undefined && numberOf(theirStart) !== undefined;
  const isSameStop = (a: Place, b: Place): boolean =>
    isSameStation(a, b) || (isNumbered && !(a.position && b.position) && mayBeTranslated(a.name, b.name));
  return (
    isSameMinute(start.from.departure.planned, theirStart.from.departure.planned) &&
    isSameMinute(end.to.arrival.planned, theirEnd.to.arrival.planned) &&
    isSameVehicle(ours, theirs) &&
    isSameStop(start.from.stop, theirStart.from.stop) &&
    isSameStop(end.to.stop, theirEnd.to.stop)
  );
}

/** A through train may change its number on the way, which an account in one part does not tell. */
function isSameVehicle(ours: readonly Ride[], theirs: readonly Ride[]): boolean {
  const numbersOf = (parts: readonly Ride[]) => parts.flatMap((part) => numberOf(part) ?? []);
  const [a, b] = [numbersOf(ours), numbersOf(theirs)];
  if (a.length > 0 && b.length > 0) return a.every((one) => b.includes(one)) || b.every((one) => a.includes(one));
  // A seller may list a replacement bus as the train.
  const known = [...ours, ...theirs].filter(({ mode, replaces }) => mode !== "other" && !replaces);
  return new Set(known.map(({ mode }) => isTrain(mode))).size <= 1;
}

const numberOf = ({ number }: Ride): string | undefined =>
  number?.replace(/^\D*0*|(?<=\d)\p{L}$/gu, "").trim() || undefined;

const isSameMinute = (a: Instant, b: Instant): boolean => Math.floor(a / MINUTE) === Math.floor(b / MINUTE);
