import type { Spellings, Vocabulary } from "../../notices/names.ts";

export const DVB_VOCABULARY: Vocabulary = {
  means: {
    findPlaces: "find_stations",
    findNearby: "find_nearby_stations",
    plan: "get_route_details",
    planByArrival: "get_route_details with `isarrivaltime`",
    tripId: "one",
    departures: "monitor_departures",
    trip: "get_trip_details",
    saveContext: "set_origin, set_location or set_destination",
  },
};

/** The same in all its tools. */
export const DVB_SPELLINGS: Spellings = {
  from: "origin",
  to: "destination",
  origin: "origin",
  destination: "destination",
  here: "location",
  stop: "stop_id",
  arrive_by: "time",
  modes: "mot",
};
