import { type Journey, type Ride, ridesOf } from "./journey.ts";
import { type Instant, MINUTE } from "./time.ts";
import { actual, type Call, delayMinutes, isStatedTime, type Moment, type Service } from "./trip.ts";

// The rules for late and cancelled. Those for a change are in connection.ts.

export type Status = "timetable" | "on_time" | "delayed" | "early" | "cancelled";

const NOTABLE_DELAY = 5 * MINUTE;

/** The status of a ride or a call, from its arrivals and departures. "On time" needs live data for all of them. */
export function statusOf(moments: readonly Moment[], cancelled = false): Status {
  if (cancelled) return "cancelled";
  const delays = moments.map(delayMinutes);
  if (delays.some((delay) => delay !== undefined && delay > 0)) return "delayed";
  if (delays.some((delay) => delay !== undefined && delay < 0)) return "early";
  return moments.length > 0 && moments.every(isStatedTime) ? "on_time" : "timetable";
}

/** A late vehicle has not left until it is expected to. */
export const hasLeft = (departure: Moment, now: Instant): boolean => actual(departure) < now;

/** A board that ends then would have listed the vehicle, but for a delay that its travellers want to hear of. */
export const isPushedPast = (moment: Moment, end: Instant): boolean =>
  moment.planned <= end && actual(moment) >= Math.max(end, moment.planned + NOTABLE_DELAY);

/** The vehicle does not run, or does not call there. */
export const isCancelledAt = (service: Service, call: Call): boolean => Boolean(service.cancelled || call.cancelled);

/** A cancelled stop is nothing to someone who stays aboard through it. */
export const cannotBoard = (ride: Ride): boolean =>
  ride.stayAboard ? Boolean(ride.cancelled) : isCancelledAt(ride, ride.from);

export const cannotAlight = (ride: Ride, next: Ride | undefined): boolean =>
  next?.stayAboard ? Boolean(ride.cancelled) : isCancelledAt(ride, ride.to);

/** Whether a ride, or a stop where one is boarded or left, is cancelled. */
export const isCancelled = (journey: Journey): boolean =>
  ridesOf(journey).some((ride, index, rides) => cannotBoard(ride) || cannotAlight(ride, rides[index + 1]));

export const rideStatus = (ride: Ride, journey: Journey): Status =>
  statusOf(momentsOf(ride), cannotBoard(ride) || cannotAlight(ride, rideAfter(ride, journey)));

export const journeyStatus = (journey: Journey): Status =>
  statusOf(ridesOf(journey).flatMap(momentsOf), isCancelled(journey));

/** The calls where the traveller gets on or off, which are not those where they stay aboard. */
export const doorsOf = (ride: Ride, journey: Journey): Call[] => [
  ...(ride.stayAboard ? [] : [ride.from]),
  ...(rideAfter(ride, journey)?.stayAboard ? [] : [ride.to]),
];

const momentsOf = (ride: Ride): Moment[] => [ride.from.departure, ride.to.arrival];

function rideAfter(ride: Ride, journey: Journey): Ride | undefined {
  const rides = ridesOf(journey);
  return rides[rides.indexOf(ride) + 1];
}
