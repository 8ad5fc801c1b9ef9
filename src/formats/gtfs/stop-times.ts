import { CallStore } from "../../timetable/build/call-store.ts";
import type { StopTable, TripTable } from "../../timetable/build/records.ts";
import type { Headsigns } from "../../timetable/build/texts.ts";
import { ALIGHT, ASK_DRIVER, BOARD, NONE, PHONE_AHEAD } from "../../timetable/router/timetable.ts";
import type { Tables } from "./tables.ts";
import { parseCount, parseDecimal, parseOption, parseTime } from "./values.ts";

/** By `pickup_type` and `drop_off_type`. */
const PICKUP = [BOARD, 0, BOARD | PHONE_AHEAD, BOARD | ASK_DRIVER];
const DROP_OFF = [ALIGHT, 0, ALIGHT | PHONE_AHEAD, ALIGHT | ASK_DRIVER];

export async function readStopTimes(
  tables: Tables,
  stops: StopTable,
  trips: TripTable,
  signs: Headsigns,
): Promise<CallStore> {
  const store = new CallStore(trips.list.length);
  // Rows mostly come trip by trip, and comparing an id is quicker than looking it up.
  let tripId = "";
  let trip: number | undefined;
  await tables.read(
    "stop_times.txt",
    {
      required: ["trip_id", "stop_id", "stop_sequence", "arrival_time", "departure_time"],
      optional: ["pickup_type", "drop_off_type", "stop_headsign", "shape_dist_traveled"],
    },
    (row) => {
      if (row.trip_id !== tripId) {
        tripId = row.trip_id;
        trip = trips.numbers.get(tripId);
      }
      if (trip === undefined) return "unknown trip_id";
      const stop = stops.numbers.get(row.stop_id);
      if (stop === undefined) return row.stop_id ? "unknown stop_id" : "no stop_id";
      const sequence = parseCount(row.stop_sequence);
      if (sequence === undefined) return "bad stop_sequence";
      const { arrival_time: arrives, departure_time: leaves } = row;
      const arrival = optionalTime(arrives);
      const departure = leaves === arrives ? arrival : optionalTime(leaves);
      if (arrival === undefined || departure === undefined) return "bad time";
      const pickup = parseOption(row.pickup_type, 3);
      const dropOff = parseOption(row.drop_off_type, 3);
      if (pickup === undefined || dropOff === undefined) return "unknown pickup_type or drop_off_type";
      store.add(trip, {
        sequence,
        stop,
        flags: PICKUP[pickup]! | DROP_OFF[dropOff]!,
        sign: signs.numberOf(row.stop_headsign),
        arrival: arrival === NONE ? departure : arrival,
        departure: departure === NONE ? arrival : departure,
        distance: parseDecimal(row.shape_dist_traveled),
      });
      return undefined;
    },
  );
  return store;
}

const optionalTime = (text: string): number | undefined => (text === "" ? NONE : parseTime(text));
