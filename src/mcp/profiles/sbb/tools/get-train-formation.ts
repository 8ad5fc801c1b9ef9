import * as z from "zod/v4";
import { id, language } from "../../../tools/shared-arguments.ts";
import { journeyTool } from "../journey-tool.ts";
import { place } from "./arguments.ts";

const text = z.string();
const Wagon = z.object({ number: text.optional(), class: text.optional(), type: text, position: z.number() });
const Composition = z.object({ stopPlace: text, units: z.array(z.object({ id: text, wagons: z.array(Wagon) })) });

export const getTrainFormation = journeyTool({
  name: "getTrainFormation",
  title: "Order of coaches",
  description: "A train's coaches from the front, with class and platform sector, where the railway publishes them.",
  input: z.object({
    journeyId: id("From getPlaceEvents, or a serviceJourney's id from findTrips"),
    stopPlaces: z.array(place("A stop")).max(5).optional().describe("Where to see the train. Default: its next stop"),
    userLanguage: language,
  }),
  output: z.object({
    journeyId: text,
    trainNumber: text.optional(),
    composition: Composition.optional().describe("At the first of stopPlaces"),
    laterCompositions: z.array(Composition).optional(),
  }),
  spellings: { trip_id: "journeyId" },
  run: ({ journeyId, stopPlaces = [], userLanguage }, travel, context) =>
    travel.formations({ tripId: journeyId, stops: stopPlaces }, { ...context, language: userLanguage }),
  presenter: async () => (await import("../replies/formation.ts")).presentFormation,
});
