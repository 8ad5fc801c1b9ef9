import { addTo } from "../../lib/groups.ts";
import { lazyFor } from "../../lib/lazy.ts";
import { NO_SERVICE, type Period, speaksOfStop, speaksOfStretch } from "../../model/alert.ts";
import { DAY, type Day, HOUR, type Instant, SECOND } from "../../model/time.ts";
import type { Closure } from "../../timetable/closure.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import { groupBy, membersOf } from "../../timetable/router/lists.ts";
import { serviceDaysIn } from "../../timetable/router/service-days.ts";
import { durationOf, NONE, patternsAt, runsOn, slotsOf } from "../../timetable/router/timetable.ts";
import { countOf, stringAt } from "../../timetable/strings.ts";
import { alertOf, periodsOfImpact, wordingsOf } from "./alerts.ts";
import type { Lookup } from "./lookup.ts";
import type { AlertEntity } from "./message.ts";
import { isMeant, isOnLine, isOnRoute, namesVehicles, type Scope, scopesOf, vehicleOf } from "./selectors.ts";

/*
 * What an alert of no service takes out of the timetable. To cancel a train that runs is as wrong as to offer one that
 * does not, so it is read as narrowly as it can be meant. Whatever it then leaves open still shows the alert.
 */

/** An alert stays in its feed for a while after its train would have arrived. */
const LINGERS = 2 * HOUR;

/** An alert with no period tells of the present. A power cut today says nothing of next month's trains. */
const PRESENT_DAYS = 7;

/** Some vehicles at some stops, or at all of theirs. */
interface Target {
  scope: Scope;
  stopIds?: string[];
}

/**
 * Reads one message after another, each with the time when it was made. An alert that has not changed gives the very
 * same closures, so that what was worked out for them is kept.
 */
export function closureReader(feed: Feed, lookup: Lookup) {
  let known = new Map<string, Closure[]>();
  return (messages: readonly { alerts: readonly AlertEntity[]; made: Instant }[]): Closure[] => {
    const kept = new Map<string, Closure[]>();
    for (const { alerts, made } of messages) {
      for (const entity of alerts) {
        if (entity.effect !== "NO_SERVICE" || entity.isAbridged) continue;
        const periods = periodsOfImpact(entity);
        const scopes = scopesOf(entity.informedEntity).map((scope) => dated(feed, lookup, scope, periods, made));
        const isTimeless = periods.some(({ start, end }) => start === -Infinity && end === Infinity);
        const horizon = isTimeless ? (Math.ceil(made / DAY) + PRESENT_DAYS) * DAY : undefined;
        const key = JSON.stringify([entity, scopes.map(({ day }) => day), horizon]);
        kept.set(key, known.get(key) ?? closuresOf(feed, lookup, entity, scopes, horizon));
      }
    }
    known = kept;
    return [...kept.values()].flat();
  };
}

/** A trip that is cancelled with no date and no end is off the next time that it runs, and not for good. */
function dated({ timetable, trips }: Feed, lookup: Lookup, scope: Scope, periods: Period[], made: Instant): Scope {
  const endless = periods.length === 1 && periods[0]!.end === Infinity && periods[0];
  if (!endless || scope.day !== undefined || !namesRun(scope)) return scope;
  const trip = lookup.trip(scope.tripId);
  const [slot] = trip === undefined ? [] : slotsOf(timetable, trip);
  if (scope.start === undefined && (slot === undefined || trips.headway[trip!])) return scope;
  const ends = (scope.start ?? timetable.slotTime[slot!]!) + (slot === undefined ? 0 : durationOf(timetable, slot));
  const from = Math.max(endless.start, made - LINGERS) / SECOND;
  const next = serviceDaysIn(timetable, { from, until: from + (7 * DAY) / SECOND }).find(
    ({ day, start }) =>
      start + ends >= from && (trip === undefined || runsOn(timetable, timetable.tripService[trip]!, day)),
  );
  return { ...scope, day: next?.day ?? NONE };
}

const namesRun = ({ tripId, start }: Scope): boolean => tripId !== undefined || start !== undefined;

/** With a `horizon`, only a run whose date is named is closed beyond it. */
function closuresOf(feed: Feed, lookup: Lookup, entity: AlertEntity, scopes: Scope[], horizon?: Instant): Closure[] {
  const [wordings, periods] = [wordingsOf(entity), periodsOfImpact(entity)];
  if (periods.length === 0 || wordings.some(({ effect }) => effect !== NO_SERVICE)) return [];
  const titles = wordings.map(({ title }) => title);
  const [isOfStop, isOfStretch] = [titles.some(speaksOfStop), titles.some(speaksOfStretch)];
  const isWhole = (nodes: ArrayLike<number>) =>
    !isOfStop && (!isOfStretch || endsOf(feed, nodes).every((end) => titles.some((title) => title.includes(end))));
  const alert: Closure["alert"] = (period, language) =>
    alertOf(feed, entity, horizon === undefined ? period : { ...period, end: Infinity }, language)!;

  const { callStart, callNode, slotTrip, slotTime } = feed.timetable;
  const nodesOf = (pattern: number) => callNode.subarray(callStart[pattern], callStart[pattern + 1]);

  return targetsOf(feed, lookup, scopes).map(({ scope, stopIds }) => {
    const stops = stopIds && new Set(stopIds.flatMap((id) => platformsOf(feed, lookup, id)));
    const trip = lookup.trip(scope.tripId);
    const patterns = patternsOf(feed, lookup, scope, trip, stops).filter((one) => stops || isWhole(nodesOf(one)));
    const takes = (slot: number, day: Day) =>
      (trip === undefined || trip === slotTrip[slot]) &&
      isMeant(feed, scope, { trip: slotTrip[slot], tripId: scope.tripId, day, start: slotTime[slot] }) === true;
    function takesExtra(run: LiveRun): boolean {
      const vehicle = vehicleOf(feed, run);
      const isNamed = isMeant(feed, scope, vehicle) === true && isOnLine(feed, scope, vehicle);
      return isNamed && (stops !== undefined || isWhole(run.nodes));
    }
    const isOfTrip = scope.start !== undefined || (scope.tripId !== undefined && !feed.trips.headway[trip ?? -1]);
    const isTimeless = horizon !== undefined && scope.day === undefined;
    const closed = isTimeless ? [{ start: -Infinity, end: horizon }] : periods;
    return { patterns, takes, takesExtra, stops, isOfTrip, periods: closed, isTimeless, alert };
  });
}

