import type { Place, PlaceKind } from "../../../../model/place.ts";
import type { PlacesReply } from "../../../../travel/places/find-places.ts";
import { shapePlace, shapeStop } from "../../../shapes/place.ts";

const TYPES: Record<PlaceKind, string> = { stop: "station", address: "address", poi: "poi", city: "poi" };

/** The family knows a station by its UIC number, which every tool takes as well as our own id. */
export function namePlace(place: Place) {
  const { id, name } = shapeStop(place);
  return { id: place.uic ?? id, name };
}

export const presentPlaces = ({ places }: PlacesReply) => ({
  places: places.map((place) => {
    const { name, lat, lon, region, distance_m } = shapePlace(place);
    return {
      ...namePlace(place),
      type: TYPES[place.kind],
      coordinates: lat === undefined || lon === undefined ? undefined : { lat, lon },
      address: place.kind === "address" ? name : undefined,
      region,
      distance: distance_m,
    };
  }),
});
