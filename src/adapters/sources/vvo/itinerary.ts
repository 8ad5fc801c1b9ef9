import * as z from "zod/v4";
import { isTrain } from "../../../model/mode.ts";
import { type Instant, MINUTE, SECOND } from "../../../model/time.ts";
import { actual, type Call, type Moment } from "../../../model/trip.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Api, ask } from "./api.ts";
import { type Grid, loadGrid } from "./area.ts";
import { Id, isCancelled, momentOf, OptionalText, occupancyOf, Platform, Rows, Text, Time } from "./fields.ts";
import type { Run } from "./run.ts";
import { stopOf } from "./stops.ts";

/** The service has one time for each stop of a run: the departure, or at the last one the arrival. */
export interface ItineraryStop {
  moment: Moment;
  call: Call;
  /** The stop that was asked about, not where the vehicle is. */
  isAsked: boolean;
}

export interface Itinerary {
  rows: ItineraryStop[];
  unreadable: number;
}

const Reply = z.object({ Stops: Rows });
const Stop = z.object({
  Id,
  Name: Text,
  Place: OptionalText,
  Latitude: z.number().nullish(),
  Longitude: z.number().nullish(),
  Position: z.string(),
  Time,
  RealTime: Time.nullish(),
  State: z.string().nullish(),
  Platform,
  Occupancy: z.string().nullish(),
});

function itineraryStopOf(json: unknown, grid: Grid): ItineraryStop {
  const row = Stop.parse(json);
  const position = grid.positionOf(row.Longitude, row.Latitude);
  return {
    moment: momentOf(row.Time, row.RealTime, row.State),
    call: {
      stop: stopOf({ id: row.Id, name: row.Name, town: row.Place, position }, grid),
      platform: row.Platform,
      cancelled: isCancelled(row.State) || undefined,
      occupancy: occupancyOf(row.Occupancy),
    },
    isAsked: row.Position === "Current",
  };
}

/** The first run of the line and direction that really leaves the stop at or after `time`. */
async function firstFrom(api: Api, { tripId, stopId }: Run, time: Instant): Promise<Itinerary | undefined> {
  const grid = await loadGrid();
  return ask(api, {
    path: "/dm/trip",
    body: { tripid: tripId, stopid: stopId, time: `/Date(${time}+0000)/` },
    cacheMs: 30 * SECOND,
    read: (reply) => rowsOf(Reply.parse(reply).Stops, (row) => itineraryStopOf(row, grid)),
  });
}

const MOST_RUNS_TRIED = 4;

/** Steps from `start` through the runs of the line, as a delay can put others in front, until it meets this very one. */
export async function itineraryOf(api: Api, run: Run, start: Instant): Promise<Itinerary | undefined> {
  if (!run.tripId) return undefined;
  const longestDwell = run.arrives ? (isTrain(run.mode) ? 14 : 4) * MINUTE : 0;
  for (let tried = 0, time = start; tried < MOST_RUNS_TRIED; tried++) {
    const itinerary = await firstFrom(api, run, time);
    const moment = itinerary?.rows.find((stop) => stop.isAsked)?.moment;
    if (!moment) break;
    if (moment.planned >= run.time && moment.planned <= run.time + longestDwell) return itinerary;
    if (actual(moment) < time) break;
    time = actual(moment) + SECOND;
  }
  return undefined;
}