/**
 * By the specification each selector stands alone. But publishers list a line beside its cancelled trips or its closed
 * stops, to have the alert shown there too. So a selector yields to narrower ones, and loose stops narrow the others.
 */
function targetsOf(feed: Feed, lookup: Lookup, scopes: readonly Scope[]): Target[] {
  function routeOf({ routeId, tripId }: Scope): number | undefined {
    const trip = lookup.trip(tripId);
    return trip === undefined ? lookup.route(routeId) : feed.trips.route[trip];
  }
  const routesOf = (isOfKind: (scope: Scope) => unknown) => new Set(scopes.filter(isOfKind).map(routeOf));
  const withRuns = routesOf(namesRun);
  const withStops = routesOf((scope) => scope.stopId && namesVehicles(scope));
  const withDirection = routesOf(({ direction }) => direction !== undefined);
  const tripsWithStops = new Set(scopes.flatMap(({ tripId, stopId }) => (tripId && stopId ? tripId : [])));
  const namesLines = scopes.some((scope) => scope.routeId || namesRun(scope));

  function yields(scope: Scope): boolean {
    if (namesRun(scope)) return !scope.stopId && tripsWithStops.has(scope.tripId ?? "");
    if (!namesVehicles(scope)) return false;
    if (!scope.routeId) return !scope.stopId && (namesLines || withStops.size > 0);
    const route = routeOf(scope);
    // A trip that the timetable lacks may be of any line.
    if (withRuns.has(route) || withRuns.has(undefined)) return true;
    return !scope.stopId && (withStops.has(route) || (scope.direction === undefined && withDirection.has(route)));
  }

  const standing = scopes.filter((scope) => !yields(scope));
  const loose = scopes.flatMap((scope) =>
    scope.stopId && (!namesVehicles(scope) || yields(scope)) ? scope.stopId : [],
  );
  const everywhere = standing.filter(({ stopId }) => !stopId);
  const atStops = new Map<string, Scope[]>();
  for (const scope of standing) {
    if (!scope.stopId || (everywhere.length > 0 && !namesVehicles(scope))) continue;
    addTo(atStops, JSON.stringify({ ...scope, stopId: undefined }), scope);
  }
  return [
    ...everywhere.map((scope) => ({ scope, stopIds: loose.length > 0 ? loose : undefined })),
    ...[...atStops.values()].map((alike) => ({ scope: alike[0]!, stopIds: alike.map(({ stopId }) => stopId!) })),
  ];
}

const routePatterns = lazyFor(({ timetable, routes }: Feed) => groupBy(timetable.patternRoute, countOf(routes.id)));

/** A stop where vehicles call is only itself, even if its namesake across the street counts it as their station. */
function platformsOf(feed: Feed, lookup: Lookup, id: string): number[] {
  const stop = lookup.stop(id);
  if (stop === undefined) return [];
  const isStation = feed.stops.station[stop] === stop && patternsAt(feed.timetable, stop).length === 0;
  return isStation ? [...lookup.stopsBeside(stop)] : [stop];
}

/** The names of its first and last stop. */
const endsOf = ({ timetable, stops }: Feed, nodes: ArrayLike<number>): string[] =>
  [0, nodes.length - 1].map((at) => stringAt(stops.name, timetable.nodeStop[nodes[at]!]!));

function patternsOf(feed: Feed, lookup: Lookup, scope: Scope, trip?: number, stops?: ReadonlySet<number>): number[] {
  const { timetable } = feed;
  const isNamed = (route: number) => isOnRoute(feed, scope, route);
  const onRoute = (pattern: number) => pattern !== NONE && isNamed(timetable.patternRoute[pattern]!);
  if (scope.tripId) return trip === undefined ? [] : [timetable.tripPattern[trip]!].filter(onRoute);
  if (stops) return [...new Set([...stops].flatMap((stop) => [...patternsAt(timetable, stop)]))].filter(onRoute);
  const routes = scope.routeId ? [lookup.route(scope.routeId) ?? []].flat() : [...feed.routes.type.keys()];
  return routes.filter(isNamed).flatMap((route) => [...membersOf(routePatterns(feed), route)]);
}
