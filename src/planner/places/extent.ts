import type { Position } from "../../model/place.ts";
import type { StopPositions } from "../../timetable/router/walking.ts";

const METRES_PER_DEGREE = 111_000;
const RADIANS = Math.PI / 180;

/** A box on the map, in degrees. */
export interface Extent {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** Around all of a feed's stops. If none has a position, it overlaps nothing. */
export function extentAcross({ stopLat, stopLon }: StopPositions): Extent {
  const [[west, east], [south, north]] = [range(stopLon, 180), range(stopLat, 90)];
  return { west, south, east, north };
}

function range(degrees: Float32Array, most: number): [low: number, high: number] {
  let [low, high] = [most, -most];
  for (let at = 0; at < degrees.length; at++) {
    if (degrees[at]! < low) low = degrees[at]!;
    if (degrees[at]! > high) high = degrees[at]!;
  }
  return [low, high];
}

/** Holds all that is within this distance of the extent. */
export function widened({ west, south, east, north }: Extent, metres: number): Extent {
  const up = metres / METRES_PER_DEGREE;
  const across = up / Math.cos(Math.min(90, Math.max(north, -south)) * RADIANS);
  return { west: west - across, south: south - up, east: east + across, north: north + up };
}

export const extentAround = ({ lat, lon }: Position, metres: number): Extent =>
  widened({ west: lon, south: lat, east: lon, north: lat }, metres);

export const overlap = (a: Extent, b: Extent): boolean =>
  a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;

/** Nothing in the extent is nearer than this. */
export function leastMetres({ lat, lon }: Position, { west, south, east, north }: Extent): number {
  const up = Math.max(0, south - lat, lat - north);
  const turn = (degrees: number) => Math.min(Math.abs(degrees), 360 - Math.abs(degrees));
  const across = lon >= west && lon <= east ? 0 : Math.min(90, turn(lon - west), turn(lon - east));
  // The way to the nearer meridian, in degrees of a great circle.
  const aside = Math.asin(Math.sin(across * RADIANS) * Math.cos(lat * RADIANS)) / RADIANS;
  return Math.max(up, aside) * METRES_PER_DEGREE;
}

export function stopsIn({ stopLat, stopLon }: StopPositions, { west, south, east, north }: Extent): number[] {
  const stops: number[] = [];
  for (let stop = 0; stop < stopLat.length; stop++) {
    const [lat, lon] = [stopLat[stop]!, stopLon[stop]!];
    if (lat >= south && lat <= north && lon >= west && lon <= east) stops.push(stop);
  }
  return stops;
}
