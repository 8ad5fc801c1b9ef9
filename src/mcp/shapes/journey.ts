import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import { estimateCo2 } from "../../model/co2.ts";
import type { JudgedJourney, OfferedJourney, OfferedLeg } from "../../model/connection.ts";
import { type Journey, lastLeg, type Ride, ridesOf, transfersOf } from "../../model/journey.ts";
import type { Pass, PassCover } from "../../model/pass.ts";
import { doorsOf, journeyStatus, rideStatus } from "../../model/status.ts";
import { isoTime } from "../../model/time.ts";
import { OCCUPANCIES, type Occupancy } from "../../model/trip.ts";
import { riskText, tightNote } from "../text/connection.ts";
import { frameAt } from "../text/times.ts";
import { chooseAlerts, shapeAlert } from "./alert.ts";
import { minutesBetween, optionalList, optionalTime, shapeMoney } from "./fields.ts";
import { shapeStop } from "./place.ts";
import type * as Public from "./schemas.ts";
import { REQUESTS, shapeCall, shapeService, shapeTripStop } from "./service.ts";

export function shapeJourney(journey: OfferedJourney, full: boolean): Public.Journey {
  const { stop: origin, departure } = journey.legs[0].from;
  const { stop: destination, arrival } = lastLeg(journey).to;
  const rides = ridesOf(journey);
  const { chosen, notes } = chooseAlerts(
    rides.flatMap((ride) => ride.alerts ?? []),
    full,
  );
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
    connections: shapeConnections(journey),
    fare: journey.fare && shapeMoney(journey.fare),
    co2: co2 && { kg: co2.kg, car_kg: co2.carKg, plane_kg: co2.planeKg },
    alerts: optionalList(chosen.map(({ alert }) => shapeAlert(alert, origin.zone))),
    notes: optionalList([...journey.connections.filter(({ status }) => status === "missed").map(riskText), ...notes]),
  };
}

export function shapeConnections(journey: JudgedJourney): Public.Connection[] {
  const rideLegs = journey.legs.flatMap(({ kind }, position) => (kind === "ride" ? [position] : []));
  return journey.connections.map(({ stop, after, minutes, neededMinutes, status, arrivalIfMissed }) => ({
    stop: shapeStop(stop),
    leg: nth(rideLegs, after + 1),
    minutes,
    needed_minutes: neededMinutes,
    status,
    arrival_if_missed: optionalTime(arrivalIfMissed, lastLeg(journey).to.stop.zone),
  }));
}

function shapeLeg(leg: OfferedLeg, journey: JudgedJourney, full: boolean): Public.Leg {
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

export function rideNotes(ride: Ride, journey: Journey): string[] {
  const requests = doorsOf(ride, journey).flatMap(({ stop, onRequest }) =>
    onRequest ? [`${quoted(stop.name)} is a request stop: ${REQUESTS[onRequest]}.`] : [],
  );
  return ride.pass ? [...requests, passNote(ride.pass)] : requests;
}

/** On the fullest stretch of the ride. */
export const occupancyOf = ({ from, stops }: Ride): Occupancy | undefined =>
  OCCUPANCIES.findLast((level) => [from, ...stops].some((call) => call.occupancy === level));

const PASS_NAMES: Record<Pass, string> = {
  deutschlandticket: "Deutschlandticket",
  klimaticket: "KlimaTicket",
  ga: "GA Travelcard",
};

const shapePass = (cover: PassCover): Public.Leg["pass"] => ({ covered: cover.covered, name: passName(cover) });

/** Never a plain yes: the tariff decides, and a wrong yes gets someone fined. */
function passNote(cover: PassCover): string {
  const verdict = {
    yes: `likely covered by ${passName(cover) ?? "a pass"}`,
    no: "NOT covered",
    unknown: "cover unknown",
  }[cover.covered];
  return `Pass: ${verdict}${cover.reason ? ` (${cover.reason.replace(/\.$/, "")})` : ""}.`;
}

const passName = ({ covered, passes }: PassCover): string | undefined =>
  (covered === "yes" && passes.map((pass) => PASS_NAMES[pass]).join(" and ")) || undefined;
