import { plainText, quoted } from "../../../../lib/text.ts";
import { estimateCo2, savedKg } from "../../../../model/co2.ts";
import { isPossible, type OfferedJourney, type OfferedLeg, type Verdict } from "../../../../model/connection.ts";
import { crossingsOf } from "../../../../model/crossing.ts";
import { type Followable, type Journey, lastLeg, type Ride, ridesOf } from "../../../../model/journey.ts";
import { decimalAmount } from "../../../../model/money.ts";
import { isoTime, MINUTE } from "../../../../model/time.ts";
import { type Call, delayMinutes, type Moment, OCCUPANCIES } from "../../../../model/trip.ts";
import { provenance } from "../../../../ports/reply.ts";
import { leaves } from "../../../../travel/plan/journey-order.ts";
import type { PlanReply } from "../../../../travel/plan/question.ts";
import type { BoardedFormations } from "../../../../travel/trip/formations.ts";
import { wall } from "../../../notices/phrases.ts";
import type { Unworded } from "../../../notices/say.ts";
import { minutesBetween, optionalList, optionalText, optionalTime } from "../../../shapes/fields.ts";
import { occupancyOf, shapeJourney } from "../../../shapes/journey.ts";
import type * as Public from "../../../shapes/schemas.ts";
import { vehicleModeOf } from "../schemas.ts";
import { namePlace } from "./places.ts";
import { shapeComposition } from "./stations.ts";

export interface Detail {
  notices: "none" | "brief" | "full";
  stops: boolean;
  co2: boolean;
  accessibility?: boolean;
  formations?: BoardedFormations["formations"];
}

const MODES = {
  compact: { notices: "none", stops: false, co2: false },
  standard: { notices: "brief", stops: false, co2: false },
  detailed: { notices: "full", stops: true, co2: true },
} satisfies Record<string, Detail>;

interface Asked {
  responseMode?: keyof typeof MODES;
  includeIntermediateStops?: boolean;
  includeAccessibility?: boolean;
  duration?: number;
}

type Trips = PlanReply & Pick<Detail, "formations">;

const ACCESS_NOTE =
  "`wheelchair` is the data's word on one ride, and unknown is not yes. Whether a change or a walk is step-free is not known.";

const tripsShown = ({ journeys, time }: PlanReply, { duration = Infinity }: Asked) =>
  journeys.filter((journey) => leaves(journey) <= time + duration * MINUTE);

export async function withFormations(
  reply: PlanReply,
  asked: Asked,
  lookUp: (rides: Ride[]) => Promise<BoardedFormations>,
): Promise<Trips> {
  const found = await lookUp(tripsShown(reply, asked).flatMap(ridesOf));
  return { ...reply, formations: found.formations, ...provenance([reply, found]) };
}

export function presentTrips(reply: Trips, asked: Asked) {
  const { from, to, time, journeys, cursor, formations } = reply;
  const { responseMode = "standard", includeIntermediateStops, includeAccessibility: accessibility } = asked;
  const mode = MODES[responseMode];
  const detail = { ...mode, stops: includeIntermediateStops ?? mode.stops, accessibility, formations };
  const shown = tripsShown(reply, asked);
  const next = journeys.find((journey) => !shown.includes(journey));
  const broken = shown.filter((journey) => !isPossible(journey)).length;
  const count = shown.length === 1 ? "1 trip" : `${shown.length} trips`;
  const found = `${count} from ${quoted(from.name)} to ${quoted(to.name)}, leaving from ${wall(isoTime(time, from.zone))}.`;
  return {
    origin: plainText(from.name),
    destination: plainText(to.name),
    totalResults: shown.length,
    summary: { text: broken > 0 ? `${found} ${broken} cannot be made: see status and notes.` : found },
    trips: shown.map((journey) => shapeTrip(journey, detail)),
    // It would lead past the trips that were left out.
    pagingCursor: next ? undefined : cursor,
    notes: [
      ...(next ? [`The next trip beyond \`duration\` leaves at ${wall(isoTime(leaves(next), from.zone))}.`] : []),
      ...(accessibility ? [ACCESS_NOTE] : []),
    ],
  };
}

