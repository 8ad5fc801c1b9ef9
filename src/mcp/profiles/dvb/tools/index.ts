import { FIELDS } from "../context-fields.ts";
import { elicitPlace, getUserContext, resetContext, setPlace } from "./context.ts";
import { findNearbyStations, findPois, findStations, osmLinksFromQuery } from "./find-points.ts";
import { getRouteDetails } from "./get-route-details.ts";
import { getTripDetails } from "./get-trip-details.ts";
import { listLines } from "./list-lines.ts";
import { lookupStopId } from "./lookup-stop-id.ts";
import { monitorDepartures } from "./monitor-departures.ts";
import { now } from "./now.ts";
import { osmLink } from "./osm-link.ts";

export const TOOLS = [
  getUserContext,
  ...FIELDS.map(setPlace),
  ...FIELDS.map(elicitPlace),
  resetContext,
  findStations,
  findNearbyStations,
  findPois,
  lookupStopId("lookup_stop_id"),
  lookupStopId("lookup_stop_id_tool"),
  listLines,
  monitorDepartures,
  getTripDetails,
  getRouteDetails,
  now,
  osmLink,
  osmLinksFromQuery,
];
