import * as z from "zod/v4";
import { tidyId } from "../../../../lib/text.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import { flag, id, line, text, whole } from "../../../tools/shared-arguments.ts";
import { translate } from "../../translation.ts";
import { MODES_OF, MOTS } from "../mots.ts";
import { Monitor, Routes, TripDetails } from "../schemas.ts";
import { COMMON, NO_ARGUMENTS, recordTool, SELF_CONTAINED, sentence } from "../tool.ts";
import { DRESDEN_ZONE } from "../user-context.ts";

export const monitorDepartures = recordTool({
  name: "monitor_departures",
  title: "Next departures",
  description:
    "What leaves a stop next, with live times where known. Give stop_id or stop_name; with neither, the saved " +
    "location is used. A departure's Id is a trip_id for get_trip_details.",
  input: z.object({
    stop_id: text("From find_stations, such as 33000028"),
    stop_name: text("Used when there is no stop_id"),
    mot: z.array(z.enum(MOTS)).max(20).optional().describe("Only these kinds of vehicle; Train is all trains"),
    line,
    limit: whole(1, 100, "Default 10"),
  }),
  output: Monitor,
  run: ({ stop_id, stop_name, mot, line, limit }, travel, context) => {
    const modes = mot?.length ? mot.flatMap((kind) => MODES_OF[kind]) : undefined;
    return travel.board({ stop: stop_id ?? stop_name, modes, line, limit }, context);
  },
  presenter: async () => (await import("../replies/departures.ts")).presentMonitor,
});

const lineIds = () => import("../line-id.ts");

const TripInput = z.object({
  trip_id: id("From get_route_details, or a departure's Id"),
  time: text("Only for an id like voe:11003::R:j24: when it leaves stop_id, in RFC 3339. Default now", 100),
  stop_id: text("Makes this stop Current, in place of the one that the vehicle is coming to"),
  mapdata: flag("There is no map data"),
});

export const getTripDetails = recordTool({
  name: "get_trip_details",
  title: "Follow one vehicle",
  description: "The stops of one vehicle's run, with their times and how far it has come. The trip_id alone is enough.",
  input: TripInput,
  output: TripDetails,
  remarks: ({ mapdata = false }) => [mapdata && "There is no map data. Each stop has its coordinates."],
  async run({ trip_id, stop_id, time }, travel, context) {
    const { isLineId, runOfLineId } = await lineIds();
    if (isLineId(trip_id)) return runOfLineId({ id: trip_id, stop: stop_id, time }, travel, context);
    const reply = await travel.trip({ tripId: trip_id }, context);
    const remarks = time === undefined ? [] : ["`time` was not used, as this `trip_id` names one run on one date."];
    return { ...reply, trip: { ...reply.trip, tripId: tidyId(trip_id) }, askedStop: stop_id, remarks };
  },
  presenter: async () => (await import("../replies/departures.ts")).presentTrip,
});

const ROUTES = 4;

export const getRouteDetails = recordTool({
  name: "get_route_details",
  title: "Plan a route",
  description: "Routes from one place to another, with their times. Each ride has a trip_id for get_trip_details.",
  input: z.object({
    origin: text("A name, id or lat,lon. Default: the saved origin, or else location"),
    destination: text("A name, id or lat,lon. Default: the saved destination"),
    time: text("RFC 3339, or words such as tomorrow 8:30. Default now", 100),
    isarrivaltime: flag("time is the latest arrival"),
    shorttermchanges: flag("Known changes always apply"),
    format: z.enum(["json"]).optional(),
    via: text("A stop to pass through"),
  }),
  output: Routes,
  remarks: ({ shorttermchanges }) => [
    shorttermchanges === false && "Known short-term changes apply, despite `shorttermchanges`.",
  ],
  async run({ origin, destination, time, isarrivaltime, via }, travel, context) {
    if (isarrivaltime && !time) {
      throw new WordedError("INVALID_INPUT", "`isarrivaltime` has no `time` to go with. Say when to arrive.");
    }
    const when = isarrivaltime ? { arriveBy: time } : { time };
    const reply = await travel.plan({ from: origin, to: destination, via, ...when, limit: ROUTES }, context);
    await travel.followed.follow((await lineIds()).runsOfRoutes(reply.journeys), context);
    return reply;
  },
  presenter: async () => (await import("../replies/routes.ts")).presentRoutes,
});

export const now = translate({
  name: "now",
  ...COMMON,
  title: "The time in Dresden",
  description: "The current time in Dresden, in RFC 3339. The other tools take it by default.",
  annotations: SELF_CONTAINED,
  input: NO_ARGUMENTS,
  async run(_args, { clock }) {
    const { isoTime } = await import("../../../../model/time.ts");
    return sentence(isoTime(clock(), DRESDEN_ZONE));
  },
});
