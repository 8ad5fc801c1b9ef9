import * as z from "zod/v4";
import { time } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";
import { Scores, Scoring, Trip } from "../schemas.ts";
import { place } from "./arguments.ts";

const weight = z.number().min(0).max(100).optional();
const Preferences = z.object({ speed: weight, comfort: weight, cost: weight, eco: weight });
const EQUAL = { speed: 1, comfort: 1, cost: 1, eco: 1 };

export const journeyRanking = journeyTool({
  name: "journeyRanking",
  title: "Rank trips",
  description:
    "The next few trips, ranked by speed, comfort (few changes), cost and CO2. " +
    "What is not known for all of them does not count, and `scoring` says so.",
  input: z.object({
    from: place("Where to start"),
    to: place("Where to go"),
    preferences: Preferences.optional().describe("Weights; one left out is 0. Default: all equal"),
    departureTime: time,
  }),
  output: z.object({
    criteria: Scores.describe("The weights that counted"),
    rankings: z.array(
      z.object({ journeyId: z.string(), rank: z.number(), totalScore: z.number(), scores: Scores, trip: Trip }),
    ),
    scoring: Scoring,
  }),
  spellings: { time: "departureTime" },
  rows: "rankings",
  run({ from, to, preferences = {}, departureTime }, travel, context) {
    const { speed, comfort, cost, eco } = Object.keys(preferences).length > 0 ? preferences : EQUAL;
    const weights = { duration: speed, changes: comfort, price: cost, co2: eco };
    return travel.rank({ from, to, time: departureTime, weights }, context);
  },
  presenter: async () => (await import("../replies/ranking.ts")).presentRanking,
});
