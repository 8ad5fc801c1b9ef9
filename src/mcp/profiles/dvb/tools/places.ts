import * as z from "zod/v4";
import { escapeId, quoted } from "../../../../lib/text.ts";
import { attempt } from "../../../../model/errors.ts";
import { present } from "../../../../model/notice.ts";
import type { Position } from "../../../../model/place.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import type { UserContext } from "../../../../ports/context.ts";
import { provenance } from "../../../../ports/reply.ts";
import type { PlacesQuestion, PlacesReply } from "../../../../travel/places/find-places.ts";
import type { LocateReply } from "../../../../travel/places/resolve-place.ts";
import type { Travel } from "../../../../travel/travel.ts";
import { jsonReply, translate } from "../../translation.ts";
import { Lines, Link, Links, Points, StopId } from "../schemas.ts";
import { COMMON, recordTool, SELF_CONTAINED, words } from "../tool.ts";
import { DRESDEN } from "../user-context.ts";

const MAX_POINTS = 10;

const PoiName = z.object({ rough_poi_name: words("The name of a sight, a building or an address") });

const replies = () => import("../replies/places.ts");
const pointsPresenter = async () => (await replies()).presentPoints;

export const findStations = recordTool({
  name: "find_stations",
  title: "Find stops by name",
  description: "Stops that fit a name, best first. An `id` serves as stop_id or point_id.",
  input: z.object({ rough_stop_name: words("The name, or a part of it") }),
  output: Points,
  run: ({ rough_stop_name }, travel, context) => byName({ query: rough_stop_name, kind: "stop" }, travel, context),
  presenter: pointsPresenter,
});

export const findNearbyStations = recordTool({
  name: "find_nearby_stations",
  title: "Find stops near a place",
  description: "The stops around a place, nearest first.",
  input: z.object({ rough_stop_name: words("A stop, an address or lat,lon") }),
  output: Points,
  run: ({ rough_stop_name }, travel, context) => search({ near: rough_stop_name, kind: "stop" }, travel, context),
  presenter: pointsPresenter,
});

export const findPois = recordTool({
  name: "find_pois",
  title: "Find places of any kind",
  description: "Points of interest, addresses and stops that fit a name. An `id` serves as origin or destination.",
  input: PoiName,
  output: Points,
  run: ({ rough_poi_name }, travel, context) => byName({ query: rough_poi_name }, travel, context),
  presenter: pointsPresenter,
});

export const osmLinksFromQuery = recordTool({
  name: "osm_links_from_query",
  title: "Map links for a name",
  description: "An OpenStreetMap link for each place that fits a name.",
  input: PoiName,
  output: Links,
  run: ({ rough_poi_name }, travel, context) => byName({ query: rough_poi_name }, travel, context),
  presenter: async () => (await replies()).presentLinks,
});

/** Namesakes are ranked from where the user is, or else from Dresden. */
async function byName(question: PlacesQuestion, travel: Travel, context: UserContext): Promise<PlacesReply> {
  const here = (await attempt(travel.savedContext(context), [], context.signal))?.saved.here?.position;
  const { lat, lon } = here ?? DRESDEN;
  const reply = await search({ ...question, near: `${lat.toFixed(6)},${lon.toFixed(6)}` }, travel, context);
  return here ? reply : { ...reply, places: reply.places.map(({ distanceMetres: _, ...place }) => place) };
}

async function search(question: PlacesQuestion, travel: Travel, context: UserContext): Promise<PlacesReply> {
  const reply = await travel.findPlaces({ ...question, limit: MAX_POINTS, withLines: false }, context);
  if (reply.places.length > 0) return reply;
  const sought = quoted(question.query ?? question.near ?? "");
  throw new WordedError("PLACE_NOT_FOUND", `There is no result for ${sought}.`).withNotes(reply.notes);
}

/** The original server renamed it, and clients know it by either name. */
export const lookupStopId = (name: string) =>
  recordTool({
    name,
    title: "Look up a stop's id",
    description: "The id of the stop that a name means. To see several, call find_stations.",
    input: z.object({ rough_stop_name: words("The stop's name") }),
    output: StopId,
    run: ({ rough_stop_name }, travel, context) =>
      findStop({ words: rough_stop_name, withLines: false }, travel, context),
    presenter: async () => (await replies()).presentStopId,
  });

export const listLines = recordTool({
  name: "list_lines",
  title: "Lines at a stop",
  description: "The lines that call at a stop, with their directions where known.",
  input: z.object({ point_id: words("A stop's id from find_stations, or its name") }),
  output: Lines,
  run: ({ point_id }, travel, context) => findStop({ words: point_id, withLines: true }, travel, context),
  presenter: async () => (await replies()).presentLines,
});

/** The stop that the words name, a town's main station, or else the stop nearest to the place. */
async function findStop(
  { words, withLines }: { words: string; withLines: boolean },
  travel: Travel,
  context: UserContext,
): Promise<LocateReply> {
  const located = await travel.locate({ words }, context);
  const meant = located.place;
  const { id, kind } = meant.stations?.[0] ?? meant;
  const question = kind === "stop" ? { query: escapeId(id) } : { near: escapeId(id) };
  // Without the user, whose saved location has had its say and would only add a note.
  const anyone = { ...context, user: undefined };
  const found = await travel.findPlaces({ ...question, kind: "stop", limit: 1, withLines }, anyone);
  const [place] = found.places;
  if (!place)
    throw new WordedError("PLACE_NOT_FOUND", `No stop is known near ${quoted(meant.name)}. Try another name.`);
  const notes = present([meant.kind !== "stop" && { code: "serving_stop", place: meant.name }]);
  return { ...located, place, ...provenance([located, found, { credits: [], notes }]) };
}

const coordinate = (description: string) => z.number().min(-180).max(10_000_000).describe(description);

export const osmLink = translate({
  name: "osm_link",
  ...COMMON,
  title: "Map link for a position",
  description: "An OpenStreetMap link with a marker, from a point's two `coords` or from degrees.",
  annotations: SELF_CONTAINED,
  input: z.object({
    latitude: coordinate("Northing in EPSG:31468, such as 5657516, or degrees"),
    longitude: coordinate("Easting in EPSG:31468, such as 4621644, or degrees"),
  }),
  output: Link,
  async run({ latitude, longitude }) {
    const { mapUrl } = await import("../../../shapes/place.ts");
    return jsonReply({ link: mapUrl(await positionOf(latitude, longitude)) });
  },
});

/** Metres of the grid run to millions, so they cannot be taken for degrees. */
async function positionOf(north: number, east: number): Promise<Position> {
  if (Math.abs(north) <= 90 && Math.abs(east) <= 180) return { lat: north, lon: east };
  const { fromGrid, isInZone } = await import("../../../../model/gauss-krueger.ts");
  const position = isInZone({ north, east }) && fromGrid({ north, east });
  if (position) return position;
  throw new WordedError(
    "INVALID_INPUT",
    `${north}, ${east} is neither a position in degrees nor one in EPSG:31468. ` +
      "Give both in one unit, the northern first: 51.04 and 13.73, or 5657516 and 4621644.",
  );
}
