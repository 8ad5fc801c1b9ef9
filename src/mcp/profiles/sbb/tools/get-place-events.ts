import * as z from "zod/v4";
import { provenance } from "../../../../ports/reply.ts";
import { time, whole } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";
import { place } from "./arguments.ts";

const DEFAULT_LIMIT = 20;
const text = z.string();

export const getPlaceEvents = journeyTool({
  name: "getPlaceEvents",
  title: "Departures and arrivals",
  description: "What leaves or reaches a station next. A connection without `delay` has no live data.",
  input: z.object({
    placeId: place("The station"),
    eventType: z.enum(["departures", "arrivals", "both"]).default("departures"),
    dateTime: time,
    limit: whole(1, 50, `Default ${DEFAULT_LIMIT}`),
  }),
  output: z.object({
    type: text,
    station: text,
    connections: z.array(
      z.object({
        time: text,
        destination: text.optional(),
        origin: text.optional(),
        platform: text.optional(),
        line: text,
        type: text,
        status: text,
        delay: z.number().optional().describe("Minutes"),
        journeyId: text,
      }),
    ),
  }),
  spellings: { stop: "placeId", time: "dateTime" },
  rows: "connections",
  async run({ placeId, eventType, dateTime, limit = DEFAULT_LIMIT }, travel, context) {
    const question = { stop: placeId, time: dateTime, limit };
    const first = await travel.board({ ...question, arrivals: eventType !== "departures" }, context);
    const second = eventType === "both" && (await travel.board({ ...question, stop: first.stop.id }, context));
    const boards = second ? [first, second] : [first];
    return { ...first, ...provenance(boards), boards, limit };
  },
  presenter: async () => (await import("../replies/events.ts")).presentEvents,
});
