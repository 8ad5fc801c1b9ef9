import { rideCount } from "./main-stations.ts";
import { type Entrances, earliestPath, pathsBetween, type TimedPath } from "./range.ts";
import type { Raptor } from "./raptor.ts";
import type { Terms } from "./terms.ts";

/** The one journey of a range search that arrives first: with the fewest rides for that, and leaving last for those. */
export function firstToArrive(raptor: Raptor, entrances: Entrances, terms: Terms, time: number): TimedPath | undefined {
  const first = earliestPath(raptor, entrances, terms, time);
  if (!first) return undefined;
  const asGood = { ...terms, limit: first.arrival + 1, maxRides: rideCount(first) };
  return pathsBetween(raptor, entrances, asGood, first.departure + 1, first.arrival).paths[0] ?? first;
}
