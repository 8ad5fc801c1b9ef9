import { NEVER, type RideQueue } from "./labels.ts";
import { type Groups, groupBy } from "./lists.ts";
import { departureAt, type RaptorRoutes } from "./raptor-routes.ts";
import { BOARD, NONE } from "./timetable.ts";

/** Where fewer routes call, it is as quick to look at each. */
const FEWEST_CALLS = 4;
/** At most 16 MB for the sheets of one window. The busiest nodes come first. */
const MOST_ROWS = 2 ** 20;
/** Reading this many rows of a sheet costs about what it does to look at one route. */
const ROWS_PER_CALL = 16;

/** The fields of a row. PREVIOUS is when the route's previous run leaves. */
const TIME = 0;
const PREVIOUS = 1;
const RUN = 2;
const CALL = 3;
const ROW = 4;

/**
 * What leaves each node, on some of a window's routes. At a junction, hundreds of routes call a few times a day each, so
 * it gets a sheet of its departures in order of time, as on a platform. A sheet is written when it is first read.
 */
export class Departures {
  /** The calls where one can board. */
  readonly #callsAtNode: Groups;
  /** Where each node's sheet begins and ends in `#rows`. It has none if they are the same. */
  readonly #sheetStart: Int32Array;
  readonly #rows: Int32Array;
  readonly #isWritten: Uint8Array;

  /** For the routes from `firstRoute` on. */
  constructor(routes: RaptorRoutes, firstRoute: number, nodeCount: number) {
    this.#callsAtNode = boardingCalls(routes, firstRoute, nodeCount);
    this.#sheetStart = sheetStarts(routes, this.#callsAtNode);
    this.#rows = new Int32Array(this.#sheetStart[nodeCount]!);
    this.#isWritten = new Uint8Array(nodeCount);
  }

  /** Queues each route's first run that leaves the node at or after `from` and before `until`. */
  firstOfEachRoute(
    routes: RaptorRoutes,
    node: number,
    from: number,
    until: number,
    rides: RideQueue,
    layer: number,
  ): void {
    const { start, members } = this.#callsAtNode;
    const end = this.#sheetStart[node + 1]!;
    if (this.#sheetStart[node]! < end) {
      const rows = this.#rows;
      let row = this.#firstRowFrom(routes, node, from);
      const tooFar = row + ROW * ROWS_PER_CALL * (start[node + 1]! - start[node]!);
      if (tooFar >= end || rows[tooFar + TIME]! >= until) {
        for (; row < end && rows[row + TIME]! < until; row += ROW) {
          if (rows[row + PREVIOUS]! < from) addRunning(routes, rows[row + RUN]!, rows[row + CALL]!, rides, layer);
        }
        return;
      }
    }
    for (let visit = start[node]!; visit < start[node + 1]!; visit++) {
      const call = members[visit]!;
      const run = firstRunBetween(routes, call, from, until);
      if (run !== NONE) addRunning(routes, run, call, rides, layer);
    }
  }

  /** Adds the time of every departure from the node at or after `from` and before `until`, on routes without these traits. */
  times(routes: RaptorRoutes, node: number, from: number, until: number, avoid: number, found: number[]): void {
    const { start, members } = this.#callsAtNode;
    for (let visit = start[node]!; visit < start[node + 1]!; visit++) {
      const call = members[visit]!;
      const route = routes.callRoute[call]!;
      if (routes.routeTraits[route]! & avoid) continue;
      let run = firstRunBetween(routes, call, from, until);
      for (; run !== NONE && run < routes.routeRunStart[route + 1]!; run++) {
        const time = departureAt(routes, run, call);
        if (time >= until) break;
        if (!routes.runGone[run]) found.push(time);
      }
    }
  }

