import zoneAt from "@photostructure/tz-lookup";
import * as z from "zod/v4";
import type { Place } from "../../../model/place.ts";
import { Id, pointParameter, Text, Word } from "./api.ts";
import { placeId } from "./ids.ts";

const OptionalId = Id.or(z.literal("")).nullish();

/** What MOTIS calls a place: a stop, or without a `stopId` a point on the map. */
export const Location = z.object({
  name: Text,
  stopId: OptionalId,
  parentId: OptionalId,
  lat: z.number().min(-90).max(90),
  lon: z.number().min(-180).max(180),
  tz: Word,
});
export type Location = z.infer<typeof Location>;

const zonesSeen = new Set<string>();

function isZone(name: string): boolean {
  if (zonesSeen.has(name)) return true;
  try {
    zonesSeen.add(new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone);
    return true;
  } catch {
    return false;
  }
}

export function toPlace({ name, stopId, parentId, lat, lon, tz }: Location): Place {
  const position = { lat: Number(lat.toFixed(6)), lon: Number(lon.toFixed(6)) };
  const point = pointParameter(position);
  return {
    id: stopId ? placeId(stopId) : point,
    name: name ?? point,
    kind: stopId ? "stop" : "address",
    zone: tz && isZone(tz) ? tz : zoneAt(lat, lon),
    position,
    stationId: parentId ? placeId(parentId) : undefined,
  };
}
