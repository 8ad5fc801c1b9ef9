import { metresBetween, type Place, stationOf } from "./place.ts";
import type { Call } from "./trip.ts";

/** A place from another source, or a point on the map, stands for a stop that is this close. */
const NEAR_METRES = 400;

/** Whether a vehicle that calls at `stop` calls at this station, or in this city. */
export const isAt = (stop: Place, place: Place): boolean =>
  stationOf(stop) === stationOf(place) ||
  (stop.uic !== undefined && stop.uic === place.uic) ||
  (place.stations ?? []).some((station) => isAt(stop, station));

export const metresApart = (a: Place, b: Place): number | undefined =>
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
