import type { RouteTable, StopTable, TripTable } from "../../timetable/build/records.ts";
import type { Schedule } from "../../timetable/build/schedule.ts";
import type { Headsigns } from "../../timetable/build/texts.ts";

/** What has been read of a feed by the time its names are settled. */
export interface Parts {
  stops: StopTable;
  routes: RouteTable;
  trips: TripTable;
  signs: Headsigns;
  schedule: Schedule;
}
