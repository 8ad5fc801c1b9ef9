import zoneAt from "@photostructure/tz-lookup";
import * as z from "zod/v4";
import type { Place, Position } from "../../../model/place.ts";
import { rowsOf } from "../../http/lenient.ts";
import { SWISS_ZONE } from "./coverage.ts";
import { STOP_REF, stationOfPlatform, stopId, uicOf } from "./ids.ts";
import { group, many, Text } from "./xml.ts";

export const StopRef = z.string().regex(STOP_REF);

const degrees = (most: number) => z.string().min(1).transform(Number).pipe(z.number().min(-most).max(most));
const Point = z
  .object({ Latitude: degrees(90), Longitude: degrees(180) })
  .transform(({ Latitude, Longitude }): Position => ({ lat: Latitude, lon: Longitude }));
/** The service writes an empty element where it has no position. */
export const GeoPosition = z.preprocess((value) => value || undefined, Point.optional()).optional();

const PlaceXml = z.object({
  StopPlace: z.object({ StopPlaceRef: StopRef, StopPlaceName: Text }).optional(),
  StopPoint: z.object({ StopPointRef: StopRef, StopPointName: Text, ParentRef: StopRef.optional() }).optional(),
  PointOfInterest: z.unknown().optional(),
  TopographicPlace: z.unknown().optional(),
  Name: Text.optional(),
  GeoPosition,
});

export function stopAt(ref: string, name: string, position?: Position, station = stationOfPlatform(ref)): Place {
  return {
    id: stopId(ref),
    name,
    kind: "stop",
    zone: position ? zoneAt(position.lat, position.lon) : SWISS_ZONE,
    position,
    uic: uicOf(station),
    stationId: station === ref ? undefined : stopId(station),
  };
}

export function pointAt(position: Position, name: string, kind: Place["kind"]): Place {
  return { id: `${position.lat},${position.lon}`, name, kind, zone: zoneAt(position.lat, position.lon), position };
}

export function toPlace(xml: unknown): Place {
  const { StopPlace, StopPoint, PointOfInterest, TopographicPlace, Name, GeoPosition } = PlaceXml.parse(xml);
  // A stop's `Name` can be just its town.
  if (StopPlace) return stopAt(StopPlace.StopPlaceRef, StopPlace.StopPlaceName, GeoPosition);
  if (StopPoint) return stopAt(StopPoint.StopPointRef, StopPoint.StopPointName, GeoPosition, StopPoint.ParentRef);
  if (!GeoPosition || !Name) throw new Error("A place needs a name and a position.");
  if (TopographicPlace !== undefined) return pointAt(GeoPosition, Name, "city");
  return pointAt(GeoPosition, Name, PointOfInterest === undefined ? "address" : "poi");
}

const Delivery = group({ PlaceResult: many(z.unknown()) });
const Result = z.object({ Place: z.unknown() });

export const readPlaces = (delivery: unknown) =>
  rowsOf(Delivery.parse(delivery).PlaceResult, (row) => toPlace(Result.parse(row).Place));
