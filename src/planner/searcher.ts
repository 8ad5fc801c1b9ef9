import { setImmediate } from "node:timers/promises";
import type { RequestContext } from "../ports/context.ts";
import type { Network } from "../timetable/router/network.ts";
import type { Overlay } from "../timetable/router/overlay.ts";
import type { Itinerary, Reached, ReachRequest, SearchRequest } from "../timetable/router/request.ts";
import { Router } from "../timetable/router/router.ts";

export interface Searching extends Pick<RequestContext, "signal" | "call"> {
  /** By feed. */
  overlays: readonly (Overlay | undefined)[];
}

/** The router behind promises and plain data, so that callers do not know which thread it runs in. */
export interface Searcher {
  bestJourneys(request: SearchRequest, count: number, searching: Searching): Promise<Itinerary[]>;
  reach(request: ReachRequest, searching: Searching): Promise<Reached[]>;
  earliestArrival(request: SearchRequest, searching: Searching): Promise<Itinerary | undefined>;
}

export type SearcherFor = (network: Network) => Searcher;

export function inThreadSearcher(network: Network): Searcher {
  const router = new Router(network);

  async function inTurn<T>({ overlays, signal }: Searching, search: () => T): Promise<T> {
    // A search cannot be interrupted, so a cancellation that is already on its way is let in first.
    await setImmediate();
    signal.throwIfAborted();
    for (const feed of network.timetables.keys()) router.setOverlay(feed, overlays[feed]);
    return search();
  }

  return {
    bestJourneys: (request, count, searching) => inTurn(searching, () => router.bestJourneys(request, count)),
    reach: (request, searching) => inTurn(searching, () => router.reach(request)),
    earliestArrival: (request, searching) => inTurn(searching, () => router.earliestArrival(request)),
  };
}
