import { around } from "geokdbush";
import KDBush from "kdbush";
import { metresBetween, type Position } from "../../model/place.ts";

/** Stops this close, as the crow flies, are joined by a walk. */
export const WALK_RADIUS_METRES = 400;
/** Keeps the number of walks linear where a feed heaps its stops on one spot. */
const MAX_NEIGHBOURS = 48;

export interface StopPositions {
  stopLat: Float32Array;
  stopLon: Float32Array;
}

export function positionOf({ stopLat, stopLon }: StopPositions, stop: number): Position | undefined {
  return Number.isNaN(stopLat[stop]) ? undefined : { lat: stopLat[stop]!, lon: stopLon[stop]! };
}

/** Zero if either position is unknown. */
export const metresApart = (a: Position | undefined, b: Position | undefined): number =>
  a && b ? metresBetween(a, b) : 0;

/** Finds those of `stops` that are within a walk of a position. */
export function neighbourhood(positions: StopPositions, stops: readonly number[]): (from: Position) => number[] {
  const placed = stops.filter((stop) => !Number.isNaN(positions.stopLat[stop]));
  if (placed.length === 0) return () => [];
  const index = new KDBush(placed.length);
  for (const stop of placed) index.add(positions.stopLon[stop]!, positions.stopLat[stop]!);
  index.finish();
  return ({ lat, lon }) =>
    around(index, lon, lat, MAX_NEIGHBOURS, WALK_RADIUS_METRES / 1000).map((found) => placed[found]!);
}
