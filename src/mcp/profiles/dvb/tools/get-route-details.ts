import * as z from "zod/v4";
import { PerronError } from "../../../../model/errors.ts";
import { flag, text } from "../../../tools/shared-arguments.ts";
import { Routes } from "../schemas.ts";
import { recordTool } from "../tool.ts";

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
  async run({ origin, destination, time, isarrivaltime, shorttermchanges, via }, travel, context) {
    if (isarrivaltime && !time) {
      throw new PerronError("INVALID_INPUT", "`isarrivaltime` has no `time` to go with. Say when to arrive.");
    }
    const when = isarrivaltime ? { arriveBy: time } : { time };
    const reply = await travel.plan({ from: origin, to: destination, via, ...when, limit: ROUTES }, context);
    if (shorttermchanges !== false) return reply;
    return { ...reply, notes: [...reply.notes, "Known short-term changes apply, despite `shorttermchanges`."] };
  },
  presenter: async () => (await import("../replies/routes.ts")).presentRoutes,
});
