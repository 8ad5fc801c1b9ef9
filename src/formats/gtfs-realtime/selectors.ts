import type { Day } from "../../model/time.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { Extra, LiveRun } from "../../timetable/live-run.ts";
import { stringAt } from "../../timetable/strings.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import type { Selector } from "./message.ts";

/** The vehicles that a selector names, and the stop. All must hold together: a route and a stop mean that route there. */
export interface Scope {
  agencyId?: string;
  routeType?: number;
  routeId?: string;
  direction?: number;
  tripId?: string;
  day?: Day;
  /** In seconds of the service day. */
  start?: number;
  stopId?: string;
}

/** One run, or with its `trip` alone any vehicle of that line and direction. */
export interface Vehicle {
  /** For an extra run, the trip whose line it shares. */
  trip: number | undefined;
  tripId?: string;
  day?: Day;
  /** In seconds of the service day. */
  start?: number;
  extra?: Extra;
}

/** Of `Trips.direction`. */
export const NO_DIRECTION = 2;

export function vehicleOf(
  { timetable, trips }: Feed,
  run: Pick<LiveRun, "slot" | "day" | "planned" | "extra">,
): Vehicle {
  const { day, extra } = run;
  const start = (extra?.replaces ?? run).planned[1]!;
  if (extra) return { trip: extra.model, tripId: extra.copiedId ?? extra.id, day, start, extra };
  const trip = timetable.slotTrip[run.slot]!;
  return { trip, tripId: stringAt(trips.id, trip), day, start };
}

/** Without the selectors that name nothing. */
export const scopesOf = (selectors: readonly Selector[] = []): Scope[] =>
  selectors.map(scopeOf).filter((scope) => scope.stopId || namesVehicles(scope));

function scopeOf({ agencyId, routeType, routeId, directionId, stopId, trip = {} }: Selector): Scope {
  const id = (given: string | undefined) => given?.trim() || undefined;
  return {
    agencyId: id(agencyId),
    routeType,
    routeId: id(routeId) ?? id(trip.routeId),
    direction: directionId ?? (trip.tripId ? undefined : trip.directionId),
    tripId: id(trip.tripId),
    day: parseDate(trip.startDate ?? ""),
    start: parseTime(trip.startTime ?? ""),
    stopId: id(stopId),
  };
}

export const namesVehicles = ({ stopId: _stopId, ...vehicles }: Scope): boolean =>
  Object.values(vehicles).some((value) => value !== undefined);

export function isOnRoute({ routes }: Feed, { agencyId, routeType, routeId }: Scope, route: number): boolean {
  return (
    (routeType === undefined || routes.type[route] === routeType) &&
    (!routeId || stringAt(routes.id, route) === routeId) &&
    // A feed with one agency need not give it an id.
    (!agencyId || [agencyId, ""].includes(stringAt(routes.agencyId, route)))
  );
}

/** A vehicle of no known route is on none that a scope names. */
export const isOnLine = (feed: Feed, scope: Scope, { trip }: Vehicle): boolean =>
  trip === undefined
    ? (scope.agencyId ?? scope.routeType ?? scope.routeId) === undefined
    : isOnRoute(feed, scope, feed.trips.route[trip]!);

/**
 * Whether a vehicle that is on the scope's route is meant. "maybe" where it has no direction, or is an added copy of
 * the trip that is named.
 */
export function isMeant({ trips }: Feed, scope: Scope, vehicle: Vehicle): boolean | "maybe" {
  const { tripId, day, start, direction } = scope;
  const { trip = -1, extra } = vehicle;
  if (tripId && tripId !== vehicle.tripId) return false;
  if (day !== undefined && day !== vehicle.day) return false;
  if (tripId && extra?.copiedId) return start === undefined ? "maybe" : start === vehicle.start;
  // A start tells only the runs of a headway apart, once the trip is named.
  if (start !== undefined && start !== vehicle.start && !(tripId && !trips.headway[trip])) return false;
  const own = extra?.direction ?? trips.direction[trip] ?? NO_DIRECTION;
  if (direction === undefined || direction === own) return true;
  return own === NO_DIRECTION && (tripId ? true : "maybe");
}
