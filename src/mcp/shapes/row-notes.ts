import { connectionOnto, isAtRisk, type JudgedJourney, losesNoTime, type Verdict } from "../../model/connection.ts";
import { joinNotesOfRide } from "../../model/continuations.ts";
import { doubtNotes } from "../../model/doubt.ts";
import { type Journey, lastLeg, type Ride } from "../../model/journey.ts";
import type { Notice, NoticeOf } from "../../model/notice.ts";
import { distinctNotices, present } from "../../model/notice.ts";
import type { Margin } from "../../model/notices/journeys.ts";
import { doorsOf, hasLeft, isCancelledAt } from "../../model/status.ts";
import { isoTime, MINUTE } from "../../model/time.ts";
import type { BoardEntry, Call, Trip } from "../../model/trip.ts";
import type { BoardReply } from "../../travel/departures/board.ts";
import { atStop, gettingOnNotes, ontoRide } from "./boarding.ts";

/* What there is to know about one change, ride or call of a reply. */

const marginOf = ({ status, minutes, neededMinutes, hasTime, origin, reported, waits, checkIn }: Verdict): Margin => ({
  status,
  minutes,
  neededMinutes,
  hasTime,
  origin,
  reported,
  waits,
  checkIn,
});

export const riskNote = (connection: Verdict): Notice => ({
  code: "change_at_risk",
  stop: connection.stop.name,
  margin: marginOf(connection),
});

/** For a reply that has no place for words beside each change. Each is said once, however many offers share it. */
export const riskNotes = (connections: readonly Verdict[]): Notice[] =>
  distinctNotices(connections.filter(isAtRisk).map(riskNote));

export function tightNote(ride: Ride, journey: JudgedJourney): NoticeOf<"tight_change"> | undefined {
  const connection = connectionOnto(ride, journey);
  if (connection?.status !== "tight") return undefined;
  const { wayOn, arrivalIfMissed } = connection;
  const { stop, departure } = ride.from;
  return {
    code: "tight_change",
    margin: marginOf(connection),
    departure: isoTime(departure.planned, stop.zone),
    wayOn:
      wayOn && arrivalIfMissed !== undefined
        ? {
            line: wayOn.line,
            departure: isoTime(wayOn.departure, stop.zone),
            arrival: isoTime(arrivalIfMissed, lastLeg(journey).to.stop.zone),
            losesNoTime: losesNoTime(connection, journey) || undefined,
          }
        : undefined,
  };
}

export const rideNotes = (ride: Ride, journey: Journey): Notice[] => [
  ...gettingOnNotes(ontoRide(ride, journey)),
  ...(ride.barriers ?? []).map((barrier): Notice => ({ code: "barrier_at", ...barrier })),
  ...aboardNotes(ride, journey),
];

/** All but what it takes to get on. */
export const aboardNotes = (ride: Ride, journey: Journey): Notice[] =>
  present([
    ...doorsOf(ride, journey).map((call) => {
      const request = requestOf(call);
      return request && ({ code: "request_stop_at", stop: call.stop.name, request } as const);
    }),
    ...doubtNotes(ride, ride.from.stop.zone),
    ...joinNotesOfRide(ride, journey),
    ride.furtherTrips !== undefined && { code: "further_trips", count: ride.furtherTrips },
    ride.pass && { code: "pass_cover", ...ride.pass },
  ]);

/** A row stays unmarked within its own minute, in which it shows as due. */
export const departedRow = (entry: BoardEntry, { now, arrivals }: Pick<BoardReply, "now" | "arrivals">): Notice[] =>
  !arrivals && !isCancelledAt(entry, entry.call) && hasLeft(entry.moment, now - MINUTE) ? [{ code: "departed" }] : [];

/** Where it is known how to book, that is said instead. */
const requestOf = ({ onRequest, bookToBoard, bookToAlight }: Call) =>
  onRequest === "phone" && (bookToBoard ?? bookToAlight) ? undefined : onRequest;

export function requestAt(call: Call): Notice[] {
  const request = requestOf(call);
  return request ? [{ code: "request_stop", request }] : [];
}

/** That nobody boards at the last stop, or alights at the first, goes without saying. */
export const restrictionsAt = (call: Call, gettingOn = atStop(call)): Notice[] =>
  present([
    call.noBoarding && call.departure && { code: "no_boarding" },
    call.noAlighting && call.arrival && { code: "no_alighting" },
    ...requestAt(call),
    ...gettingOnNotes(gettingOn),
  ]);

export function earlyEnd({ calls, cancelled }: Trip): Notice[] {
  const last = calls.findLast((call) => !call.cancelled);
  return !cancelled && last && last !== calls.at(-1) ? [{ code: "ends_early", stop: last.stop.name }] : [];
}
