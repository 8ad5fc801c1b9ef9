import * as z from "zod/v4";
import { id, language } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";

const kg = z.number().describe("Kilograms");
const Emission = z.object({ co2: kg });

export const getEcoComparison = journeyTool({
  name: "getEcoComparison",
  title: "Compare CO2",
  description: "An estimate of a trip's CO2 for one traveller, beside driving alone and, from 400 km, flying.",
  input: z.object({ tripId: id("From findTrips"), userLanguage: language }),
  output: z.object({
    journey: z.object({ origin: z.string(), destination: z.string(), distance: z.number().describe("Kilometres") }),
    comparison: z.object({ train: Emission, car: Emission.optional(), plane: Emission.optional() }),
    savings: z.object({ vsCar: kg.optional(), vsPlane: kg.optional() }),
    equivalentTo: z.object({ trees: z.number().optional() }),
    method: z.string(),
  }),
  spellings: { journey_id: "tripId" },
  run: ({ tripId }, travel, context) => travel.footprint({ journeyId: tripId }, context),
  presenter: async () => (await import("../replies/eco.ts")).presentEco,
});
