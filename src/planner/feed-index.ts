import type { Ride } from "../model/journey.ts";
import type { Clock } from "../model/time.ts";
import type { RequestContext } from "../ports/context.ts";
import type { Holdings, NamedFeed } from "./catalogue.ts";
import { type DuplicateFinder, duplicateFinder } from "./duplicate-trips.ts";
import { feedGroups, type GroupOf } from "./feed-groups.ts";
import { feedNetworks, type NetworkOf } from "./journeys/networks.ts";
import { withClosedService } from "./live/closed-service.ts";
import { liveFeedsOf } from "./live/editions.ts";
import type { Live, LiveFeed } from "./live/live-feed.ts";
import { sharedLive } from "./live/sharing.ts";
import { type FeedPlaces, feedPlaces } from "./places/feed-places.ts";
import type { SearcherFor, Searching } from "./searcher.ts";

/** One set of feeds with its indexes. A question keeps to the index that it began with, even if a feed is replaced. */
export interface FeedIndex extends Holdings {
  clock: Clock;
  places: FeedPlaces;
  /** By feed; undefined for one that has only its timetable. */
  liveFeeds: readonly (LiveFeed | undefined)[];
  /** With what other feeds know of its trains. */
  liveOf(feed: number): Promise<Live | undefined>;
  duplicatesOf: DuplicateFinder;
  groupOf: GroupOf;
  networkOf: NetworkOf;
}

/** A feed index as one question sees it. */
export interface View extends FeedIndex {
  language: string | undefined;
  /** Rides on demand that stay open past their deadline. */
  booked?: readonly Ride[];
  /** By feed, for those that `withLive` was asked for. */
  live: readonly (Live | undefined)[];
}

export function indexFeeds(holdings: Holdings, clock: Clock, searcherFor: SearcherFor): FeedIndex {
  const places = feedPlaces(holdings.feeds);
  const liveFeeds = liveFeedsOf(holdings.feeds, places, clock);
  const duplicatesOf = duplicateFinder(holdings.feeds, places);
  const groupOf = feedGroups(holdings.feeds, places);
  const shared = sharedLive(holdings.feeds, liveFeeds, duplicatesOf, groupOf);
  return {
    ...holdings,
    clock,
    places,
    liveFeeds,
    liveOf: withClosedService(shared, { feeds: holdings.feeds, liveFeeds, duplicatesOf, groupOf }),
    duplicatesOf,
    groupOf,
    networkOf: feedNetworks(holdings.feeds, groupOf, searcherFor),
  };
}

/** The view with the live data of these feeds in all their editions, which then stays the same for the whole question. */
export async function withLive(view: View, feeds: readonly NamedFeed[]): Promise<View> {
  const live = view.feeds.map((named, feed) =>
    feeds.some(({ name }) => name === named.name) ? view.liveOf(feed) : undefined,
  );
  return { ...view, live: await Promise.all(live) };
}

export function searchingIn({ live }: View, { signal, call }: RequestContext): Searching {
  return {
    overlays: live.map((feed) => feed?.snapshot?.overlay()),
    closed: live.map((feed) => feed?.closed),
    signal,
    call,
  };
}
