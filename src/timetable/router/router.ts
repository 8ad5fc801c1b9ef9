import { LRUCache } from "lru-cache";
import { firstToArrive } from "./first-arrival.ts";
import { changesInto, mirrorInterchange, type RuleBook, ruleBook } from "./interchange.ts";
import { UNREACHED } from "./labels.ts";
import type { Groups } from "./lists.ts";
import { bestBetweenMainStations, toMainStations } from "./main-stations.ts";
import type { Network } from "./network.ts";
import type { Overlay } from "./overlay.ts";
import { bestPaths, earliestPaths, HORIZON_SECONDS, type TimedPath } from "./range.ts";
import { Raptor } from "./raptor.ts";
import type { Conditions, Itinerary, Reached, ReachRequest, SearchRequest, Stage } from "./request.ts";
import { anyRides, type RidesToGo, ridesToGo } from "./rides-to-go.ts";
import { barredCalls, ranksByNode, stopNumber, type Terms, walksByNode } from "./terms.ts";
import { type TimeToGo, timeToGo } from "./time-to-go.ts";
import type { Interchange } from "./timetable.ts";
import { openWindow, spanFor, type Window } from "./window.ts";

/** Today and tomorrow in both directions, and a few other dates. */
const WINDOWS_KEPT = 8;

interface Search {
  raptor: Raptor;
  toGo: TimeToGo;
  /** By the passes held. */
  barred: Map<number, Uint8Array>;
}

/** Searches one network. It keeps scratch memory, so each thread has its own. */
export class Router {
  readonly #network: Network;
  readonly #overlays: (Overlay | undefined)[] = [];
  readonly #searches = new LRUCache<string, Search>({ max: WINDOWS_KEPT });
  readonly #changes = new Map<boolean, { interchange: Interchange; rules: RuleBook; into: Groups }>();
  readonly #anyRides: RidesToGo;
  readonly #checkpoint: () => void;

  /** `checkpoint` is called often in a long search. It may throw to stop it, and the router stays fit for the next. */
  constructor(network: Network, checkpoint = () => {}) {
    this.#network = network;
    this.#checkpoint = checkpoint;
    this.#anyRides = anyRides(network.stopTraits.length);
  }

