import { around } from "geokdbush";
import KDBush from "kdbush";
import { metresBetween, type Position } from "../../model/place.ts";
import type { FeedStations } from "./stations.ts";

export interface NearbyStop {
  feed: number;
  stop: number;
  metres: number;
}

/** Finds the stops where vehicles call, nearest first. */
export function nearbyStops(feeds: readonly FeedStations[]) {
  const feedOf: number[] = [];
  const stopOf: number[] = [];
  feeds.forEach((stations, feed) => {
    stations.traffic().importance.forEach((importance, stop) => {
      if (!importance || Number.isNaN(stations.feed.timetable.stopLat[stop])) return;
      feedOf.push(feed);
      stopOf.push(stop);
    });
  });
  const tree = new KDBush(stopOf.length, 64, Float32Array);
  stopOf.forEach((stop, at) => {
    const { stopLat, stopLon } = feeds[feedOf[at]!]!.feed.timetable;
    tree.add(stopLon[stop]!, stopLat[stop]!);
  });
  tree.finish();

  return (position: Position, radiusMetres: number, limit: number): NearbyStop[] => {
    if (limit < 1) return [];
    // geokdbush compares haversines, which wrap round beyond half the globe.
    const kilometres = radiusMetres < 20_000_000 ? radiusMetres / 1000 : undefined;
    return around(tree, position.lon, position.lat, limit, kilometres).map((at) => {
      const [feed, stop] = [feedOf[at]!, stopOf[at]!];
      return { feed, stop, metres: metresBetween(position, feeds[feed]!.position(stop)!) };
    });
  };
}
