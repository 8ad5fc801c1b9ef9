import { nth } from "../../lib/nth.ts";
import type { Boarding } from "../../model/connection.ts";
import { boardingsOf, timeOf } from "../../model/connection.ts";
import type { Journey, Leg, Walk } from "../../model/journey.ts";
import type { Instant } from "../../model/time.ts";
import { actual, type Call } from "../../model/trip.ts";
import { durationOf } from "../../model/walk.ts";

/** A ride within its vehicle's whole run. */
export interface Stage extends Boarding {
  calls: Call[];
  /** Where in `calls` the ride begins and ends. */
  board: number;
  alight: number;
}

/** A journey in the form in which it is judged. */
export interface Course {
  stages: Stage[];
  /** From the last ride to the destination. */
  lastWalks: Walk[];
}

export function courseOf(journey: { legs: readonly Leg[] }): Course {
  const stages = boardingsOf(journey).map(({ walks, ride }) => {
    const calls = [ride.from, ...ride.stops, ride.to];
    return { walks, ride, calls, board: 0, alight: calls.length - 1 };
  });
  const rest = journey.legs.slice(journey.legs.findLastIndex(({ kind }) => kind === "ride") + 1);
  return { stages, lastWalks: rest.filter((part) => part.kind === "walk") };
}

/** Walks have no timetable: each moves with the ride before it, and the first with the ride that it leads to. */
export function journeyOf({ stages, lastWalks }: Course): Journey {
  const all: Leg[] = [];
  let free: Instant | undefined;
  for (const stage of stages) {
    const { walks, ride } = stage;
    all.push(...startingAt(walks, free ?? actual(ride.from.departure) - durationOf(walks)), ride);
    free = actual(ride.to.arrival);
  }
  all.push(...(free === undefined ? lastWalks : startingAt(lastWalks, free)));
  return { legs: all as Journey["legs"] };
}

function startingAt(walks: Walk[], start: Instant): Walk[] {
  return walks.map((walk, index) => ({
    ...walk,
    from: { ...walk.from, departure: { planned: start + durationOf(walks.slice(0, index)) } },
    to: { ...walk.to, arrival: { planned: start + durationOf(walks.slice(0, index + 1)) } },
  }));
}

export const startOf = (stage: Stage): Instant => timeOf(stage, stage.ride.from.departure);
export const endOf = (stage: Stage): Instant => timeOf(stage, stage.ride.to.arrival);

/** When the vehicle reaches a call, or leaves it if it is its first. */
export const reachedAt = (stage: Stage, call: Call): Instant =>
  timeOf(stage, call.arrival ?? call.departure ?? stage.ride.to.arrival);

/** At the destination. A course that is all on foot ends when its walk does. */
export function finishOf({ stages, lastWalks }: Course): Instant {
  const last = stages.at(-1);
  return (last ? endOf(last) : nth(lastWalks, 0).from.departure.planned) + durationOf(lastWalks);
}

/** The ride with nothing but its planned times. */
export function asPlanned(stage: Stage): Stage {
  const planned = <T extends Call>(call: T): T => ({
    ...call,
    ...(call.arrival && { arrival: { planned: call.arrival.planned } }),
    ...(call.departure && { departure: { planned: call.departure.planned } }),
  });
  const { ride, calls } = stage;
  return {
    ...stage,
    ride: { ...ride, from: planned(ride.from), to: planned(ride.to), stops: ride.stops.map(planned) },
    calls: calls.map(planned),
  };
}
