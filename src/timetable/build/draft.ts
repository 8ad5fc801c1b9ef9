import type { Stop } from "../../formats/gtfs/stops.ts";
import type { Transfers } from "../../formats/gtfs/transfers.ts";
import type { Trip } from "../../formats/gtfs/trips.ts";
import type { Draft, DraftTrip } from "../router/draft.ts";
import { type Calendar, modeTrait, NO_BIKE, NO_WHEELCHAIR } from "../router/timetable.ts";
import { throughLinks } from "./blocks.ts";
import type { Schedule } from "./schedule.ts";

interface Parts {
  calendar: Calendar;
  stops: readonly Stop[];
  station: Int32Array;
  trips: readonly Trip[];
  workings: Schedule["workings"];
  transfers: Transfers;
  stepFreeSeconds: Draft["stepFreeSeconds"];
}

/** Of the wheelchair and bike fields. */
const KNOWN_NO = 2;

export function draftTimetable(parts: Parts): Draft {
  const { calendar, stops, station, trips, transfers, stepFreeSeconds } = parts;
  return {
    calendar,
    stops: {
      lat: Float32Array.from(stops, (stop) => stop.lat),
      lon: Float32Array.from(stops, (stop) => stop.lon),
      station,
      traits: Int32Array.from(stops, (stop) => (stop.wheelchair === KNOWN_NO ? NO_WHEELCHAIR : 0)),
    },
    tripCount: trips.length,
    trips: draftTrips(parts),
    rules: transfers.rules,
    stepFreeSeconds,
    through: throughLinks(parts, transfers),
  };
}

function* draftTrips({ trips, workings }: Parts): Iterable<DraftTrip> {
  for (const [trip, { route, service, mode, wheelchair, bike }] of trips.entries()) {
    const working = workings[trip];
    if (!working) continue;
    yield {
      trip,
      route,
      service,
      traits: modeTrait(mode) | (wheelchair === KNOWN_NO ? NO_WHEELCHAIR : 0) | (bike === KNOWN_NO ? NO_BIKE : 0),
      stops: working.course.stops,
      flags: working.course.flags,
      times: working.times,
      starts: working.headway?.starts,
    };
  }
}
