import { LIMITS, tooMany } from "../../timetable/build/limits.ts";
import type { Headway, RouteTable, Trip, TripTable } from "../../timetable/build/records.ts";
import { addId, detached, type Headsigns, parseName } from "../../timetable/build/texts.ts";
import { DAY_SECONDS } from "../../timetable/router/service-days.ts";
import type { Services } from "./calendar.ts";
import { IdMap } from "./ids.ts";
import type { Tables } from "./tables.ts";
import { parseCount, parseOption, parseTime } from "./values.ts";

const NO_DIRECTION = 2;

export async function readTrips(
  tables: Tables,
  routes: RouteTable,
  services: Services,
  signs: Headsigns,
): Promise<TripTable> {
  const list: Trip[] = [];
  const numbers = new IdMap<number>();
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
      addId(numbers, row.trip_id);
      list.push({
        route,
        service,
        shortName: parseName(row.trip_short_name),
        sign: signs.numberOf(row.trip_headsign),
        mode: routes.list[route]!.mode,
        line: "",
        number: "",
        replaces: undefined,
        railwayBus: undefined,
        school: undefined,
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

/** By trip. */
export async function readFrequencies(tables: Tables, trips: TripTable): Promise<Map<number, Headway>> {
  const headways = new Map<number, Headway>();
  let total = 0;
  await tables.read(
    "frequencies.txt",
    { required: ["trip_id", "start_time", "end_time", "headway_secs"], optional: ["exact_times"] },
    (row) => {
      const trip = trips.numbers.get(row.trip_id);
      if (trip === undefined) return "unknown trip_id";
      const headway = headways.get(trip) ?? { starts: [], exact: true };
      headways.set(trip, headway);

      const start = parseTime(row.start_time);
      let end = parseTime(row.end_time);
      if (start === undefined || end === undefined) return "bad time";
      if (start - end >= DAY_SECONDS / 2) end += DAY_SECONDS;
      if (end <= start) return "end_time is not after start_time";
      const seconds = parseCount(row.headway_secs);
      if (!seconds) return "bad headway_secs";
      const count = Math.ceil((end - start) / seconds);
      if (headway.starts.length + count > LIMITS.startsPerTrip) {
        return `more than ${LIMITS.startsPerTrip} departures of one trip`;
      }
      total += count;
      if (total > LIMITS.starts) throw tooMany("departures in frequencies.txt", LIMITS.starts);

      for (let time = start; time < end; time += seconds) headway.starts.push(time);
      headway.exact &&= parseOption(row.exact_times, 1) === 1;
      return undefined;
    },
  );
  for (const headway of headways.values()) headway.starts = [...new Set(headway.starts)].sort((a, b) => a - b);
  return headways;
}
