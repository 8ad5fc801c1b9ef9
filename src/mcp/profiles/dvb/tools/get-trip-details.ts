import * as z from "zod/v4";
import { quoted, tidyId } from "../../../../lib/text.ts";
import { PerronError } from "../../../../model/errors.ts";
import type { TripQuestion } from "../../../../travel/trip/trip.ts";
import { flag, id, text } from "../../../tools/shared-arguments.ts";
import { TripDetails } from "../schemas.ts";
import { recordTool } from "../tool.ts";

/** VVO's own id, such as `voe:11003::R:j24`, is shared by all the runs of a line in one direction. */
const LINE_ID = /^\w+:[^:]+:[^:]*:[HR]:\w+$/;

const Input = z.object({
  trip_id: id("From get_route_details, or a departure's Id"),
  time: text("Only for an id like voe:11003::R:j24: when it leaves stop_id, in RFC 3339. Default now", 100),
  stop_id: text("Makes this stop Current, in place of the one that the vehicle is coming to"),
  mapdata: flag("There is no map data"),
});

export const getTripDetails = recordTool({
  name: "get_trip_details",
  title: "Follow one vehicle",
  description: "The stops of one vehicle's run, with their times and how far it has come. The trip_id alone is enough.",
  input: Input,
  output: TripDetails,
  async run(args, travel, context) {
    const question = questionOf(args);
    const reply = await travel.trip(question, context);
    const remarks = [
      question.line && "That id names a line and a direction. This is its first run at `stop_id` from `time` on.",
      question.tripId && args.time && "`time` was not used, as this `trip_id` names one run on one date.",
      args.mapdata && "There is no map data. Each stop has its coordinates.",
    ].filter((remark) => typeof remark === "string");
    const trip = { ...reply.trip, tripId: question.tripId ? tidyId(question.tripId) : reply.trip.tripId };
    return { ...reply, trip, askedStop: reply.askedStop ?? args.stop_id, notes: [...remarks, ...reply.notes] };
  },
  presenter: async () => (await import("../replies/trip.ts")).presentTrip,
});

function questionOf({ trip_id, stop_id, time }: z.output<typeof Input>): TripQuestion {
  if (!LINE_ID.test(trip_id)) return { tripId: trip_id };
  if (stop_id) return { line: trip_id, stop: stop_id, time };
  throw new PerronError(
    "INVALID_INPUT",
    `${quoted(trip_id)} names a line and a direction, not one vehicle. ` +
      "Add `stop_id` and `time`, or take a `trip_id` from get_route_details or monitor_departures.",
  );
}
