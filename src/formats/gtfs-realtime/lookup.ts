import { addTo } from "../../lib/groups.ts";
import { lazy } from "../../lib/lazy.ts";
import type { Feed } from "../../timetable/feed.ts";
import { groupBy, membersOf, pick } from "../../timetable/router/lists.ts";
import { DAY_SECONDS } from "../../timetable/router/service-days.ts";
import { countOf, indexOf, stringAt } from "../../timetable/strings.ts";

/** Finds what live data names by id. One serves a feed for good, as it remembers what it has looked up. */
export interface Lookup {
  stop(id: string | undefined): number | undefined;
  route(id: string | undefined): number | undefined;
  trip(id: string | undefined): number | undefined;
  tripsOf(route: number): Int32Array;
  /** All those of its station. */
  stopsBeside(stop: number): Int32Array;
  /** By the clock, so that 00:30 and 24:30 are one time. */
  slotsStarting(route: number, time: number): readonly number[];
}

export function lookupFor({ stops, routes, trips, timetable }: Feed): Lookup {
  const routeNumbers = new Map(Array.from({ length: countOf(routes.id) }, (_, n) => [stringAt(routes.id, n), n]));
  const tripsByRoute = lazy(() => groupBy(trips.route, routeNumbers.size));
  const slotsByRoute = lazy(() => groupBy(pick(trips.route, timetable.slotTrip), routeNumbers.size));
  const stopsByStation = lazy(() => groupBy(stops.station, stops.station.length));
  const startsByRoute = new Map<number, Map<number, number[]>>();

  function startsOf(route: number): Map<number, number[]> {
    const starts = new Map<number, number[]>();
    for (const slot of membersOf(slotsByRoute(), route)) addTo(starts, timetable.slotTime[slot]! % DAY_SECONDS, slot);
    startsByRoute.set(route, starts);
    return starts;
  }

  return {
    stop: remembered((id) => indexOf(stops.id, stops.byId, id)),
    route: remembered((id) => routeNumbers.get(id)),
    trip: remembered((id) => indexOf(trips.id, trips.byId, id)),
    tripsOf: (route) => membersOf(tripsByRoute(), route),
    stopsBeside: (stop) => membersOf(stopsByStation(), stops.station[stop]!),
    slotsStarting: (route, time) => (startsByRoute.get(route) ?? startsOf(route)).get(time % DAY_SECONDS) ?? [],
  };
}

/** Only what was found is kept, so memory is bounded by the feed and not by what a publisher sends. */
function remembered(find: (id: string) => number | undefined): (id: string | undefined) => number | undefined {
  const known = new Map<string, number>();
  return (id) => {
    if (!id) return undefined;
    const found = known.get(id) ?? find(id.trim());
    if (found !== undefined) known.set(id, found);
    return found;
  };
}