  #firstRowFrom(routes: RaptorRoutes, node: number, time: number): number {
    if (!this.#isWritten[node]) this.#writeSheet(routes, node);
    let low = this.#sheetStart[node]! / ROW;
    let high = this.#sheetStart[node + 1]! / ROW;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#rows[middle * ROW + TIME]! < time) low = middle + 1;
      else high = middle;
    }
    return low * ROW;
  }

  #writeSheet(routes: RaptorRoutes, node: number): void {
    const { start, members } = this.#callsAtNode;
    const sheet = this.#rows.subarray(this.#sheetStart[node], this.#sheetStart[node + 1]);
    const unsorted = new Int32Array(sheet.length);
    // A time and a row's number in one, since plain numbers sort many times faster than with a comparator.
    const order = new Float64Array(sheet.length / ROW);
    let count = 0;
    for (let visit = start[node]!; visit < start[node + 1]!; visit++) {
      const call = members[visit]!;
      const route = routes.callRoute[call]!;
      let previous = NEVER;
      for (let run = routes.routeRunStart[route]!; run < routes.routeRunStart[route + 1]!; run++, count++) {
        const time = departureAt(routes, run, call);
        unsorted[count * ROW + TIME] = time;
        unsorted[count * ROW + PREVIOUS] = previous;
        unsorted[count * ROW + RUN] = run;
        unsorted[count * ROW + CALL] = call;
        order[count] = time + count / MOST_ROWS;
        previous = time;
      }
    }
    order.sort();
    for (let row = 0; row < count; row++) {
      const from = (order[row]! - Math.floor(order[row]!)) * MOST_ROWS * ROW;
      for (let field = 0; field < ROW; field++) sheet[row * ROW + field] = unsorted[from + field]!;
    }
    this.#isWritten[node] = 1;
  }
}

function boardingCalls(routes: RaptorRoutes, firstRoute: number, nodeCount: number): Groups {
  const { routeCallStart, callRoute, callNode, callFlags } = routes;
  const firstCall = routeCallStart[firstRoute]!;
  // The others go to a group of their own, after the last node's.
  const nodes = callNode.slice(firstCall);
  for (let call = firstCall; call < callNode.length; call++) {
    if (!(callFlags[call]! & BOARD) || callRoute[call + 1] !== callRoute[call]) nodes[call - firstCall] = nodeCount;
  }
  const { start, members } = groupBy(nodes, nodeCount + 1);
  for (let i = 0; i < members.length; i++) members[i]! += firstCall;
  return { start: start.subarray(0, -1), members };
}

/** NONE if the route's next run leaves at `until` or later. */
function firstRunBetween(routes: RaptorRoutes, call: number, from: number, until: number): number {
  const { runTime, runProfile, times } = routes;
  const route = routes.callRoute[call]!;
  const departure = 2 * (call - routes.routeCallStart[route]!) + 1;
  let low = routes.routeRunStart[route]!;
  let high = routes.routeRunStart[route + 1]!;
  let leaves = until;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const time = runTime[middle]! + times[runProfile[middle]! + departure]!;
    if (time < from) low = middle + 1;
    else {
      high = middle;
      leaves = time;
    }
  }
  return leaves < until ? low : NONE;
}

/** The run, or if live data has taken it away, the next one of its route. */
function addRunning(
  { runGone, callRoute, routeRunStart }: RaptorRoutes,
  run: number,
  call: number,
  rides: RideQueue,
  layer: number,
) {
  while (runGone[run]) if (++run === routeRunStart[callRoute[call]! + 1]) return;
  rides.add(run, call, layer, NONE);
}

function sheetStarts(routes: RaptorRoutes, { start, members }: Groups): Int32Array {
  const { callRoute, routeRunStart } = routes;
  const sheetStart = new Int32Array(start.length);
  for (let fewest = FEWEST_CALLS; ; fewest *= 2) {
    let rows = 0;
    for (let node = 0; node + 1 < start.length && rows <= MOST_ROWS; node++) {
      if (start[node + 1]! - start[node]! >= fewest) {
        for (let visit = start[node]!; visit < start[node + 1]!; visit++) {
          const route = callRoute[members[visit]!]!;
          rows += routeRunStart[route + 1]! - routeRunStart[route]!;
        }
      }
      sheetStart[node + 1] = rows * ROW;
    }
    if (rows <= MOST_ROWS) return sheetStart;
  }
}
