import * as z from "zod/v4";
import { quoted } from "../../../lib/text.ts";
import { PerronError } from "../../../model/errors.ts";
import { type Place, stationOf } from "../../../model/place.ts";
import { type Instant, isoDate, localDay, MINUTE } from "../../../model/time.ts";
import { actual, type Call, type Formation, type Trip } from "../../../model/trip.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient } from "../../http/http.ts";
import { rowsOf } from "../../http/lenient.ts";
import { coachesOf } from "./coaches.ts";
import { SWISS_ZONE } from "./coverage.ts";
import { RAILWAYS } from "./ids.ts";
import { Text, Time } from "./xml.ts";

const DAYS_AHEAD = 3;
/** The two services need not agree to the minute, but another train of the same number is hours off. */
const MOST_APART = 30 * MINUTE;
/** Both mean that it has no data for this train. */
const NO_DATA = [400, 404];

const Reply = z.object({ formationsAtScheduledStops: z.array(z.unknown()) });
const Goal = z.object({
  fromVehicleAtPosition: z.number(),
  toVehicleAtPosition: z.number(),
  destinationStopPoint: z.object({ name: Text }),
});
const Stop = z.object({
  scheduledStop: z.object({
    stopPoint: z.object({ uic: z.number() }),
    stopTime: z.object({ arrivalTime: Time.nullish(), departureTime: Time.nullish() }),
  }),
  formationShort: z.object({
    formationShortString: z.string().max(5000).nullish(),
    vehicleGoals: z.array(Goal).nullish(),
  }),
});

function toFormationAtStop(json: unknown) {
  const { scheduledStop, formationShort } = Stop.parse(json);
  return {
    uic: String(scheduledStop.stopPoint.uic),
    time: scheduledStop.stopTime.departureTime ?? scheduledStop.stopTime.arrivalTime ?? 0,
    coaches: coachesOf(formationShort.formationShortString ?? ""),
    goals: formationShort.vehicleGoals ?? [],
  };
}

function fetchFormations(http: HttpClient, query: Record<string, string>, { signal }: RequestContext) {
  return http.send({
    method: "GET",
    path: "/v2/formations_stop_based",
    query,
    signal,
    readOnly: { cacheMs: 15 * MINUTE },
    expect: NO_DATA,
    read: (reply) =>
      NO_DATA.includes(reply.status)
        ? []
        : rowsOf(Reply.parse(JSON.parse(reply.text())).formationsAtScheduledStops, toFormationAtStop).rows,
  });
}

/** The next call at the place, or anywhere if none is given; failing that, the last one made. */
function callToShow({ calls }: Trip, at: Place | undefined, now: Instant): Call | undefined {
  const isAt = ({ stop }: Call, place: Place) =>
    stationOf(stop) === stationOf(place) || (stop.uic !== undefined && stop.uic === place.uic);
  const places = at && [at, ...(at.stations ?? [])];
  const served = calls.filter((call) => !call.cancelled && (places?.some((place) => isAt(call, place)) ?? true));
  return served.find(({ departure }) => departure && actual(departure) >= now) ?? served.at(-1);
}

function splitNotes(goals: z.infer<typeof Goal>[]): string[] {
  if (new Set(goals.map((goal) => goal.destinationStopPoint.name)).size < 2) return [];
  const parts = goals.map(
    (goal) =>
      `${goal.fromVehicleAtPosition} to ${goal.toVehicleAtPosition} for ${quoted(goal.destinationStopPoint.name)}`,
  );
  return [`The train divides. Its vehicles by position: ${parts.join("; ")}.`];
}

export interface FormationQuery {
  trip: Trip;
  /** The run's operating day. */
  day: string;
  at?: Place;
  now: Instant;
}

/** A trip is worth having without its coaches, so whatever goes wrong here is a note. */
export async function formationOf(
  http: HttpClient | undefined,
  { trip, day, at, now }: FormationQuery,
  context: RequestContext,
): Promise<{ formation?: Formation; notes: string[] }> {
  const missing = (reason: string) => ({ notes: [`The order of coaches is not shown. ${reason}`] });
  const evu = RAILWAYS.find(({ name }) => name === trip.operator)?.evu;
  const today = localDay(now, SWISS_ZONE);
  const call = callToShow(trip, at, now);
  if (!http) return missing("This server has no key for the Swiss formation service.");
  if (!evu || !trip.number) return missing("It is not available for this operator.");
  if (day < isoDate(today) || day > isoDate(today + DAYS_AHEAD))
    return missing(`It is published for trains that set out today or in the next ${DAYS_AHEAD} days.`);
  if (!call) return missing("The train does not call at that stop.");

  try {
    const formations = await fetchFormations(http, { evu, operationDate: day, trainNumber: trip.number }, context);
    const planned = (call.departure ?? call.arrival)?.planned ?? Infinity;
    const [here] = formations
      .filter(({ uic, time }) => uic === call.stop.uic && Math.abs(time - planned) <= MOST_APART)
      .sort((a, b) => Math.abs(a.time - planned) - Math.abs(b.time - planned));
    if (!here?.coaches.length) return missing(`None is published for this train at ${quoted(call.stop.name)}.`);
    const notes = splitNotes(here.goals);
    if (call.plannedPlatform) notes.push("The platform has changed, so check the sectors on its displays.");
    return { formation: { stopName: call.stop.name, coaches: here.coaches }, notes };
  } catch (error) {
    if (error instanceof PerronError) return missing(error.message);
    if (context.signal.aborted) return missing("The formation service did not answer in time.");
    throw error;
  }
}
