import { plainText, quoted } from "../../../../lib/text.ts";
import type { PlaceKind } from "../../../../model/place.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import type { PlacesReply } from "../../../../travel/places/find-places.ts";
import type { LocateReply } from "../../../../travel/places/resolve-place.ts";
import { optionalText } from "../../../shapes/fields.ts";
import { shapePlace } from "../../../shapes/place.ts";
import { MOT_OF } from "../mots.ts";
import type { Lines, Links, Points, StopId } from "../schemas.ts";
import type { Presented } from "../tool.ts";
import { metresOf, pointId } from "./fields.ts";

const POINT_TYPES: Record<PlaceKind, string> = { stop: "Stop", address: "Address", poi: "Poi", city: "Coords" };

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
    type: POINT_TYPES[place.kind],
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

const MAX_DIRECTIONS = 200;

type Line = Presented<typeof Lines>["Lines"][number];

export function presentLines({ place: { name, lines } }: LocateReply): Presented<typeof Lines> {
  if (!lines) {
    const advice = "Call monitor_departures to see what leaves there.";
    throw new WordedError("NOT_COVERED", `No source lists the lines at ${quoted(name)} just now. ${advice}`);
  }
  const byName = new Map<string, Line>();
  for (const { line, mode, towards } of lines.slice(0, MAX_DIRECTIONS)) {
    const key = `${MOT_OF[mode]} ${line}`;
    const record = byName.get(key) ?? { Name: plainText(line), Mot: MOT_OF[mode], Directions: [] };
    if (towards) record.Directions.push({ Name: plainText(towards) });
    byName.set(key, record);
  }
  const leftOut = lines.length - MAX_DIRECTIONS;
  return {
    Name: plainText(name),
    Lines: [...byName.values()],
    notes: leftOut > 0 ? [`${leftOut} more lines or directions are left out.`] : [],
  };
}
