import { DAY_SECONDS } from "../../timetable/router/service-days.ts";
import { LIMITS, tooMany } from "./limits.ts";
import type { Tables } from "./tables.ts";
import type { TripTable } from "./trips.ts";
import { parseCount, parseOption, parseTime } from "./values.ts";

export interface Headway {
  /** In order. Empty if no row of the trip was usable: its stop times are only a template, so it does not run. */
  starts: number[];
  exact: boolean;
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
