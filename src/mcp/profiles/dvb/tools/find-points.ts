import * as z from "zod/v4";
import { quoted } from "../../../../lib/text.ts";
import { PerronError } from "../../../../model/errors.ts";
import type { UserContext } from "../../../../ports/context.ts";
import type { PlacesQuestion, PlacesReply } from "../../../../travel/places/find-places.ts";
import { attempt } from "../../../../travel/places/place-errors.ts";
import type { Travel } from "../../../../travel/travel.ts";
import { DRESDEN } from "../dresden.ts";
import { Links, Points } from "../schemas.ts";
import { recordTool, words } from "../tool.ts";

const LIMIT = 10;

const PoiName = z.object({ rough_poi_name: words("The name of a sight, a building or an address") });
const presenter = async () => (await import("../replies/points.ts")).presentPoints;

export const findStations = recordTool({
  name: "find_stations",
  title: "Find stops by name",
  description: "Stops that fit a name, best first. An `id` serves as stop_id or point_id.",
  input: z.object({ rough_stop_name: words("The name, or a part of it") }),
  output: Points,
  run: ({ rough_stop_name }, travel, context) => byName({ query: rough_stop_name, kind: "stop" }, travel, context),
  presenter,
});

export const findNearbyStations = recordTool({
  name: "find_nearby_stations",
  title: "Find stops near a place",
  description: "The stops around a place, nearest first.",
  input: z.object({ rough_stop_name: words("A stop, an address or lat,lon") }),
  output: Points,
  run: ({ rough_stop_name }, travel, context) => search({ near: rough_stop_name, kind: "stop" }, travel, context),
  presenter,
});

export const findPois = recordTool({
  name: "find_pois",
  title: "Find places of any kind",
  description: "Points of interest, addresses and stops that fit a name. An `id` serves as origin or destination.",
  input: PoiName,
  output: Points,
  run: ({ rough_poi_name }, travel, context) => byName({ query: rough_poi_name }, travel, context),
  presenter,
});

export const osmLinksFromQuery = recordTool({
  name: "osm_links_from_query",
  title: "Map links for a name",
  description: "An OpenStreetMap link for each place that fits a name.",
  input: PoiName,
  output: Links,
  run: ({ rough_poi_name }, travel, context) => byName({ query: rough_poi_name }, travel, context),
  presenter: async () => (await import("../replies/points.ts")).presentLinks,
});

/** Namesakes are ranked from where the user is, or else from Dresden. */
async function byName(question: PlacesQuestion, travel: Travel, context: UserContext): Promise<PlacesReply> {
  const here = (await attempt(travel.savedContext(context), [], context.signal))?.saved.here?.position;
  const { lat, lon } = here ?? DRESDEN;
  const reply = await search({ ...question, near: `${lat.toFixed(6)},${lon.toFixed(6)}` }, travel, context);
  return here ? reply : { ...reply, places: reply.places.map(({ distanceMetres: _, ...place }) => place) };
}

async function search(question: PlacesQuestion, travel: Travel, context: UserContext): Promise<PlacesReply> {
  const reply = await travel.findPlaces({ ...question, limit: LIMIT, withLines: false }, context);
  if (reply.places.length > 0) return reply;
  const sought = quoted(question.query ?? question.near ?? "");
  throw new PerronError("PLACE_NOT_FOUND", [`There is no result for ${sought}.`, ...reply.notes].join(" "));
}