/** Whatever the detail, it keeps what a traveller must not miss: cancellations, delays, and tight or missed changes. */
export function shapeTrip(journey: OfferedJourney, detail: Detail) {
  const ours = shapeJourney(journey, detail.notices === "full");
  const rides = ridesOf(journey);
  const co2 = detail.co2 ? estimateCo2(journey) : undefined;
  const savings = co2 && savedKg(co2.kg, co2.carKg);
  const levels = rides.map(occupancyOf);
  return {
    id: ours.id,
    origin: namePlace(journey.legs[0].from.stop),
    destination: namePlace(lastLeg(journey).to.stop),
    departure: ours.departure,
    arrival: ours.arrival,
    expectedDeparture: ours.expected_departure,
    expectedArrival: ours.expected_arrival,
    duration: isoDuration(ours.minutes),
    transfers: ours.transfers,
    status: ours.status,
    legs: journey.legs.map((leg, index) => shapeLeg(leg, ours.legs[index], detail)),
    connections: shapeConnections(journey.connections),
    price: journey.fare && Number(decimalAmount(journey.fare)),
    currency: journey.fare?.currency,
    accessible: accessible(journey),
    occupancy: levels.includes(undefined) ? undefined : OCCUPANCIES.findLast((level) => levels.includes(level)),
    reservationRequired: rides.some(({ reservation }) => reservation === "required") || undefined,
    co2: co2?.kg,
    savings,
    comparedTo: savings === undefined ? undefined : "car",
    ...(detail.notices === "none" ? { noticesLeftOut: ours.alerts?.length } : { notices: ours.alerts }),
    notes: ours.notes,
  };
}

export const shapeConnections = (connections: readonly Verdict[]) =>
  optionalList(
    connections.map(({ stop, status, minutes, neededMinutes }) => ({
      place: namePlace(stop),
      status,
      minutes,
      neededMinutes,
    })),
  );

/** Accessible vehicles say nothing of the way from one to the next. */
function accessible(journey: Journey): boolean | undefined {
  const rides = ridesOf(journey);
  if (rides.some(({ wheelchair }) => wheelchair === "no")) return false;
  return (crossingsOf(journey).length === 0 && rides.length === 1 && rides[0]?.wheelchair === "yes") || undefined;
}

function shapeLeg(leg: OfferedLeg, ours: Unworded<Public.Leg> | undefined, detail: Detail) {
  const duration = isoDuration(minutesBetween(leg.from.departure.planned, leg.to.arrival.planned));
  if (leg.kind === "walk") {
    const ends = { start: namePlace(leg.from.stop), end: namePlace(leg.to.stop) };
    return {
      type: "WalkLeg",
      duration,
      distance: ours?.distance_m,
      ...ends,
      approximate: ours?.approximate,
      notes: ours?.notes,
    };
  }
  const formation = detail.formations?.get(leg);
  return {
    type: "PTRideLeg",
    duration,
    status: ours?.status,
    special: ours?.special,
    stayAboard: ours?.stay_aboard,
    approximate: ours?.approximate,
    wheelchair: detail.accessibility ? (leg.wheelchair ?? "unknown") : undefined,
    serviceJourney: shapeServiceJourney(leg, detail),
    composition: formation && shapeComposition(formation),
    notes: ours?.notes,
  };
}

function shapeServiceJourney(ride: Followable<Ride>, detail: Detail) {
  const operator = optionalText(ride.operator);
  const product = {
    name: plainText(ride.line),
    number: optionalText(ride.number),
    vehicleMode: { name: vehicleModeOf(ride.mode) },
    corporateIdentity: operator === undefined ? undefined : { name: operator },
  };
  const calls = [
    { ...ride.from, arrival: undefined },
    ...(detail.stops ? ride.stops : []),
    { ...ride.to, departure: undefined },
  ];
  return {
    id: ride.tripId,
    direction: optionalText(ride.towards),
    serviceProducts: [product],
    stopPoints: calls.map(shapeStopPoint),
  };
}

const shapeStopPoint = ({ stop, arrival, departure, platform, plannedPlatform, cancelled }: Call) => ({
  place: namePlace(stop),
  arrival: arrival && shapeTime(arrival, stop.zone),
  departure: departure && shapeTime(departure, stop.zone),
  platform: optionalText(platform),
  plannedPlatform: optionalText(plannedPlatform),
  cancelled: cancelled || undefined,
});

function shapeTime(moment: Moment, zone: string) {
  const delay = delayMinutes(moment);
  return {
    timeAimed: isoTime(moment.planned, zone),
    timeRt: optionalTime(moment.expected, zone),
    delayText: delay ? `${delay > 0 ? "+" : ""}${delay} min` : undefined,
  };
}

function isoDuration(minutes: number): string {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return `PT${hours ? `${hours}H` : ""}${rest || !hours ? `${rest}M` : ""}`;
}
