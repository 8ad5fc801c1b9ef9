import type { RouteTable } from "../../formats/gtfs/routes.ts";
import type { Stop } from "../../formats/gtfs/stops.ts";
import type { TripTable } from "../../formats/gtfs/trips.ts";
import { MODES } from "../../model/mode.ts";
import { APPROXIMATE_HEADWAY, EXACT_HEADWAY, type Routes, type Stops, type Trips } from "../feed.ts";
import { packStrings, sortedOrder } from "../strings.ts";
import type { Schedule } from "./schedule.ts";
import type { Signs } from "./signs.ts";

/** `zones` starts with the agency's. */
export function packStops(stops: readonly Stop[], station: Int32Array, zones: readonly string[]): Stops {
  const ids = stops.map((stop) => stop.id);
  return {
    id: packStrings(ids),
    byId: sortedOrder(ids),
    name: packStrings(stops.map((stop) => stop.name)),
    code: packStrings(stops.map((stop) => stop.code)),
    platform: packStrings(stops.map((stop) => stop.platform)),
    station,
    zone: Uint16Array.from(stops, (stop) => (stop.zone ? zones.indexOf(stop.zone) : 0)),
    wheelchair: Uint8Array.from(stops, (stop) => stop.wheelchair),
  };
}

export function packRoutes({ list, numbers }: RouteTable): Routes {
  return {
    id: packStrings([...numbers.keys()]),
    shortName: packStrings(list.map((route) => route.shortName)),
    longName: packStrings(list.map((route) => route.longName)),
    agencyId: packStrings(list.map((route) => route.agencyId)),
    operator: packStrings(list.map((route) => route.operator)),
    type: Uint16Array.from(list, (route) => route.type),
  };
}

export function packTrips({ list, numbers }: TripTable, schedule: Schedule, signs: Signs): Trips {
  const ids = [...numbers.keys()];
  return {
    id: packStrings(ids),
    byId: sortedOrder(ids),
    route: Int32Array.from(list, (trip) => trip.route),
    shortName: packStrings(list.map((trip) => trip.shortName)),
    sign: Int32Array.from(list, (trip) => trip.sign),
    signs: packStrings(signs.texts),
    mode: Uint8Array.from(list, (trip) => MODES.indexOf(trip.mode)),
    direction: Uint8Array.from(list, (trip) => trip.direction),
    wheelchair: Uint8Array.from(list, (trip) => trip.wheelchair),
    bike: Uint8Array.from(list, (trip) => trip.bike),
    headway: Uint8Array.from(schedule.workings, (working) =>
      working?.headway ? (working.headway.exact ? EXACT_HEADWAY : APPROXIMATE_HEADWAY) : 0,
    ),
    calls: Int32Array.from(schedule.workings, (working) => working?.course.firstCall ?? 0),
    callSequence: Int32Array.from(schedule.callSequence),
    callSign: Int32Array.from(schedule.callSign),
  };
}