  /** From now on, searches see this in place of the feed's overlay so far. */
  setOverlay(feed: number, overlay: Overlay | undefined): void {
    if (this.#overlays[feed] === overlay) return;
    this.#overlays[feed] = overlay;
    this.#searches.clear();
  }

  /**
   * The earliest arrival (with `arriveBy`, the latest departure), even if it sets out beyond the first day. Between
   * ranked stations it is the first to get from any to any, and may have left a main one just before the time.
   */
  earliestArrival(request: SearchRequest): Itinerary | undefined {
    const { raptor, entrances, terms, time, ranks } = this.#prepare(request);
    const path = earliestPaths(raptor, entrances, terms, time).at(-1);
    const whole = path && ranks ? toMainStations(path, { window: raptor.window, entrances, terms, ranks }) : path;
    return whole && toItinerary(raptor.window, whole);
  }

  /**
   * The journeys within a day that no other beats on departure, arrival and changes together, closest to the time
   * first: at least `count` if there are as many, and among them the earliest arrival (the latest departure). With
   * a `count` of 0 that one may come alone, which costs far less.
   */
  bestJourneys(request: SearchRequest, count: number): Itinerary[] {
    const { raptor, entrances, terms, time, ranks } = this.#prepare(request);
    // It costs about as much as one search, so it pays only over a range of departures.
    const { interchange, into } = this.#changesFor(request.arriveBy);
    terms.ridesToGo = ridesToGo(raptor.window, interchange, into, terms.exits.keys(), terms.maxRides);
    if (count === 0) {
      const first = firstToArrive(raptor, entrances, terms, time);
      if (!first) return [];
      const whole = ranks ? toMainStations(first, { window: raptor.window, entrances, terms, ranks }) : first;
      // Or another may be the first within the day, or at the main stations.
      if (whole === first && first.departure <= time + HORIZON_SECONDS) return [toItinerary(raptor.window, first)];
    }
    const paths = ranks
      ? bestBetweenMainStations(raptor, { window: raptor.window, entrances, terms, ranks }, time, count)
      : bestPaths(raptor, entrances, terms, time, count);
    return paths.map((path) => toItinerary(raptor.window, path));
  }

  /** Every stop that a vehicle gets one to within the time, waiting included. */
  reach(request: ReachRequest): Reached[] {
    const { origins, time, maxSeconds, avoid } = request;
    const { nodeStart, nodeStop, stopTraits, firstStop } = this.#network;
    const search = this.#searchFor(time, false);
    const { raptor } = search;
    const start = time - raptor.window.zero;
    const terms = {
      ...this.#termsFor(search, request),
      toGo: new Int32Array(nodeStop.length),
      limit: start + maxSeconds + 1,
    };
    earliestPaths(raptor, walksByNode(this.#network, origins, avoid), terms, start);

    const earliestAt = (stop: number, rides: number) => {
      let earliest = terms.limit;
      for (let node = nodeStart[stop]!; node < nodeStart[stop + 1]!; node++)
        earliest = Math.min(earliest, raptor.arrivalsWith(rides)[node]!);
      return earliest;
    };
    const reached: Reached[] = [];
    for (let stop = 0, feed = 0; stop < stopTraits.length; stop++) {
      while (stop >= firstStop[feed + 1]!) feed++;
      const arrival = earliestAt(stop, terms.maxRides);
      if (arrival === terms.limit || stopTraits[stop]! & avoid) continue;
      let transfers = 0;
      while (earliestAt(stop, transfers + 1) > arrival) transfers++;
      reached.push({ feed, stop: stop - firstStop[feed]!, arrival: raptor.window.zero + arrival, transfers });
    }
    return reached;
  }

  #prepare(request: SearchRequest) {
    const { origins, targets, time, arriveBy, avoid, via } = request;
    const search = this.#searchFor(time, arriveBy);
    const [near, far] = arriveBy ? [targets, origins] : [origins, targets];
    const entrances = walksByNode(this.#network, near, avoid);
    const exits = walksByNode(this.#network, far, avoid);
    const ranks = [...near, ...far].some(({ rank }) => rank)
      ? { entrances: ranksByNode(this.#network, near, avoid), exits: ranksByNode(this.#network, far, avoid) }
      : undefined;
    const terms: Terms = {
      ...this.#termsFor(search, request),
      exits,
      toGo: search.toGo(exits, entrances.keys()),
      via: via && { ...via, stops: new Set(via.stops.map((stop) => stopNumber(this.#network, stop))) },
    };
    const { raptor } = search;
    return { raptor, terms, entrances, ranks, time: raptor.window.sign * (time - raptor.window.zero) };
  }

  #termsFor({ raptor, barred }: Search, conditions: Conditions): Omit<Terms, "toGo"> {
    const { maxTransfers, minChangeSeconds = 0, extraChangeSeconds = 0, stepFree = false, avoid, passes } = conditions;
    if (passes && !barred.has(passes)) barred.set(passes, barredCalls(raptor.window, this.#network, passes));
    return {
      exits: new Map(),
      ridesToGo: this.#anyRides,
      limit: UNREACHED,
      maxRides: maxTransfers + 1,
      minChangeSeconds,
      extraChangeSeconds,
      stepFree,
      avoid,
      barred: barred.get(passes ?? 0),
      via: undefined,
      checkpoint: this.#checkpoint,
    };
  }

  #searchFor(time: number, mirrored: boolean): Search {
    const span = spanFor(time, mirrored);
    const key = `${span.from} ${mirrored}`;
    let search = this.#searches.get(key);
    if (!search) {
      const { interchange, rules } = this.#changesFor(mirrored);
      const window = openWindow(this.#network, this.#overlays, span, mirrored);
      search = {
        raptor: new Raptor(window, interchange, rules),
        toGo: timeToGo(window, interchange),
        barred: new Map(),
      };
      this.#searches.set(key, search);
    }
    return search;
  }

  #changesFor(mirrored: boolean) {
    if (!this.#changes.has(mirrored)) {
      const interchange = mirrored ? mirrorInterchange(this.#network) : this.#network;
      this.#changes.set(mirrored, { interchange, rules: ruleBook(interchange), into: changesInto(interchange) });
    }
    return this.#changes.get(mirrored)!;
  }
}

function toItinerary(window: Window, { departure, arrival, hops }: TimedPath): Itinerary {
  const stages: Stage[] = hops.map(({ run, boardCall, alightCall, stayAboard }) => ({
    feed: window.runFeed[run]!,
    slot: window.runSlot[run]!,
    day: window.runDay[run]!,
    board: window.callPosition[boardCall]!,
    alight: window.callPosition[alightCall]!,
    stayAboard,
  }));
  if (window.sign === 1) return { departure: window.zero + departure, arrival: window.zero + arrival, stages };

  const unmirrored = stages.map((stage, index) => ({
    ...stage,
    board: stage.alight,
    alight: stage.board,
    stayAboard: stages[index + 1]?.stayAboard ?? false,
  }));
  return { departure: window.zero - arrival, arrival: window.zero - departure, stages: unmirrored.reverse() };
}
