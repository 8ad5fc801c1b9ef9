import * as z from "zod/v4";
import { text } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";
import { place } from "./arguments.ts";

const minutes = z.number().describe("Minutes");
const platform = z.string().optional();

export const optimizeTransfers = journeyTool({
  name: "optimizeTransfers",
  title: "Changes at a station",
  description:
    "The changes that can be made at a station, shortest first, with platforms and time to spare. " +
    "Give the times of both vehicles to judge one change.",
  input: z.object({
    hubStationId: place("The station"),
    arrivalTime: text("When you get there, local or ISO 8601. Default now", 100),
    departureTime: text("When you leave again", 100),
  }),
  output: z.object({
    station: z.string(),
    totalTransferTime: minutes.optional(),
    difficulty: z.string().optional().describe("Of the first transfer: easy, moderate or difficult"),
    transfers: z.array(
      z.object({
        from: z.object({ platform, arrival: z.string() }),
        to: z.object({ platform, departure: z.string() }),
        possible: z.boolean(),
        transferTime: minutes,
        walkingTime: minutes,
      }),
    ),
    method: z.string(),
  }),
  spellings: { stop: "hubStationId", time: "arrivalTime` or `departureTime" },
  rows: "transfers",
  run: ({ hubStationId, arrivalTime, departureTime }, travel, context) =>
    travel.hubChanges({ stop: hubStationId, arrival: arrivalTime, departure: departureTime }, context),
  presenter: async () => (await import("../replies/transfers.ts")).presentTransfers,
});
