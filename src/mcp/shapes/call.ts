import { isoTime } from "../../model/time.ts";
import type { Call, Moment } from "../../model/trip.ts";
import { optionalList, optionalText, optionalTime } from "./fields.ts";
import { shapeStop } from "./place.ts";
import type * as Public from "./schemas.ts";

export function shapeCall(call: Call, moment: Moment): Public.Call {
  return { ...shapeStop(call.stop), ...shapeTimeAndPlatform(call, moment), cancelled: call.cancelled || undefined };
}

/** When, and at which platform. */
export function shapeTimeAndPlatform(call: Call, { planned, expected }: Moment) {
  const { zone } = call.stop;
  return { time: isoTime(planned, zone), expected: optionalTime(expected, zone), ...shapePlatforms(call) };
}

export function shapeTripStop(call: Call): Public.TripStop {
  const { stop, arrival, departure } = call;
  return {
    ...shapeStop(stop),
    arrival: optionalTime(arrival?.planned, stop.zone),
    departure: optionalTime(departure?.planned, stop.zone),
    expected_arrival: optionalTime(arrival?.expected, stop.zone),
    expected_departure: optionalTime(departure?.expected, stop.zone),
    ...shapePlatforms(call),
    cancelled: call.cancelled || undefined,
    notes: optionalList(restrictionsAt(call)),
  };
}

/** That nobody boards at the last stop, or alights at the first, goes without saying. */
export function restrictionsAt(call: Call): string[] {
  return [
    ...(call.noBoarding && call.departure ? ["no boarding"] : []),
    ...(call.noAlighting && call.arrival ? ["no alighting"] : []),
    ...requestAt(call),
  ];
}

export const requestAt = ({ onRequest }: Call): string[] => (onRequest ? [`request stop: ${REQUESTS[onRequest]}`] : []);

export const REQUESTS = { driver: "let the driver know", phone: "phone the operator beforehand" } as const;

const shapePlatforms = (call: Call) => ({
  platform: optionalText(call.platform),
  planned_platform: optionalText(call.plannedPlatform),
});
