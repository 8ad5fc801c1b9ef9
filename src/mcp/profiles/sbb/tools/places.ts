import * as z from "zod/v4";
import { whole } from "../../../tools/shared-arguments.ts";
import { Places } from "../schemas.ts";
import { journeyTool } from "../tool.ts";

const query = z.string().max(200).describe("All or part of the name");

const latitude = z.number().min(-90).max(90);

const longitude = z.number().min(-180).max(180);

const DEFAULT_PLACES = 10;

const placeLimit = whole(1, 50, `Default ${DEFAULT_PLACES}`);

const listOfPlaces = {
  output: Places,
  rows: "places",
  presenter: async () => (await import("../replies/places.ts")).presentPlaces,
} as const;

const byName = z.object({ query, limit: placeLimit });

export const findStopPlacesByName = journeyTool({
  name: "findStopPlacesByName",
  title: "Find stops by name",
  description: "Stations and stops that fit a name, best first. The id is the UIC number where there is one.",
  input: byName,
  ...listOfPlaces,
  run: ({ query, limit = DEFAULT_PLACES }, travel, context) =>
    travel.findPlaces({ query, kind: "stop", limit, withLines: false }, context),
});

export const findPlaces = journeyTool({
  name: "findPlaces",
  title: "Find places",
  description: "Stations, addresses and points of interest that fit a name, best first.",
  input: byName,
  ...listOfPlaces,
  run: ({ query, limit = DEFAULT_PLACES }, travel, context) =>
    travel.findPlaces({ query, limit, withLines: false }, context),
});

export const findPlacesByLocation = journeyTool({
  name: "findPlacesByLocation",
  title: "Find stops nearby",
  description: "Stations and stops around a position, nearest first, with their distance in metres.",
  input: z.object({
    latitude,
    longitude,
    radiusKm: z.number().min(0.01).max(50).optional().describe("Default 1"),
    limit: placeLimit,
  }),
  ...listOfPlaces,
  run({ latitude, longitude, radiusKm = 1, limit = DEFAULT_PLACES }, travel, context) {
    const near = `${latitude.toFixed(6)},${longitude.toFixed(6)}`;
    return travel.findPlaces({ near, radiusMetres: Math.round(radiusKm * 1000), limit, withLines: false }, context);
  },
});

export const findPlacesByPolygon = journeyTool({
  name: "findPlacesByPolygon",
  title: "Find stops in an area",
  description: "Stations and stops inside a polygon up to 50 km across, nearest to its middle first.",
  input: z.object({
    polygon: z.array(z.object({ latitude, longitude })).max(200).describe("Three corners or more, in order"),
    limit: placeLimit,
  }),
  ...listOfPlaces,
  run({ polygon, limit = DEFAULT_PLACES }, travel, context) {
    const corners = polygon.map(({ latitude, longitude }) => ({ lat: latitude, lon: longitude }));
    return travel.stopsWithin({ corners, limit }, context);
  },
});
