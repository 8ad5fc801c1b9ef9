import { metresBetween, type Place, stationOf } from "./place.ts";
import type { Call } from "./trip.ts";

/** A place from another source, or a point on the map, stands for a stop that is this close. */
const NEAR_METRES = 400;

/** Whether a vehicle that calls at `stop` calls at this station, or in this city. */
export const isAt = (stop: Place, place: Place): boolean =>
  stationOf(stop) === stationOf(place) ||
  (stop.uic !== undefined && stop.uic === place.uic) ||
  (place.stations ?? []).some((station) => isAt(stop, station));

/** A stop may be moved this far and keep its name, or be renamed if it stays this close. */
const MOVED_METRES = 1500;
const RENAMED_METRES = 50;

export type Site = Pick<Place, "name" | "position">;

/**
 * Whether a stop of one timetable can be the same as one of another, which may have given its id to a different stop.
 * `aliases` are other names of the second.
 */
export function isSameStop(one: Site, other: Site, aliases: readonly string[] = []): boolean {
  const metres = metresApart(one, other);
  if (metres !== undefined && metres <= RENAMED_METRES) return true;
  return (metres ?? 0) <= MOVED_METRES && (one.name === other.name || aliases.includes(one.name));
}

export const metresApart = (a: Site, b: Site): number | undefined =>
  a.position && b.position && metresBetween(a.position, b.position);

/** Those of the calls that are at a place, or failing that at the nearest stop beside it. */
export function callsAt(calls: readonly Call[], place: Place): Call[] {
  const exact = calls.filter(({ stop }) => isAt(stop, place));
  if (exact.length > 0) return exact;
  const metres = ({ stop }: Call) => metresApart(stop, place) ?? Infinity;
  const [nearest] = calls.filter((call) => metres(call) <= NEAR_METRES).sort((a, b) => metres(a) - metres(b));
  if (!nearest && place.stations) return place.stations.flatMap((station) => callsAt(calls, station));
  return nearest ? calls.filter(({ stop }) => isAt(stop, nearest.stop)) : [];
}
