import { setImmediate } from "node:timers/promises";
import { once } from "../lib/once.ts";
import type { RequestContext } from "../ports/context.ts";
import type { ClosedService } from "../timetable/closure.ts";
import type { Network } from "../timetable/router/network.ts";
import type { Overlay } from "../timetable/router/overlay.ts";
import type { Itinerary, Reached, ReachRequest, SearchRequest } from "../timetable/router/request.ts";
import { Router } from "../timetable/router/router.ts";

export interface Searching extends Pick<RequestContext, "signal" | "call"> {
  /** By feed. */
  overlays: readonly (Overlay | undefined)[];
  /** By feed. A network's searcher adds to each request what holds on its days. */
  closed?: readonly (ClosedService | undefined)[];
}

/** The router behind promises and plain data, so that callers do not know which thread it runs in. */
export interface Searcher {
  bestJourneys(request: SearchRequest, count: number, searching: Searching): Promise<Itinerary[]>;
  reach(request: ReachRequest, searching: Searching): Promise<Reached[]>;
  earliestArrival(request: SearchRequest, searching: Searching): Promise<Itinerary | undefined>;
  mayConnect(request: SearchRequest, searching: Searching): Promise<boolean>;
}

export type SearcherFor = (network: Network) => Searcher;

/** While this thread searches, it hears of no cancellation and no deadline. */
const MOST_DEAF_MS = 500;
const TOO_LONG = Symbol("too long");

/** For each new set of feeds: searchers in this thread, which spares the start of another until a search is slow. */
export function inThreadAtFirst(openThreads: () => Promise<() => SearcherFor>): () => SearcherFor {
  let threads: (() => SearcherFor) | undefined;
  let newest: { inThreads?: SearcherFor } = {};
  // Threads are kept for the last set of feeds to ask for them, which must be the newest.
  const forEarlierSets = once(async () => {
    threads = await openThreads();
    const earlier = threads();
    newest.inThreads = threads();
    return earlier;
  });
  return () => {
    const own = { inThreads: threads?.() };
    newest = own;
    async function moved(network: Network): Promise<Searcher> {
      const earlier = await forEarlierSets();
      return (own.inThreads ?? earlier)(network);
    }
    return (network) =>
      inThreadSearcher(
        network,
        once(() => moved(network)),
      );
  };
}

/** Once a search takes too long, it and all later ones go `elsewhere`, where they can be stopped. */
export function inThreadSearcher(network: Network, elsewhere?: () => Promise<Searcher>): Searcher {
  let router: Router | undefined = new Router(network, elsewhere && checkpoint);
  let until: number | undefined;

  function checkpoint(): void {
    // Counted from the first, as another thread would have to build the same window.
    until ??= performance.now() + MOST_DEAF_MS;
    if (performance.now() > until) throw TOO_LONG;
  }

  async function inTurn<T>(
    { overlays, signal }: Searching,
    here: (router: Router) => T,
    there: (searcher: Searcher) => Promise<T>,
  ): Promise<T> {
    // A cancellation that is already on its way is let in first.
    await setImmediate();
    signal.throwIfAborted();
    if (!router) return there(await elsewhere!());
    for (const feed of network.timetables.keys()) router.setOverlay(feed, overlays[feed]);
    until = undefined;
    try {
      return here(router);
    } catch (error) {
      if (error !== TOO_LONG) throw error;
      router = undefined;
      return inTurn({ overlays, signal }, here, there);
    }
  }

  return {
    bestJourneys: (request, count, searching) =>
      inTurn(
        searching,
        (router) => router.bestJourneys(request, count),
        (other) => other.bestJourneys(request, count, searching),
      ),
    mayConnect: (request, searching) =>
      inTurn(
        searching,
        (router) => router.mayConnect(request),
        (other) => other.mayConnect(request, searching),
      ),
    reach: (request, searching) =>
      inTurn(
        searching,
        (router) => router.reach(request),
        (other) => other.reach(request, searching),
      ),
    earliestArrival: (request, searching) =>
      inTurn(
        searching,
        (router) => router.earliestArrival(request),
        (other) => other.earliestArrival(request, searching),
      ),
  };
}
