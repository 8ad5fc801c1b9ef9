import * as z from "zod/v4";
import { runningForwards } from "../../../model/service-times.ts";
import { actual, type Trip, type TripRef } from "../../../model/trip.ts";
import { alertsOfRide } from "./alerts.ts";
import { type Api, type Found, get } from "./api.ts";
import { noticesAt } from "./calls.ts";
import { TransitLeg, toRide } from "./legs.ts";
import { lapsedTimetableNotes } from "./services.ts";

const Reply = z.object({ legs: z.array(z.looseObject({ tripId: z.unknown() })).min(1) });

export async function trip({ key }: TripRef, api: Api): Promise<Found<Trip | undefined>> {
  const parameters = { tripId: key, joinInterlinedLegs: false, detailedLegs: false };
  return (await get(api, "trip", parameters, (body) => readTrip(body, key))) ?? { value: undefined, notes: [] };
}

function readTrip(body: unknown, tripId: string): Found<Trip> {
  // A vehicle that runs through has a leg for each of its trips.
  const { legs } = Reply.parse(body);
  const leg = TransitLeg.parse(legs.length === 1 ? legs[0] : legs.find((leg) => leg.tripId === tripId));
  const { kind, from, to, stops, stayAboard, ...service } = toRide(leg);
  const calls = runningForwards([{ ...from, arrival: undefined }, ...stops, { ...to, departure: undefined }]);
  const notices = [leg.from, ...(leg.intermediateStops ?? []), leg.to].map(noticesAt);
  const earlyEnd = to.cancelled ? calls.findLast((call) => !call.cancelled) : undefined;
  return {
    value: {
      ...service,
      ...(earlyEnd && { towards: earlyEnd.stop.name, plannedTowards: service.towards ?? to.stop.name }),
      alerts: alertsOfRide(service, leg.alerts, notices, from.departure.planned, actual(to.arrival)),
      calls,
    },
    notes: lapsedTimetableNotes(leg),
  };
}
