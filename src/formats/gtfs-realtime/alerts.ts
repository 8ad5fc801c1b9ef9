import { addTo } from "../../lib/groups.ts";
import { lazy, lazyFor } from "../../lib/lazy.ts";
import { type Period, wordedAlert } from "../../model/alert.ts";
import { type Instant, SECOND } from "../../model/time.ts";
import type { Alert } from "../../model/trip.ts";
import type { Feed } from "../../timetable/feed.ts";
import { patternsAt } from "../../timetable/router/timetable.ts";
import type { Lookup } from "./lookup.ts";
import type { AlertEntity, TimeRange, Translated } from "./message.ts";
import { isMeant, isOnLine, isOnRoute, namesVehicles, type Scope, scopesOf, type Vehicle } from "./selectors.ts";

/** Some publishers write "no end" as the largest number that fits. */
const LAST_CREDIBLE_SECOND = 2 ** 32 - 1;

interface During {
  from: Instant;
  until: Instant;
}

/** What an alert may be about: some stops during a stretch of time, and perhaps one vehicle's visit to them. */
export interface Subject extends During {
  stops: readonly number[];
  vehicle?: Vehicle;
  /** When the vehicle is at the stop with this index, which is all the time that an alert about that stop counts. */
  visit?(index: number): During;
}

export type AlertFinder = (subject: Subject, language: string | undefined) => Alert[];

/** One selector of the alert at this position in the message. */
interface Entry {
  order: number;
  scope: Scope;
  stop: number | undefined;
}

export function alertFinder(feed: Feed, lookup: Lookup, entities: readonly AlertEntity[]): AlertFinder {
  if (entities.length === 0) return () => [];
  const candidates = lazy(() => indexOf(feed, lookup, entities));
  return (subject, language) => {
    const stops = new Set(subject.stops.flatMap((stop) => [stop, feed.stops.station[stop]!]));
    function timesAt(stop: number | undefined): During[] {
      const { visit } = subject;
      if (stop === undefined || !visit) return [subject];
      return subject.stops.flatMap((own, at) => (own === stop || feed.stops.station[own] === stop ? visit(at) : []));
    }
    const times = new Map<number, During[]>();
    for (const { order, scope, stop } of candidates()(stops, subject.vehicle)) {
      if ((stop !== undefined && !stops.has(stop)) || !concerns(feed, lookup, scope, subject)) continue;
      for (const during of timesAt(stop)) addTo(times, order, during);
    }
    return [...times]
      .sort(([a], [b]) => a - b)
      .flatMap(([order, all]) => {
        const entity = entities[order]!;
        const period = periodsShown(entity).find(({ start, end }) =>
          all.some(({ from, until }) => start <= until && end > from),
        );
        return (period && alertOf(feed, entity, period, language)) ?? [];
      });
  };
}

/** Each selector is filed under the narrowest thing that it names, so that a call meets few of a country's alerts. */
function indexOf(feed: Feed, lookup: Lookup, entities: readonly AlertEntity[]) {
  const filed = new Map<string, Entry[]>();
  entities.forEach((entity, order) => {
    for (const scope of scopesOf(entity.informedEntity)) {
      const { tripId, stopId, routeId } = scope;
      const [stop, route] = [lookup.stop(stopId), lookup.route(routeId)];
      if ((stopId && stop === undefined) || (routeId && route === undefined)) continue;
      const broadest = routeId ? `route ${route}` : "network";
      addTo(filed, tripId ? `trip ${tripId}` : stopId ? `stop ${stop}` : broadest, { order, scope, stop });
    }
  });
  const ofRoutes = new Map<number, Entry[]>();
  function ofRoute(route: number): Entry[] {
    if (!ofRoutes.has(route)) {
      const entries = [`route ${route}`, "network"].flatMap((key) => filed.get(key) ?? []);
      ofRoutes.set(
        route,
        entries.filter(({ scope }) => isOnRoute(feed, scope, route)),
      );
    }
    return ofRoutes.get(route)!;
  }
  return (stops: ReadonlySet<number>, { trip, tripId }: Partial<Vehicle> = {}): Entry[] => [
    ...[...stops].flatMap((stop) => filed.get(`stop ${stop}`) ?? []),
    ...((tripId && filed.get(`trip ${tripId}`)) || []),
    ...(trip === undefined ? (tripId && filed.get("network")) || [] : ofRoute(feed.trips.route[trip]!)),
  ];
}

