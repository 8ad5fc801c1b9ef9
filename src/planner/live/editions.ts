import { type Lookup, lookupFor } from "../../formats/gtfs-realtime/lookup.ts";
import type { Selector } from "../../formats/gtfs-realtime/message.ts";
import { lazy } from "../../lib/lazy.ts";
import { isSameStop } from "../../model/stations.ts";
import type { Clock } from "../../model/time.ts";
import { stringAt } from "../../timetable/strings.ts";
import { byName, type NamedFeed } from "../catalogue.ts";
import type { FeedPlaces } from "../places/feed-places.ts";
import { type LiveFeed, listenersFor, liveFeed } from "./live-feed.ts";
import type { Reading, Searchable } from "./reading.ts";

interface Edition extends Searchable {
  /** Its position among all feeds. */
  index: number;
}

/** By feed; undefined for one that has only its timetable. A feed's editions read its live data once, and divide it. */
export function liveFeedsOf(feeds: readonly NamedFeed[], places: FeedPlaces, clock: Clock): (LiveFeed | undefined)[] {
  const live = new Map<NamedFeed, LiveFeed>();
  for (const group of byName(feeds)) {
    const [first] = group;
    if (!first.realtime?.length) continue;
    if (group.length === 1) {
      live.set(first, liveFeed(first, clock));
      continue;
    }
    const editions = group.map((named) => {
      return { index: feeds.indexOf(named), feed: named.feed, lookup: lazy(() => lookupFor(named.feed)) };
    });
    const listeners = listenersFor(first.realtime, editions, clock);
    group.forEach((named, at) => {
      const parts = new WeakMap<Reading[], Reading>();
      function of(readings: Reading[]): Reading {
        if (!parts.has(readings)) parts.set(readings, partOf(readings[at]!, editions[at]!, editions[0]!, places));
        return parts.get(readings)!;
      }
      live.set(named, liveFeed(named, clock, { listeners, of }));
    });
  }
  return feeds.map((named) => live.get(named));
}

/** With the alerts that hold in this edition. */
function partOf(reading: Reading, edition: Edition, inForce: Edition, places: FeedPlaces): Reading {
  if (edition === inForce) return reading;
  const alerts = reading.alerts.map((alert) => {
    const informedEntity = alert.informedEntity?.filter((selector) => holdsIn(edition, selector, inForce, places));
    return { ...alert, informedEntity, isAbridged: informedEntity?.length !== alert.informedEntity?.length };
  });
  return { ...reading, alerts };
}

/** An alert speaks in the ids of the edition in force, so it holds in another only where those mean the same. */
function holdsIn(other: Edition, { stopId, routeId, trip }: Selector, inForce: Edition, places: FeedPlaces): boolean {
  if (trip?.startDate) return true;
  const both = (find: (lookup: Lookup) => number | undefined) => {
    const [own, theirs] = [find(inForce.lookup()), find(other.lookup())];
    return own === undefined || theirs === undefined ? undefined : { own, theirs };
  };
  const lineOf = ({ feed: { routes } }: Edition, route: number) =>
    stringAt(routes.shortName, route) || stringAt(routes.longName, route);
  const siteOf = ({ index }: Edition, stop: number) => places.siteOf({ feed: index, stop });
  const stops = both((lookup) => lookup.stop(stopId));
  const routes = both((lookup) => lookup.route(routeId || trip?.routeId));
  return (
    !both((lookup) => lookup.trip(trip?.tripId)) &&
    (!stops || isSameStop(siteOf(inForce, stops.own), siteOf(other, stops.theirs))) &&
    (!routes || lineOf(inForce, routes.own) === lineOf(other, routes.theirs))
  );
}
