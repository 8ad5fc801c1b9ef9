import { estimateCo2 } from "../../core/co2.ts";
import type { OfferedJourney, OfferedLeg } from "../../core/journey.ts";
import { type Journey, lastLeg, type Ride, ridesOf, transfersOf } from "../../core/journey.ts";
import { quoted } from "../../core/text.ts";
import { isoTime } from "../../core/time.ts";
import { actual, OCCUPANCIES, type Occupancy, type Status, statusOf } from "../../core/trip.ts";
import { tightNote } from "../text/tight.ts";
import { frameAt } from "../text/times.ts";
import { chooseAlerts, shapeAlert } from "./alert.ts";
import { REQUESTS, shapeCall, shapeTripStop } from "./call.ts";
import { minutesBetween, optionalList, optionalTime } from "./fields.ts";
import { shapeMoney } from "./money.ts";
import { passNote, shapePass } from "./pass.ts";
import type * as Public from "./schemas.ts";
import { shapeService } from "./service.ts";

export function shapeJourney(journey: OfferedJourney, full: boolean): Public.Journey {
  const { stop: origin, departure } = journey.legs[0].from;
  const { stop: destination, arrival } = lastLeg(journey).to;
  const rides = ridesOf(journey);
  const { chosen, notes } = chooseAlerts(
    rides.flatMap((ride) => ride.alerts ?? []),
    full,
  );
  const missed = rides.filter((ride, index) => isMissed(rides[index - 1], ride));
  const co2 = full ? estimateCo2(journey) : undefined;
  return {
    id: journey.id,
    departure: isoTime(departure.planned, origin.zone),
    arrival: isoTime(arrival.planned, destination.zone),
    expected_departure: optionalTime(departure.expected, origin.zone),
    expected_arrival: optionalTime(arrival.expected, destination.zone),
    status: journeyStatus(journey),
    minutes: minutesBetween(departure.planned, arrival.planned),
    transfers: transfersOf(journey),
    legs: journey.legs.map((leg) => shapeLeg(leg, journey, full)),
    fare: journey.fare && shapeMoney(journey.fare),
    co2: co2 && { kg: co2.kg, car_kg: co2.carKg, plane_kg: co2.planeKg },
    alerts: optionalList(chosen.map(({ alert }) => shapeAlert(alert, origin.zone))),
    notes: optionalList([
      ...missed.map(({ from }) => `The change at ${quoted(from.stop.name)} is MISSED on expected times.`),
      ...notes,
    ]),
  };
}

function shapeLeg(leg: OfferedLeg, journey: Journey, full: boolean): Public.Leg {
  const ends = { from: shapeCall(leg.from, leg.from.departure), to: shapeCall(leg.to, leg.to.arrival) };
  if (leg.kind === "walk") return { mode: "walk", ...ends, distance_m: Math.round(leg.metres ?? 0) || undefined };
  const tight = tightNote(leg, journey, frameAt(leg.from.departure.planned, leg.from.stop.zone));
  return {
    ...shapeService(leg, rideStatus(leg, journey)),
    ...ends,
    stay_aboard: leg.stayAboard || undefined,
    pass: leg.pass && shapePass(leg.pass),
    occupancy: full ? occupancyOf(leg) : undefined,
    stops: full ? leg.stops.map(shapeTripStop) : undefined,
    notes: optionalList([...(tight ? [tight] : []), ...rideNotes(leg, journey)]),
  };
}

export function journeyStatus(journey: Journey): Status {
  const rides = ridesOf(journey);
  return statusOf(
    rides.flatMap(momentsOf),
    rides.some((ride) => isCancelled(ride, journey)),
  );
}

export const rideStatus = (ride: Ride, journey: Journey): Status =>
  statusOf(momentsOf(ride), isCancelled(ride, journey));

export function rideNotes(ride: Ride, journey: Journey): string[] {
  const requests = doorsOf(ride, journey).flatMap(({ stop, onRequest }) =>
    onRequest ? [`${quoted(stop.name)} is a request stop: ${REQUESTS[onRequest]}.`] : [],
  );
  return ride.pass ? [...requests, passNote(ride.pass)] : requests;
}

/** On the fullest stretch of the ride. */
export const occupancyOf = ({ from, stops }: Ride): Occupancy | undefined =>
  OCCUPANCIES.findLast((level) => [from, ...stops].some((call) => call.occupancy === level));

/** Whether a ride leaves before the one before it arrives. */
export const isMissed = (previous: Ride | undefined, ride: Ride): boolean =>
  previous !== undefined && !ride.stayAboard && actual(ride.from.departure) < actual(previous.to.arrival);

const momentsOf = (ride: Ride) => [ride.from.departure, ride.to.arrival];

const isCancelled = (ride: Ride, journey: Journey): boolean =>
  ride.cancelled || doorsOf(ride, journey).some((call) => call.cancelled);

/** The calls where the traveller gets on or off, which are not those where they stay aboard. */
function doorsOf(ride: Ride, journey: Journey) {
  const rides = ridesOf(journey);
  const next = rides[rides.indexOf(ride) + 1];
  return [...(ride.stayAboard ? [] : [ride.from]), ...(next?.stayAboard ? [] : [ride.to])];
}
