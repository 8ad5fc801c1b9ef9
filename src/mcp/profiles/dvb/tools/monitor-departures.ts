import * as z from "zod/v4";
import { line, text, whole } from "../../../tools/shared-arguments.ts";
import { MODES_OF, MOTS } from "../mots.ts";
import { Monitor } from "../schemas.ts";
import { recordTool } from "../tool.ts";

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
  presenter: async () => (await import("../replies/monitor.ts")).presentMonitor,
});
