import { around } from "geokdbush";
import KDBush from "kdbush";
import { lazyFor } from "../../lib/lazy.ts";
import type { Position } from "../../model/place.ts";
import type { Extent } from "./extent.ts";

/** Some of a feed's stops by where they lie, as arrays that can be stored. */
export interface StopTree {
  stops: Int32Array;
  tree: Uint8Array;
}

export function packTree(
  stops: readonly number[],
  positionOf: (stop: number) => Position,
  Precision: Float32ArrayConstructor | Float64ArrayConstructor,
): StopTree {
  const tree = new KDBush(stops.length, 64, Precision);
  for (const stop of stops) {
    const { lat, lon } = positionOf(stop);
    tree.add(lon, lat);
  }
  return { stops: new Int32Array(stops), tree: new Uint8Array(tree.finish().data) };
}

/** KDBush wants a buffer of its own. */
const opened = lazyFor(({ tree }: StopTree) => KDBush.from(tree.slice().buffer));

/** Nearest first. */
export function stopsAround(packed: StopTree, { lat, lon }: Position, radiusMetres: number, limit: number): number[] {
  // geokdbush compares haversines, which wrap round beyond half the globe.
  const kilometres = radiusMetres < 20_000_000 ? radiusMetres / 1000 : undefined;
  return around(opened(packed), lon, lat, limit, kilometres).map((at) => packed.stops[at]!);
}

export const stopsWithin = (packed: StopTree, { west, south, east, north }: Extent): number[] =>
  opened(packed)
    .range(west, south, east, north)
    .map((at) => packed.stops[at]!);
