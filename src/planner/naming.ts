import { numberInSign, readTripName, showsNumber } from "../model/line.ts";
import { MODES } from "../model/mode.ts";
import { isTrolleybus } from "../model/special-buses.ts";
import type { Service } from "../model/trip.ts";
import { type Feed, RAILWAY_BUS, replacedBy, SCHOOL_BUS } from "../timetable/feed.ts";
import { stringAt } from "../timetable/strings.ts";

export type TripName = Pick<Service, "mode" | "line" | "number" | "replaces" | "railwayBus" | "school" | "trolleybus">;

/** What a trip is called, as its import settled. `tripName` and `sign` are those of an extra run on the trip's line. */
export function nameOf(feed: Feed, trip: number, tripName?: string, sign = ""): TripName {
  const { trips } = feed;
  const name: TripName = { mode: MODES[trips.mode[trip]!]!, line: stringAt(trips.lines, trips.line[trip]!) };
  if (trips.special[trip] === SCHOOL_BUS) name.school = true;
  else if (trips.special[trip]) name.replaces = replacedBy(trips, trip);
  else if (name.mode === "bus" && isTrolleybus(feed.routes.type[trips.route[trip]!]!)) name.trolleybus = true;
  if (trips.special[trip] === RAILWAY_BUS) name.railwayBus = true;
  const number =
    tripName === undefined
      ? stringAt(trips.number, trip)
      : showsNumber(name) && (readTripName(tripName).number ?? numberInSign(sign)?.number);
  if (number) name.number = number;
  return name;
}
