import proj4 from "proj4";
import type { Position } from "./place.ts";

/** A position in zone 4 of the Gauss-Krüger grid (EPSG:31468), in metres. */
export interface GridMetres {
  east: number;
  north: number;
}

/** Without the datum shift, positions are about 180 m off. */
const ZONE_4 = "+proj=tmerc +lat_0=0 +lon_0=12 +k=1 +x_0=4500000 +y_0=0 +ellps=bessel +datum=potsdam +units=m";
const projection = proj4("WGS84", ZONE_4);

/** Undefined for what is nowhere on Earth. */
export function fromGrid({ east, north }: GridMetres): Position | undefined {
  const { x, y } = projection.inverse({ x: east, y: north });
  if (!(Math.abs(y) <= 90 && Math.abs(x) <= 180)) return undefined;
  return { lat: Number(y.toFixed(6)), lon: Number(x.toFixed(6)) };
}

export function toGrid({ lat, lon }: Position): GridMetres {
  const { x, y } = projection.forward({ x: lon, y: lat });
  return { east: Math.round(x), north: Math.round(y) };
}

/** An easting begins with the number of its zone. The northings are those of Europe. */
export const isInZone = ({ east, north }: GridMetres): boolean =>
  east >= 4_000_000 && east < 5_000_000 && north >= 3_800_000 && north <= 8_000_000;
