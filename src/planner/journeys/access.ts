import { lazyFor } from "../../lib/lazy.ts";
import { walkSeconds } from "../../model/journey.ts";
import { furthestWalkMetres, type Place } from "../../model/place.ts";
import { rankedStations } from "../../model/stations.ts";
import type { Access } from "../../timetable/router/request.ts";
import { WALK_RADIUS_METRES } from "../../timetable/router/walking.ts";
import { byName } from "../catalogue.ts";
import type { View } from "../feed-index.ts";
import type { StopAt } from "../places/stations.ts";

/** A stop at or near a place. */
export interface Approach extends Access {
  /** The other end of the walk: the place, or for a city the station. Absent for a stop of the place itself. */
  walk?: { place: Place; metres: number };
}

/** From an address one walks further than between two stops, and further still where nothing is close. */
const ADDRESS_RADIUS_METRES = 1000;
const MAX_STOPS_ON_FOOT = 60;

/** The stops of a place itself, each with the rank of its station. */
export const ownStops = (view: View, place: Place): (StopAt & { rank: number })[] =>
  rankedStations(place).flatMap(({ station, rank }) => view.places.stopsOf(station).map((at) => ({ ...at, rank })));

/** A plan asks for each end's again and again: for its coverage, its journeys and their ways on. */
const knownIn = lazyFor((_: View["places"]) => new WeakMap<Place, readonly Approach[]>());

/** The stops of a place itself and those within a walk of it. */
export function approachesTo(view: View, place: Place): readonly Approach[] {
  const known = knownIn(view.places);
  if (!known.has(place)) known.set(place, findApproaches(view, place));
  return known.get(place)!;
}

function findApproaches(view: View, place: Place): Approach[] {
  const approaches: Approach[] = ownStops(view, place).map((at) => ({ ...at, seconds: 0 }));
  if (approaches.length > 0) {
    for (const { station, rank } of rankedStations(place)) {
      approaches.push(...onFoot(view, station, WALK_RADIUS_METRES).map((approach) => ({ ...approach, rank })));
    }
  }
  for (const radius of [ADDRESS_RADIUS_METRES, furthestWalkMetres(place)]) {
    if (approaches.length === 0) approaches.push(...onFoot(view, place, radius));
  }

  const shortest = new Map<string, Approach>();
  for (const approach of approaches.sort((a, b) => a.seconds - b.seconds)) {
    const key = `${approach.feed} ${approach.stop}`;
    if (!shortest.has(key)) shortest.set(key, approach);
  }
  return [...shortest.values()];
}

function onFoot(view: View, place: Place, radiusMetres: number): Approach[] {
  // Each edition of a feed has its own copy of a stop.
  const editions = Math.max(1, ...byName(view.feeds).map(({ length }) => length));
  const stops = place.position ? view.places.near(place.position, radiusMetres, MAX_STOPS_ON_FOOT * editions) : [];
  return stops.map(({ feed, stop, metres }) => ({
    feed,
    stop,
    seconds: Math.max(60, walkSeconds(metres)),
    walk: { place, metres },
  }));
}
