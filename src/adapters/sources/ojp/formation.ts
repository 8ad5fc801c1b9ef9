import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import type { Notice } from "../../../model/notice.ts";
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

function splitNotes(goals: z.infer<typeof Goal>[]): Notice[] {
  if (new Set(goals.map((goal) => goal.destinationStopPoint.name)).size < 2) return [];
  const portions = goals.map((goal) => ({
    first: goal.fromVehicleAtPosition,
    last: goal.toVehicleAtPosition,
    towards: goal.destinationStopPoint.name,
  }));
  return [{ code: "train_divides", portions }];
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
): Promise<{ formation?: Formation; notes: Notice[] }> {
  const missing = (notice: Notice) => ({ notes: [notice] });
  const evu = RAILWAYS.find(({ name }) => name === trip.operator)?.evu;
  const today = localDay(now, SWISS_ZONE);
  const call = callToShow(trip, at, now);
  if (!http) return missing({ code: "no_formation", why: "no_key" });
  if (!evu || !trip.number) return missing({ code: "no_formation", why: "operator" });
  if (day < isoDate(today) || day > isoDate(today + DAYS_AHEAD))
    return missing({ code: "no_formation_yet", daysAhead: DAYS_AHEAD });
  if (!call) return missing({ code: "no_formation", why: "not_calling" });

  try {
    const formations = await fetchFormations(http, { evu, operationDate: day, trainNumber: trip.number }, context);
    const planned = (call.departure ?? call.arrival)?.planned ?? Infinity;
    const [here] = formations
      .filter(({ uic, time }) => uic === call.stop.uic && Math.abs(time - planned) <= MOST_APART)
      .sort((a, b) => Math.abs(a.time - planned) - Math.abs(b.time - planned));
    if (!here?.coaches.length) return missing({ code: "no_formation_at", stop: call.stop.name });
    const notes = splitNotes(here.goals);
    if (call.plannedPlatform) notes.push({ code: "sectors_may_differ" });
    return { formation: { stopName: call.stop.name, coaches: here.coaches }, notes };
  } catch (error) {
    if (error instanceof PerronError) return missing({ code: "formation_failed", cause: error.notice });
    if (context.signal.aborted) return missing({ code: "no_formation", why: "too_slow" });
    throw error;
  }
}
