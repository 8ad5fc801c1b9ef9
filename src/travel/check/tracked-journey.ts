import { nth } from "../../lib/nth.ts";
import { walkingToCheckIn } from "../../model/check-in.ts";
import { type Boarding, boardingsOf, timeOf } from "../../model/connection.ts";
import { durationOf, type Journey, type Leg, timedByRides, type Walk } from "../../model/journey.ts";
import type { Instant } from "../../model/time.ts";
import { actual, type Call, type Continuation, delayMinutes, type Moment } from "../../model/trip.ts";

/** A ride within its vehicle's whole run. */
export interface TrackedLeg extends Boarding {
  calls: Call[];
  /** Where in `calls` the ride begins and ends. */
  board: number;
  alight: number;
  /** Of that run, where it was found from a description. */
  continuations?: Continuation[];
}

/** A journey in the form in which it is judged. */
export interface TrackedJourney {
  legs: TrackedLeg[];
  /** From the last ride to the destination. */
  lastWalks: Walk[];
}

export function track(journey: { legs: readonly Leg[] }): TrackedJourney {
  const legs = boardingsOf(journey).map(({ walks, ride }) => {
    const calls = [ride.from, ...ride.stops, ride.to];
    // Whether the traveller has checked in by now is not known.
    return { walks, ride: { ...ride, missesCheckIn: undefined }, calls, board: 0, alight: calls.length - 1 };
  });
  const rest = journey.legs.slice(journey.legs.findLastIndex(({ kind }) => kind === "ride") + 1);
  return { legs, lastWalks: rest.filter((part) => part.kind === "walk") };
}

export function journeyOf({ legs, lastWalks }: TrackedJourney): Journey {
  const all = [...legs.flatMap(({ walks, ride }) => [...walks, ride]), ...lastWalks];
  return walkingToCheckIn({ legs: timedByRides(all) as Journey["legs"] });
}

export const startOf = (leg: TrackedLeg): Instant => timeOf(leg, leg.ride.from.departure);
export const endOf = (leg: TrackedLeg): Instant => timeOf(leg, leg.ride.to.arrival);

/** When the vehicle reaches a call, or leaves it if it is its first. */
export const reachedAt = (leg: TrackedLeg, call: Call): Instant =>
  timeOf(leg, call.arrival ?? call.departure ?? leg.ride.to.arrival);

/** The ride's times in turn, from its departure to its arrival. */
export const momentsOf = ({ ride: { from, stops, to } }: TrackedLeg): Moment[] =>
  [
    from.departure,
    ...stops.flatMap(({ arrival, departure, cancelled }) => (cancelled ? [] : [arrival, departure])),
    to.arrival,
  ].filter((moment) => moment !== undefined);

/** By live data: the ride's delay where it is due next, or once it is over, at its end. */
export function delayNow(leg: TrackedLeg, now: Instant): number | undefined {
  const next = momentsOf(leg).find((moment) => moment.expected !== undefined && actual(moment) >= now);
  return delayMinutes(next ?? leg.ride.to.arrival);
}

/** At the destination. A journey that is all on foot ends when its walk does. */
export function finishOf({ legs, lastWalks }: TrackedJourney): Instant {
  const last = legs.at(-1);
  return (last ? endOf(last) : nth(lastWalks, 0).from.departure.planned) + durationOf(lastWalks);
}

/** The ride with nothing but its planned times. */
export function asPlanned(leg: TrackedLeg): TrackedLeg {
  const planned = <T extends Call>(call: T): T => ({
    ...call,
    ...(call.arrival && { arrival: { planned: call.arrival.planned } }),
    ...(call.departure && { departure: { planned: call.departure.planned } }),
  });
  const { ride, calls } = leg;
  return {
    ...leg,
    ride: { ...ride, from: planned(ride.from), to: planned(ride.to), stops: ride.stops.map(planned) },
    calls: calls.map(planned),
  };
}
