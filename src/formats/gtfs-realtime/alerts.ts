import { plainText } from "../../lib/text.ts";
import { type Day, type Instant, SECOND } from "../../model/time.ts";
import type { Alert } from "../../model/trip.ts";
import type { Feed } from "../../timetable/feed.ts";
import { stringAt } from "../../timetable/strings.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import type { Lookup } from "./lookup.ts";
import type { AlertEntity, Period, Selector, Translated } from "./message.ts";

const MAX_TITLE_LENGTH = 300;
const MAX_TEXT_LENGTH = 1000;
/** Some publishers write "no end" as the largest number that fits. */
const LAST_CREDIBLE_SECOND = 2 ** 32;

/** What an alert may be about: some stops during a stretch of time, and perhaps one vehicle's visit to them. */
export interface Subject {
  stops: readonly number[];
  from: Instant;
  until: Instant;
  vehicle?: Vehicle;
}

export interface Vehicle {
  /** For an extra run, the trip whose line it shares. */
  trip: number | undefined;
  tripId: string;
  day: Day;
  /** In seconds of the service day. */
  start: number;
}

export type AlertFinder = (subject: Subject, language: string | undefined) => Alert[];

export function alertFinder(feed: Feed, lookup: Lookup, entities: readonly AlertEntity[]): AlertFinder {
  const alerts = entities.map((entity) => ({
    entity,
    selectors: (entity.informedEntity ?? []).map((selector) => matcher(feed, lookup, selector)),
    periods: entity.impactPeriod ?? entity.activePeriod ?? [{}],
  }));
  return (subject, language) =>
    alerts.flatMap(({ entity, selectors, periods }) => {
      const period = periods.find((one) => overlaps(one, subject));
      if (!period || !selectors.some((selects) => selects(subject))) return [];
      return worded(entity, period, [language, feed.about.language]) ?? [];
    });
}

const overlaps = ({ start, end }: Period, { from, until }: Subject): boolean =>
  (!start || start * SECOND <= until) && (!end || end * SECOND > from);

/** All that a selector names must hold together: a route and a stop mean that route at that stop. */
function matcher(feed: Feed, lookup: Lookup, selector: Selector): (subject: Subject) => boolean {
  const { routes, trips, stops } = feed;
  const { agencyId, routeType, stopId, trip: descriptor = {} } = selector;
  const routeId = selector.routeId || descriptor.routeId;
  const direction = selector.directionId ?? (descriptor.tripId ? undefined : descriptor.directionId);
  const [stop, route] = [lookup.stop(stopId), lookup.route(routeId)];
  const [day, start] = [parseDate(descriptor.startDate ?? ""), parseTime(descriptor.startTime ?? "")];

  const ofTrip = (holds: (trip: number, route: number) => boolean) => (vehicle: Vehicle) =>
    vehicle.trip !== undefined && holds(vehicle.trip, trips.route[vehicle.trip]!);
  // A feed with one agency need not give it an id.
  const isAgency = ofTrip((_, line) => [agencyId, ""].includes(stringAt(routes.agencyId, line)));
  const narrowing = [
    routeId && ofTrip((_, line) => line === route),
    routeType !== undefined && ofTrip((_, line) => routes.type[line] === routeType),
    direction !== undefined && ofTrip((trip) => trips.direction[trip] === direction),
    descriptor.tripId && ((vehicle: Vehicle) => vehicle.tripId === descriptor.tripId),
    day !== undefined && ((vehicle: Vehicle) => vehicle.day === day),
    start !== undefined &&
      ((vehicle: Vehicle) =>
        vehicle.start === start || Boolean(descriptor.tripId && !trips.headway[vehicle.trip ?? -1])),
  ].filter((condition) => typeof condition === "function");
  if (!stopId && !agencyId && narrowing.length === 0) return () => false;

  return ({ stops: visited, vehicle }) => {
    if (stopId && !visited.some((one) => one === stop || stops.station[one] === stop)) return false;
    if (!vehicle) return Boolean(stopId) && narrowing.length === 0;
    return (!agencyId || isAgency(vehicle)) && narrowing.every((holds) => holds(vehicle));
  };
}

function worded(entity: AlertEntity, { start, end }: Period, languages: (string | undefined)[]): Alert | undefined {
  const header = plainText(inLanguage(entity.headerText, languages), MAX_TITLE_LENGTH);
  const description = plainText(inLanguage(entity.descriptionText, languages), MAX_TEXT_LENGTH);
  const isStated = typeof entity.effect === "string" && !["UNKNOWN_EFFECT", "OTHER_EFFECT"].includes(entity.effect);
  const effect = isStated ? entity.effect?.toLowerCase() : undefined;
  const title = header || plainText(description, MAX_TITLE_LENGTH) || effect?.replaceAll("_", " ");
  if (!title) return undefined;
  const instant = (seconds = 0) => (seconds > 0 && seconds < LAST_CREDIBLE_SECOND ? seconds * SECOND : undefined);
  return {
    title,
    text: description && description !== title ? description : undefined,
    effect,
    from: instant(start),
    until: instant(end),
    url: inLanguage(entity.url, languages).trim() || undefined,
  };
}

/** In the first of these languages that it has; else the text that names no language; else any. */
function inLanguage(text: Translated | undefined, languages: (string | undefined)[]): string {
  const versions = (text?.translation ?? []).filter((version) => version.text);
  const primary = (tag: string | undefined) => tag?.toLowerCase().split(/[-_]/)[0];
  const chosen = languages.flatMap((wanted) =>
    wanted ? versions.filter(({ language }) => primary(language) === primary(wanted)) : [],
  );
  return (chosen[0] ?? versions.find(({ language }) => !language) ?? versions[0])?.text ?? "";
}
