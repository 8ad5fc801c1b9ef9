import FlatQueue from "flatqueue";
import { FORBIDDEN } from "../../model/change-time.ts";
import { groupBy, IntList, pick } from "./lists.ts";
import type { Interchange } from "./timetable.ts";
import type { Window } from "./window.ts";

/** For each node, a time that no journey from there to any of the exits can beat. The array is reused. */
export type TimeToGo = (exits: ReadonlyMap<number, number>, entrances: Iterable<number>) => Int32Array;

/**
 * Dijkstra's algorithm, backwards from the destination, as if every vehicle were the quickest on its stretch and nobody
 * ever waited. It ends on reaching the origin, so a short journey costs little: all that is further gets that time.
 */
export function timeToGo(window: Window, interchange: Interchange): TimeToGo {
  const { nodeStop, stopTraits } = interchange;
  const { start, from, seconds } = quickestWaysInto(window, interchange);
  const atStop = new Int32Array(stopTraits.length);
  const atNode = new Int32Array(nodeStop.length);
  const queue = new FlatQueue<number>();

  return (exits, entrances) => {
    const origins = new Set(Array.from(entrances, (node) => nodeStop[node]!));
    atStop.fill(FORBIDDEN);
    queue.clear();
    function reach(stop: number, time: number): void {
      if (time >= atStop[stop]!) return;
      atStop[stop] = time;
      queue.push(stop, time);
    }

    for (const [node, walk] of exits) reach(nodeStop[node]!, walk);
    let radius = FORBIDDEN;
    while (queue.length > 0 && radius === FORBIDDEN) {
      const time = queue.peekValue()!;
      const stop = queue.pop()!;
      if (time > atStop[stop]!) continue;
      if (origins.has(stop)) radius = time;
      for (let way = start[stop]!; way < start[stop + 1]!; way++) reach(from[way]!, time + seconds[way]!);
    }
    for (let node = 0; node < atNode.length; node++) atNode[node] = Math.min(radius, atStop[nodeStop[node]!]!);
    return atNode;
  };
}

/** By the stop that they lead to: each stop from which a ride or a change does, once, with the least time. */
function quickestWaysInto(window: Window, interchange: Interchange) {
  const stopCount = interchange.stopTraits.length;
  const [to, from, seconds] = [new IntList(), new IntList(), new IntList()];
  const add: Add = (a, b, duration) => {
    if (a === b) return;
    from.push(a);
    to.push(b);
    seconds.push(duration);
  };
  rides(window, interchange, add);
  changes(interchange, add);

  const into = groupBy(to.toArray(), stopCount);
  const kept = new IntList();
  const start = new Int32Array(stopCount + 1);
  const keptAt = new Int32Array(stopCount).fill(-1);
  for (let stop = 0; stop < stopCount; stop++) {
    for (let index = into.start[stop]!; index < into.start[stop + 1]!; index++) {
      const way = into.members[index]!;
      const twin = keptAt[from.values[way]!]!;
      if (twin < start[stop]!) {
        keptAt[from.values[way]!] = kept.length;
        kept.push(way);
      } else if (seconds.values[way]! < seconds.values[kept.values[twin]!]!) kept.values[twin] = way;
    }
    start[stop + 1] = kept.length;
  }
  const ways = kept.toArray();
  return { start, from: pick(from.values, ways), seconds: pick(seconds.values, ways) };
}

type Add = (fromStop: number, toStop: number, seconds: number) => void;

function rides(window: Window, { nodeStop }: Interchange, add: Add): void {
  const { routeCallStart, routeRunStart, callNode, runProfile, runRoute, times, onward } = window;
  const stopOf = (call: number) => nodeStop[callNode[call]!]!;
  for (let route = 0; route + 1 < routeCallStart.length; route++) {
    const profiles = new Set(runProfile.subarray(routeRunStart[route], routeRunStart[route + 1]));
    for (let call = routeCallStart[route]! + 1; call < routeCallStart[route + 1]!; call++) {
      const arrival = 2 * (call - routeCallStart[route]!);
      let least = FORBIDDEN;
      for (const profile of profiles)
        least = Math.min(least, times[profile + arrival]! - times[profile + arrival - 1]!);
      add(stopOf(call - 1), stopOf(call), least);
    }
  }
  runRoute.forEach((route, run) => {
    for (let link = onward.start[run]!; link < onward.start[run + 1]!; link++) {
      add(stopOf(routeCallStart[route + 1]! - 1), stopOf(routeCallStart[runRoute[onward.members[link]!]!]!), 0);
    }
  });
}

function changes(interchange: Interchange, add: Add): void {
  const { nodeStop, changeStart, changeTo, changeSeconds, ruleFrom, ruleTo, ruleSeconds } = interchange;
  for (let stop = 0; stop + 1 < changeStart.length; stop++) {
    for (let change = changeStart[stop]!; change < changeStart[stop + 1]!; change++) {
      add(stop, changeTo[change]!, changeSeconds[change]!);
    }
  }
  ruleSeconds.forEach((seconds, rule) => {
    add(nodeStop[ruleFrom[rule]!]!, nodeStop[ruleTo[rule]!]!, seconds);
  });
}
