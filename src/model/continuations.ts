import { type Journey, type Ride, ridesOf } from "./journey.ts";
import { distinctNotices, type Notice, present } from "./notice.ts";
import { type BoardEntry, type Continuation, delayMinutes, type Join, type Moment } from "./trip.ts";

/* What is said of a vehicle that runs as several trips. Whatever rests on an inferred join says so. */

const inferredAt = (stop: string | undefined | false): Notice | false => !!stop && { code: "join_inferred", stop };

/** Whoever is to get on must not count on a delay that no live data states. */
export const carriedDelayNotes = (moments: readonly (Moment | undefined)[]): Notice[] =>
  moments.some((moment) => moment?.carried && delayMinutes(moment)) ? [{ code: "delay_carried" }] : [];

export const continuationNotes = (continuations: readonly Continuation[]): Notice[] =>
  continuations.flatMap(({ line, towards, stop, isPortion, inferred }) =>
    present([
      isPortion ? { code: "portion_continues_as", stop, line, towards } : { code: "continues_as", line, towards },
      inferredAt(inferred && stop),
    ]),
  );

export const joinNotes = (joins: readonly Join[]): Notice[] =>
  joins.flatMap(({ stop, inferred, names }) =>
    present([names && { code: "renamed_on_the_way", stop, ...names }, inferredAt(inferred && stop)]),
  );

export function joinNotesOfRide(ride: Ride, journey: Journey): Notice[] {
  const rides = ridesOf(journey);
  const next = rides[rides.indexOf(ride) + 1];
  const { division } = ride;
  // A ride may have been cut short since it was planned.
  const stillAboard = next?.stayAboard ? [...ride.stops, ride.to] : ride.stops;
  return present([
    inferredAt(ride.stayAboard && ride.inferredJoin && ride.from.stop.name),
    ride.coupled && rides[0] !== ride && { code: "coupled_change", stop: ride.from.stop.name },
    division && stillAboard.some(({ stop }) => stop.name === division.stop) && { code: "board_portion", ...division },
    // Where the traveller stays aboard, the next ride says it. For anyone else, only the sign rests on the join.
    !(next?.stayAboard && next.inferredJoin) &&
      !!ride.inferredAt && { code: "destination_inferred", stop: ride.inferredAt },
    ...carriedDelayNotes([ride.from.departure, ride.to.arrival]),
  ]);
}

export const joinNotesOfRow = ({ alsoAs, portions = [], inferredAt: stop, moment }: BoardEntry): Notice[] =>
  distinctNotices(
    present([
      alsoAs && { code: "also_runs_as", lines: alsoAs },
      ...continuationNotes(portions),
      inferredAt(stop),
      ...carriedDelayNotes([moment]),
    ]),
  );
