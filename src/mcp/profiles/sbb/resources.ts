import { JSON_TYPE } from "../../resources/catalogue.ts";
import type { ResourceFamily } from "../../resources/reader.ts";

export const JOURNEY_RESOURCES: ResourceFamily = {
  fixed: [
    {
      uri: "about://service",
      name: "service",
      title: "About this service",
      description: "Its version, its tools, and the sources that it answers from.",
      mimeType: JSON_TYPE,
    },
    {
      uri: "calendar://current",
      name: "calendar",
      title: "Service calendar",
      description: "Today's date and time in Switzerland, and what each timetable covers.",
      mimeType: JSON_TYPE,
    },
    {
      uri: "co2://factors",
      name: "co2-factors",
      title: "CO2 factors",
      description: "The averages behind every CO2 estimate.",
      mimeType: JSON_TYPE,
    },
  ],
  templates: [],
  schemes: ["about", "calendar", "co2"],
  open: async (parts) => (await import("./reader.ts")).journeyReader(parts, JOURNEY_RESOURCES),
};
