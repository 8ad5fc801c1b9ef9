import * as z from "zod/v4";
import { quoted, tidyId } from "../../../../lib/text.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import type { TripQuestion } from "../../../../travel/trip/trip.ts";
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

/** VVO's own id, such as `voe:11003::R:j24`, is shared by all the runs of a line in one direction. */
const LINE_ID = /^\w+:[^:]+:[^:]*:[HR]:\w+$/;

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
  remarks: ({ trip_id, time, mapdata = false }) => [
    LINE_ID.test(trip_id)
      ? "That id names a line and a direction. This is its first run at `stop_id` from `time` on."
      : time !== undefined && "`time` was not used, as this `trip_id` names one run on one date.",
    mapdata && "There is no map data. Each stop has its coordinates.",
  ],
  async run(args, travel, context) {
    const question = questionOf(args);
    const reply = await travel.trip(question, context);

    const trip = { ...reply.trip, tripId: question.tripId ? tidyId(question.tripId) : reply.trip.tripId };
    return { ...reply, trip, askedStop: reply.askedStop ?? args.stop_id };
  },
  presenter: async () => (await import("../replies/departures.ts")).presentTrip,
});

function questionOf({ trip_id, stop_id, time }: z.output<typeof TripInput>): TripQuestion {
  if (!LINE_ID.test(trip_id)) return { tripId: trip_id };
  if (stop_id) return { line: trip_id, stop: stop_id, time };
  throw new WordedError(
    "INVALID_INPUT",
    `${quoted(trip_id)} names a line and a direction, not one vehicle. ` +
      "Add `stop_id` and `time`, or take a `trip_id` from get_route_details or monitor_departures.",
  );
}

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
    return travel.plan({ from: origin, to: destination, via, ...when, limit: ROUTES }, context);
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
