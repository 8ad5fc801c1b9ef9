import { FORBIDDEN } from "../../model/change-time.ts";
import { IntList } from "./lists.ts";
import type { StopPattern } from "./runs.ts";
import { ALIGHT, BOARD } from "./timetable.ts";

/*
 * Runs on one time axis, which for an arrive-by search is mirrored: calls and runs are in reverse order, times are
 * negated, and boarding and alighting are swapped.
 *
 *   route ─routeCallStart─▶ call   runs that make the same calls and never overtake one another: RAPTOR's "route"
 *   route ─routeRunStart─▶ run     in order of time
 *
 * At its route's i-th call a run arrives at runTime + times[runProfile + 2i] and leaves at the next entry of `times`.
 */
export interface RaptorRoutes {
  routeFeed: Int32Array;
  routeTraits: Int32Array;
  routeCallStart: Int32Array;
  routeRunStart: Int32Array;
  callRoute: Int32Array;
  callNode: Int32Array;
  callFlags: Int32Array;
  /** The call's position in the timetable, which also lists the stops that a vehicle only passes. */
  callPosition: Int32Array;
  /** No run gets here quicker from the call before. */
  callLeastSeconds: Int32Array;
  runRoute: Int32Array;
  runTime: Int32Array;
  runProfile: Int32Array;
  runSlot: Int32Array;
  runDay: Int32Array;
  /** 1 for a planned run that live data has cancelled or replaced. */
  runGone: Int32Array;
  times: Int32Array;
}

type Column = keyof RaptorRoutes;

/** Keeps the work linear where a pattern's runs all overtake one another. A further route is as right, only slower. */
const ROUTES_TRIED = 64;

