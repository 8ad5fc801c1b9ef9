import type { Mode } from "../../model/mode.ts";
import type { Signs } from "../../timetable/build/signs.ts";
import type { ServiceTable } from "./calendar.ts";
import { tripMode } from "./modes.ts";
import type { RouteTable } from "./routes.ts";
import type { Tables } from "./tables.ts";
import { addId, detached, parseName, parseOption } from "./values.ts";

export interface Trip {
  route: number;
  service: number;
  shortName: string;
  sign: number;
  mode: Mode;
  direction: number;
  wheelchair: number;
  bike: number;
  block: string;
}

export interface TripTable {
  list: Trip[];
  numbers: Map<string, number>;
}

const NO_DIRECTION = 2;

export async function readTrips(
  tables: Tables,
  routes: RouteTable,
  services: ServiceTable,
  signs: Signs,
): Promise<TripTable> {
  const list: Trip[] = [];
  const numbers = new Map<string, number>();
  await tables.read(
    "trips.txt",
    {
      required: ["trip_id", "route_id", "service_id"],
      optional: [
        "trip_headsign",
        "trip_short_name",
        "direction_id",
        "block_id",
        "wheelchair_accessible",
        "bikes_allowed",
      ],
    },
    (row) => {
      if (!row.trip_id) return "no trip_id";
      if (numbers.has(row.trip_id)) return "duplicate trip_id";
      const route = routes.numbers.get(row.route_id);
      if (route === undefined) return "unknown route_id";
      const service = services.numbers.get(row.service_id);
      if (service === undefined) return "unknown service_id";
      const shortName = parseName(row.trip_short_name);
      addId(numbers, row.trip_id);
      list.push({
        route,
        service,
        shortName,
        sign: signs.numberOf(row.trip_headsign),
        mode: tripMode(routes.list[route]!.mode, routes.list[route]!.shortName, shortName),
        direction: row.direction_id ? (parseOption(row.direction_id, 1) ?? NO_DIRECTION) : NO_DIRECTION,
        wheelchair: parseOption(row.wheelchair_accessible, 2) ?? 0,
        bike: parseOption(row.bikes_allowed, 2) ?? 0,
        block: detached(row.block_id),
      });
      return undefined;
    },
  );
  return { list, numbers };
}
