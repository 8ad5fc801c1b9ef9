import { parseDate } from "../../formats/gtfs/values.ts";
import { type Lookup, lookupFor } from "../../formats/gtfs-realtime/lookup.ts";
import type { Message, Selector, TripUpdate } from "../../formats/gtfs-realtime/message.ts";
import { timeIn } from "../../formats/gtfs-realtime/trip-updates.ts";
import { lazy } from "../../lib/lazy.ts";
import { isSameStop } from "../../model/stations.ts";
import { type Clock, localDay, SECOND } from "../../model/time.ts";
import type { Feed } from "../../timetable/feed.ts";
import { stringAt } from "../../timetable/strings.ts";
import { byName, type NamedFeed } from "../catalogue.ts";
import type { FeedPlaces } from "../places/feed-places.ts";
import { listenerOn } from "./listener.ts";
import { type LiveFeed, liveFeed } from "./live-feed.ts";

interface Edition {
  /** Its position among all feeds. */
  index: number;
  feed: Feed;
  lookup(): Lookup;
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
    const listeners = first.realtime.map((channel) => listenerOn(channel, clock));
    const editions = group.map((named) => {
      return { index: feeds.indexOf(named), feed: named.feed, lookup: lazy(() => lookupFor(named.feed)) };
    });
    const parts = new WeakMap<Message, Message[]>();
    group.forEach((named, at) => {
      function of(message: Message): Message {
        if (!parts.has(message)) parts.set(message, divide(message, editions, places, clock() / SECOND));
        return parts.get(message)![at]!;
      }
      live.set(named, liveFeed(named, clock, { listeners, of }));
    });
  }
  return feeds.map((named) => live.get(named));
}

/** By edition, the one in force first. `now` is in seconds since 1970. */
function divide(message: Message, editions: Edition[], places: FeedPlaces, now: number): Message[] {
  const owners = message.tripUpdates.map((update) => ownerOf(update, editions, now));
  const inForce = editions[0]!;
  return editions.map((edition) => ({
    ...message,
    tripUpdates: message.tripUpdates.filter((_, at) => owners[at] === edition),
    alerts: message.alerts.map((alert) => ({
      ...alert,
      informedEntity: alert.informedEntity?.filter(
        (selector) => edition === inForce || holdsIn(edition, selector, inForce, places),
      ),
    })),
  }));
}

/** The edition with the nearest run that fits, or for an extra run the edition of its day. */
function ownerOf(update: TripUpdate, editions: Edition[], now: number): Edition {
  const around = timeIn(update) ?? now;
  const stated = parseDate(update.tripProperties?.startDate ?? update.trip.startDate ?? "");
  const day = stated ?? localDay(around * SECOND, editions[0]!.feed.timetable.zone);
  const ofDay = editions.find(({ feed: { about } }) => about.firstDay <= day && day <= about.lastDay) ?? editions[0]!;
  if (stated !== undefined) return ofDay;
  const [nearest] = editions
    .flatMap((edition) => {
      const run = edition.lookup().run(update.trip, around);
      return run ? { edition, away: run.away } : [];
    })
    .sort((a, b) => a.away - b.away);
  return nearest?.edition ?? ofDay;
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