/** Lays routes one after another, and can take the last ones back. */
export class RouteLayer {
  readonly #isMirrored: boolean;
  readonly #lists: Record<Column, IntList> = {
    routeFeed: new IntList(),
    routeTraits: new IntList(),
    routeCallStart: new IntList(),
    routeRunStart: new IntList(),
    callRoute: new IntList(),
    callNode: new IntList(),
    callFlags: new IntList(),
    callPosition: new IntList(),
    callLeastSeconds: new IntList(),
    runRoute: new IntList(),
    runTime: new IntList(),
    runProfile: new IntList(),
    runSlot: new IntList(),
    runDay: new IntList(),
    runGone: new IntList(),
    times: new IntList(),
  };

  constructor(isMirrored: boolean) {
    this.#isMirrored = isMirrored;
    this.#lists.routeCallStart.push(0);
    this.#lists.routeRunStart.push(0);
  }

  /** What has been laid so far. It holds until more is laid or taken back. */
  routes(): RaptorRoutes {
    const views = Object.entries(this.#lists).map(([name, list]) => [name, list.values.subarray(0, list.length)]);
    return Object.fromEntries(views);
  }

  /** Takes back all that was laid after these. */
  backTo(routes: RaptorRoutes): void {
    for (const [name, list] of Object.entries(this.#lists)) list.length = routes[name as Column].length;
  }

  /** `firstNode` is the network's number for the feed's node 0. */
  lay(pattern: StopPattern, feed: number, firstNode: number): void {
    const lists = this.#lists;
    const halts = haltsOf(pattern);
    const routes = withoutOvertaking(pattern, halts);
    if (this.#isMirrored) for (const list of [halts, ...routes]) list.reverse();

    const profiles = new Map<number, number>();
    for (const runs of routes) this.#layRuns(pattern, runs, halts, profiles);
    const least = leastSeconds(lists.times.values, [...profiles.values()], halts.length);
    for (const runs of routes) {
      halts.forEach((position, call) => {
        const flags = pattern.flags[position]!;
        lists.callRoute.push(lists.routeFeed.length);
        lists.callNode.push(firstNode + pattern.nodes[position]!);
        lists.callFlags.push(this.#isMirrored ? mirrorFlags(flags) : flags);
        lists.callPosition.push(position);
        lists.callLeastSeconds.push(least[call]!);
      });
      for (let run = 0; run < runs.length; run++) lists.runRoute.push(lists.routeFeed.length);
      lists.routeFeed.push(feed);
      lists.routeTraits.push(pattern.traits);
      lists.routeCallStart.push(lists.callNode.length);
      lists.routeRunStart.push(lists.runRoute.length);
    }
  }

  /** `profiles` says where the pattern's times have been copied to. */
  #layRuns(pattern: StopPattern, runs: readonly number[], halts: readonly number[], profiles: Map<number, number>) {
    const { runTime, runProfile, runSlot, runDay, runGone, times } = this.#lists;
    const { at, zero, slot, day } = pattern.runs;
    const sign = this.#isMirrored ? -1 : 1;
    const [arrival, departure] = this.#isMirrored ? [1, 0] : [0, 1];
    for (const run of runs) {
      const from = at.values[run]!;
      let profile = profiles.get(from);
      if (profile === undefined) {
        profile = times.length;
        profiles.set(from, profile);
        for (const position of halts) {
          times.push(sign * pattern.times[from + 2 * position + arrival]!);
          times.push(sign * pattern.times[from + 2 * position + departure]!);
        }
      }
      runTime.push(sign * zero.values[run]!);
      runProfile.push(profile);
      runSlot.push(slot.values[run]!);
      runDay.push(day.values[run]!);
      runGone.push(0);
    }
  }
}

const mirrorFlags = (flags: number): number =>
  (flags & ~(BOARD | ALIGHT)) | (flags & BOARD ? ALIGHT : 0) | (flags & ALIGHT ? BOARD : 0);

/** The positions where someone can get on or off, and both ends, where they may stay aboard. */
function haltsOf({ flags }: StopPattern): number[] {
  const halts: number[] = [];
  for (let position = 0; position < flags.length; position++) {
    if (flags[position]! & (BOARD | ALIGHT) || position === 0 || position === flags.length - 1) halts.push(position);
  }
  return halts;
}

function leastSeconds(times: Int32Array, profiles: readonly number[], callCount: number): number[] {
  const least = [FORBIDDEN];
  for (let arrival = 2; arrival < 2 * callCount; arrival += 2) {
    let seconds = FORBIDDEN;
    for (const profile of profiles)
      seconds = Math.min(seconds, times[profile + arrival]! - times[profile + arrival - 1]!);
    least.push(seconds);
  }
  return least;
}

/** Each route as the numbers of its runs. */
function withoutOvertaking({ runs, times }: StopPattern, halts: readonly number[]): number[][] {
  const [zero, at] = [runs.zero.values, runs.at.values];
  const timeOf = (run: number, event: number) => zero[run]! + times[at[run]! + event]!;
  function staysBehind(run: number, ahead: number): boolean {
    if (at[run] === at[ahead]) return true;
    for (const position of halts) {
      if (timeOf(run, 2 * position) < timeOf(ahead, 2 * position)) return false;
      if (timeOf(run, 2 * position + 1) < timeOf(ahead, 2 * position + 1)) return false;
    }
    return true;
  }

  const inOrder: number[] = [];
  let isSorted = true;
  for (let run = 0; run < runs.count; run++) {
    inOrder.push(run);
    if (run > 0 && timeOf(run, 1) < timeOf(run - 1, 1)) isSorted = false;
  }
  if (!isSorted) inOrder.sort((a, b) => timeOf(a, 1) - timeOf(b, 1));

  const routes: number[][] = [];
  for (const run of inOrder) {
    let route = Math.max(0, routes.length - ROUTES_TRIED);
    while (route < routes.length && !staysBehind(run, routes[route]![routes[route]!.length - 1]!)) route++;
    if (route < routes.length) routes[route]!.push(run);
    else routes.push([run]);
  }
  return routes;
}

export function arrivalAt(routes: RaptorRoutes, run: number, call: number): number {
  const position = call - routes.routeCallStart[routes.callRoute[call]!]!;
  return routes.runTime[run]! + routes.times[routes.runProfile[run]! + 2 * position]!;
}

export function departureAt(routes: RaptorRoutes, run: number, call: number): number {
  const position = call - routes.routeCallStart[routes.callRoute[call]!]!;
  return routes.runTime[run]! + routes.times[routes.runProfile[run]! + 2 * position + 1]!;
}

export const firstCallOf = (routes: RaptorRoutes, run: number): number => routes.routeCallStart[routes.runRoute[run]!]!;

export const lastCallOf = (routes: RaptorRoutes, run: number): number =>
  routes.routeCallStart[routes.runRoute[run]! + 1]! - 1;
