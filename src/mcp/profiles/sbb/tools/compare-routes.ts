import * as z from "zod/v4";
import type { ByCriterion } from "../../../../travel/compare/rank.ts";
import { time } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";
import { Scoring, Trip } from "../schemas.ts";
import { place } from "./arguments.ts";

const Criteria = z.enum(["fastest", "fewest_changes", "earliest_arrival", "balanced"]);

const WEIGHTS: Record<z.output<typeof Criteria>, ByCriterion> = {
  fastest: { duration: 1 },
  fewest_changes: { changes: 1 },
  earliest_arrival: { arrival: 1 },
  balanced: { duration: 4, arrival: 3, changes: 3 },
};

const text = z.string();

export const compareRoutes = journeyTool({
  name: "compareRoutes",
  title: "Compare routes",
  description: "The next few trips, best first by one criterion, with what speaks for the others.",
  input: z.object({
    origin: place("Where to start"),
    destination: place("Where to go"),
    criteria: Criteria.default("balanced"),
    departureTime: time,
  }),
  output: z.object({
    origin: text,
    destination: text,
    criteria: text,
    routes: z.array(Trip.extend({ name: text, score: z.number() })),
    analysis: z.object({ summary: text, recommendation: text.optional(), tradeoffs: z.array(text) }),
    scoring: Scoring,
  }),
  spellings: { from: "origin", to: "destination", time: "departureTime" },
  rows: "routes",
  run: ({ origin, destination, criteria, departureTime }, travel, context) =>
    travel.rank({ from: origin, to: destination, time: departureTime, weights: WEIGHTS[criteria] }, context),
  presenter: async () => (await import("../replies/comparison.ts")).presentComparison,
});