function concerns(feed: Feed, lookup: Lookup, scope: Scope, { stops, vehicle }: Subject): boolean {
  if (!vehicle) return !namesVehicles(scope) || isGoneFrom(feed, lookup.route(scope.routeId), stops);
  const isOn = isOnLine(feed, scope, vehicle) || (vehicle.trip === undefined && isOfAllAt(feed, scope, stops));
  return isOn && isMeant(feed, scope, vehicle) !== false;
}

const routesAt = ({ timetable }: Feed, stops: readonly number[]) =>
  stops.flatMap((stop) => Array.from(patternsAt(timetable, stop), (pattern) => timetable.patternRoute[pattern]!));

/** What concerns every line at its stops also concerns an added run that names no line. */
const isOfAllAt = (feed: Feed, scope: Scope, stops: readonly number[]): boolean =>
  !scope.routeId && routesAt(feed, stops).every((route) => isOnRoute(feed, scope, route));

/** A line that has been taken out of the timetable at these stops has no vehicle there to carry its alert. */
const isGoneFrom = (feed: Feed, route: number | undefined, stops: readonly number[]): boolean =>
  route !== undefined && !routesAt(feed, stops).includes(route);

const periodOf = ({ start = 0, end = 0 }: TimeRange): Period => ({
  start: start > 0 ? start * SECOND : -Infinity,
  end: end > 0 && end < LAST_CREDIBLE_SECOND ? end * SECOND : Infinity,
});

/** When service is affected. None where the alert says only when it is to be shown, which may be weeks before. */
export const periodsOfImpact = ({ impactPeriod, activePeriod, communicationPeriod }: AlertEntity): Period[] =>
  (impactPeriod ?? activePeriod ?? (communicationPeriod ? [] : [{}])).map(periodOf);

const periodsShown = lazyFor((entity: AlertEntity): Period[] => {
  const impact = periodsOfImpact(entity);
  return impact.length > 0 ? impact : (entity.communicationPeriod ?? []).map(periodOf);
});

const wordings = lazyFor((_: AlertEntity) => new Map<string, Alert | undefined>());
/** A caller may ask in any language. */
const MOST_WORDINGS = 8;

/** Undefined if it says nothing. */
export function alertOf(feed: Feed, entity: AlertEntity, period: Period, language?: string): Alert | undefined {
  const [known, languages] = [wordings(entity), [language, feed.about.language]];
  const key = languages.join();
  if (!known.has(key)) {
    if (known.size >= MOST_WORDINGS) known.clear();
    known.set(key, worded(entity, languages));
  }
  const alert = known.get(key);
  const bound = (time: Instant) => (Number.isFinite(time) && periodsOfImpact(entity).length > 0 ? time : undefined);
  return alert && { ...alert, from: bound(period.start), until: bound(period.end) };
}

function worded(entity: AlertEntity, languages: (string | undefined)[]): Alert | undefined {
  const words = wordedAlert({
    header: inLanguage(entity.headerText, languages),
    description: inLanguage(entity.descriptionText, languages),
    effectDetail: inLanguage(entity.effectDetail, languages),
    causeDetail: inLanguage(entity.causeDetail, languages),
    effect: entity.effect,
    cause: entity.cause,
  });
  return words && { ...words, url: inLanguage(entity.url, languages).trim() || words.url };
}

/** In each of the languages that its heading has. */
export const wordingsOf = (entity: AlertEntity): Alert[] =>
  ((entity.headerText ?? entity.descriptionText)?.translation ?? [{ text: "" }]).flatMap(
    ({ language }) => worded(entity, [language]) ?? [],
  );

/** In the first of these languages that it has; else the text that names no language; else any. */
function inLanguage(text: Translated | undefined, languages: (string | undefined)[]): string {
  const versions = (text?.translation ?? []).filter((version) => version.text);
  const primary = (tag: string | undefined) => tag?.toLowerCase().split(/[-_]/)[0];
  const chosen = languages.flatMap((wanted) =>
    wanted ? versions.filter(({ language }) => primary(language) === primary(wanted)) : [],
  );
  return (chosen[0] ?? versions.find(({ language }) => !language) ?? versions[0])?.text ?? "";
}
