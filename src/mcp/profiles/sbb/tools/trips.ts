import * as z from "zod/v4";
import { WordedError } from "../../../../model/worded-error.ts";
import { cursor, flag, language, text, time, whole } from "../../../tools/shared-arguments.ts";
import { modesFor, place, Trip, VEHICLE_MODES } from "../schemas.ts";
import { journeyTool } from "../tool.ts";

const DEFAULT_LIMIT = 5;

const input = z.object({
  origin: place("Where to start"),
  destination: place("Where to go"),
  dateTime: time,
  date: text("With time, instead of dateTime", 50),
  time: text("With date, instead of dateTime", 50),
  responseMode: z
    .enum(["compact", "standard", "detailed"])
    .optional()
    .describe("compact drops notices; detailed adds intermediate stops and CO2. Default standard"),
  duration: whole(1, 1440, "Only trips that leave within this many minutes of dateTime"),
  limit: whole(1, 20, `Default ${DEFAULT_LIMIT}`),
  pagingCursor: cursor,
  includeIntermediateStops: flag("Default: in detailed mode"),
  transportModes: z.array(z.enum(VEHICLE_MODES)).max(10).optional().describe("Only these"),
  wheelchair: flag("Avoid what is known to be inaccessible"),
  minimumTransferTime: whole(0, 180, "Minutes"),
  language,
});

export const findTrips = journeyTool({
  name: "findTrips",
  title: "Find trips",
  description:
    "Trips by public transport from an origin to a destination, with times, platforms and live delays where known. " +
    "A trip's id is the tripId of other tools.",
  input,
  output: z.object({
    origin: z.string(),
    destination: z.string(),
    totalResults: z.number(),
    summary: z.object({ text: z.string() }),
    trips: z.array(Trip),
    pagingCursor: z.string().optional().describe("Leads to later trips"),
  }),
  spellings: {
    from: "origin",
    to: "destination",
    time: "dateTime",
    cursor: "pagingCursor",
    modes: "transportModes",
    min_transfer_minutes: "minimumTransferTime",
  },
  rows: "trips",
  progress: { steps: 4, processing: "Processing the results", done: "Done" },
  run: (args, travel, context) =>
    travel.plan(
      {
        from: args.origin,
        to: args.destination,
        time: timeOf(args),
        limit: args.limit ?? (args.pagingCursor ? undefined : DEFAULT_LIMIT),
        cursor: args.pagingCursor,
        modes: modesFor(args.transportModes),
        wheelchair: args.wheelchair,
        minTransferMinutes: args.minimumTransferTime,
      },
      { ...context, language: args.language },
    ),
  presenter: async () => (await import("../replies/trips.ts")).presentTrips,
});

function timeOf({ dateTime, date, time }: z.output<typeof input>): string | undefined {
  const apart = [date, time].join(" ").trim() || undefined;
  if (!dateTime || !apart) return dateTime ?? apart;
  throw new WordedError("INVALID_INPUT", "The time was given twice. Give dateTime, or else date and time.");
}
