import { plainText } from "../../../../lib/text.ts";
import type { PlaceKind } from "../../../../model/place.ts";
import type { PlacesReply } from "../../../../travel/places/find-places.ts";
import type { LocateReply } from "../../../../travel/places/resolve-place.ts";
import { optionalText } from "../../../shapes/fields.ts";
import { shapePlace } from "../../../shapes/place.ts";
import type { Links, Points, StopId } from "../schemas.ts";
import type { Presented } from "../tool.ts";
import { metresOf, pointId } from "./fields.ts";

const TYPES: Record<PlaceKind, string> = { stop: "Stop", address: "Address", poi: "Poi", city: "Coords" };

export const presentPoints = ({ places }: PlacesReply): Presented<typeof Points> => ({
  PointStatus: places.length === 1 ? "Identified" : "List",
  Points: places.map(pointOf),
});

function pointOf(place: PlacesReply["places"][number]) {
  const { name, region, lat, lon, distance_m } = shapePlace(place);
  const metres = metresOf(place);
  return {
    id: pointId(place),
    city: region,
    name,
    coords: metres && [metres.north, metres.east],
    type: TYPES[place.kind],
    lat,
    lon,
    distance_m,
  };
}

export function presentLinks({ places }: PlacesReply): Presented<typeof Links> {
  const mapped = places.map(shapePlace).flatMap(({ name, map_url }) => (map_url ? [{ name, map_url }] : []));
  return { results: mapped.map(({ map_url }) => map_url), names: mapped.map(({ name }) => name) };
}

export const presentStopId = ({ place }: LocateReply): Presented<typeof StopId> => ({
  stop_id: pointId(place),
  name: plainText(place.name),
  city: optionalText(place.region),
});
