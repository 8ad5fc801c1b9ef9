import * as z from "zod/v4";
import { defineTool, READ_ONLY } from "../../server/tool.ts";
import { flag, language, passes, text, whole } from "../shared-arguments.ts";
import { Check } from "./schema.ts";

const words = z.string().max(200).optional();

// Published as required, but let through, so that the error can name the leg that lacks one.
const leg = z
  .object({ line: words, from: words, to: words, time: words })
  .meta({ required: ["line", "from", "to", "time"] });

/** Text, so that `79,90 €` passes; but models send a number as often. */
const amount = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().max(30));

export const checkJourney = defineTool({
  name: "check_journey",
  title: "Will I still make it?",
  description:
    "Whether a journey still works, by live data or a reported delay: verdict, margin of each change, " +
    "alternatives, and an estimated delay claim. Give journey_id, or legs if it was planned elsewhere.",
  annotations: READ_ONLY,
  input: z.object({
    journey_id: text("From plan_journey", 100),
    legs: z.array(leg).max(10).optional().describe("Each ride, with its planned departure time"),
    at_stop: text("Where the traveller is, or the stop just reached"),
    delay_minutes: whole(-60, 1440, "Of the current ride, as the traveller reports it"),
    wheelchair: flag("Allow longer for changes"),
    bike: flag("Allow longer for changes"),
    min_transfer_minutes: whole(0, 180, "Least time for each change"),
    passes,
    final_arrival: text("When they really arrived, for a claim", 100),
    fare_paid: amount.optional().describe("For a claim: 79.90"),
    currency: text("EUR, CHF", 20),
    language,
  }),
  output: Check,
  run: (args, travel, context) =>
    travel.check(
      {
        journeyId: args.journey_id,
        legs: args.legs,
        atStop: args.at_stop,
        delayMinutes: args.delay_minutes,
        wheelchair: args.wheelchair,
        bike: args.bike,
        minTransferMinutes: args.min_transfer_minutes,
        passes: args.passes,
        finalArrival: args.final_arrival,
        farePaid: args.fare_paid,
        currency: args.currency,
      },
      context,
    ),
  presenter: async () => (await import("./reply.ts")).presentCheck,
});
