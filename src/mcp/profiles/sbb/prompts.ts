import { type Prompt, place, planJourneyWith } from "../../prompts/prompts.ts";

const station = { ...place("station", "A station's name or UIC number"), required: true };

export const JOURNEY_PROMPTS: Prompt[] = [
  planJourneyWith("findTrips"),
  {
    name: "find-nearby-stations",
    title: "Find stations nearby",
    description: "The stations and stops around a place.",
    arguments: [
      { ...place("location", "An address, a place or lat,lon"), required: true },
      { name: "radiusKm", description: "How far to look. Default: 1" },
    ],
    request:
      "Which stations are near this location? If it is a name, get its coordinates with findPlaces. Then call " +
      "findPlacesByLocation, and list the nearest first with their distances, which are as the crow flies.",
  },
  {
    name: "monitor-station",
    title: "Monitor a station",
    description: "What leaves or reaches a station next, and what is amiss.",
    arguments: [station, { name: "eventType", description: "departures, arrivals or both. Default: departures" }],
    request:
      "Show me this station's board with getPlaceEvents, as a table of time, line, direction and platform. " +
      "Point out delays, cancellations, changed platforms and notices, and say where there is no live data.",
  },
  {
    name: "optimize-transfers",
    title: "Plan a change",
    description: "Whether a change at a station can be made, and with how much to spare.",
    arguments: [
      station,
      { name: "arrivalTime", description: "When you get there. Default: now" },
      { name: "departureTime", description: "When you want to leave again" },
    ],
    request:
      "Look at my change with optimizeTransfers. Tell me whether I can make it, the platforms and the minutes to " +
      "spare, and a later one if it is difficult. Say where the time needed is only a rule of thumb.",
  },
];
