import FlatQueue from "flatqueue";
import { lazyFor } from "../../lib/lazy.ts";
import type { Network } from "./network.ts";
import { feedOfStop } from "./terms.ts";
import { ALIGHT, BOARD, patternsAt, type Timetable } from "./timetable.ts";

/** A quiet station is linked to another that this share of its trains comes from or goes on to. */
const FAIR_SHARE = 1 / 3;
/** Of the time allowed, the share that may go to riding and walking. The rest is for waiting and changing. */
const UNDER_WAY_SHARE = 1 / 2;

export interface LocalLinks {
  /** The stops that walks and regular vehicles lead to in so many seconds under way. It ends on finding one of `ends`. */
  reachedFrom(stops: readonly number[], seconds: number, ends?: readonly number[]): { has(stop: number): boolean };
  /** Whether a fair share of the quieter station's trains run from one to the other, as `isLinked` asks. */
  areOnOneLine(from: readonly number[], to: readonly number[], seconds: number): boolean;
  /** Whether the data has a way between two stations that is worth taking in place of one of so many seconds. */
  isLinked(from: readonly number[], to: readonly number[], seconds: number): boolean;
}

interface Stretch {
  to: number;
  seconds: number;
  runs: number;
}

/** A stretch from one stop to the next is regular with so many runs on its feed's busiest day. `idle` feeds have none. */
export function localLinks(network: Network, regularRuns: number, idle: readonly number[] = []): LocalLinks {
  const { timetables, firstStop, changeStart, changeTo, changeSeconds } = network;
  const stretchesIn = lazyFor((_: Timetable) => new Map<number, Stretch[]>());

  function stretchesFrom(stop: number, during: Timetable): Stretch[] {
    const feed = feedOfStop(network, stop);
    const [timetable, first] = [timetables[feed]!, firstStop[feed]!];
    if (idle.includes(feed) || !shareDays(timetable, during)) return [];
    const known = stretchesIn(timetable);
    if (!known.has(stop))
      known.set(
        stop,
        stretchesOf(timetable, stop - first, first).filter(({ runs }) => runs >= regularRuns),
      );
    return known.get(stop)!;
  }

  /** Dijkstra's algorithm over walks and regular stretches, with one walk between rides as in a journey. */
  function reachedFrom(from: readonly number[], limit: number, ends: readonly number[] = []): Map<number, number> {
    const during = timetables[feedOfStop(network, from[0]!)]!;
    const [alighted, reached, queue] = [new Set<number>(), new Map<number, number>(), new FlatQueue<number>()];
    for (const stop of from) queue.push(stop, 0);
    while (queue.length > 0 && queue.peekValue()! <= limit) {
      const [time, stop] = [queue.peekValue()!, queue.pop()!];
      if (alighted.has(stop)) continue;
      alighted.add(stop);
      for (let change = changeStart[stop]!; change < changeStart[stop + 1]!; change++) {
        const next = changeTo[change]!;
        const ready = next === stop ? time : time + changeSeconds[change]!;
        if (ready > limit || ready >= (reached.get(next) ?? Infinity)) continue;
        reached.set(next, ready);
        if (ends.includes(next)) return reached;
        for (const { to, seconds } of stretchesFrom(next, during)) queue.push(to, ready + seconds);
      }
    }
    return reached;
  }

  function areOnOneLine(from: readonly number[], to: readonly number[], seconds: number): boolean {
    const feed = feedOfStop(network, from[0]!);
    if (feed !== feedOfStop(network, to[0]!)) return false;
    const own = (stops: readonly number[]) => stops.map((stop) => stop - firstStop[feed]!);
    return shareTrains(timetables[feed]!, own(from), own(to), UNDER_WAY_SHARE * seconds);
  }

  function isLinked(from: readonly number[], to: readonly number[], seconds: number): boolean {
    if (areOnOneLine(from, to, seconds)) return true;
    const reached = reachedFrom(from, UNDER_WAY_SHARE * seconds, to);
    return to.some((stop) => reached.has(stop));
  }

  return { reachedFrom, areOnOneLine, isLinked };
}

const shareDays = (a: Timetable, b: Timetable): boolean =>
  a.firstDay < b.firstDay + b.dayCount && b.firstDay < a.firstDay + a.dayCount;

/** Visits each call that one can ride to from a stop, until `visit` says that it has enough of that pattern. */
function eachRideFrom(
  timetable: Timetable,
  stop: number,
  visit: (to: number, seconds: number, runs: number) => boolean,
): void {
  const { visitStart, visitPattern, visitPosition, patternRuns, callStart, callFlags, callNode, nodeStop } = timetable;
  const { slotStart, slotProfile, times } = timetable;
  for (let at = visitStart[stop]!; at < visitStart[stop + 1]!; at++) {
    const pattern = visitPattern[at]!;
    const boarded = callStart[pattern]! + visitPosition[at]!;
    if (patternRuns[pattern] === 0 || !(callFlags[boarded]! & BOARD)) continue;
    const zero = slotProfile[slotStart[pattern]!]! - 2 * callStart[pattern]!;
    for (let call = boarded + 1; call < callStart[pattern + 1]!; call++) {
      const seconds = times[zero + 2 * call]! - times[zero + 2 * boarded + 1]!;
      if (callFlags[call]! & ALIGHT && visit(nodeStop[callNode[call]!]!, seconds, patternRuns[pattern]!)) break;
    }
  }
}

function stretchesOf(timetable: Timetable, stop: number, firstStop: number): Stretch[] {
  const stretches = new Map<number, Stretch>();
  eachRideFrom(timetable, stop, (to, seconds, runs) => {
    const known = stretches.get(to) ?? { seconds, runs: 0 };
    stretches.set(to, { to: firstStop + to, seconds: Math.min(seconds, known.seconds), runs: runs + known.runs });
    return true;
  });
  return [...stretches.values()];
}

function shareTrains(timetable: Timetable, from: number[], to: number[], limit: number): boolean {
  const { patternRuns } = timetable;
  let direct = 0;
  for (const stop of from) {
    eachRideFrom(timetable, stop, (next, seconds, runs) => {
      if (to.includes(next) && seconds <= limit) direct += runs;
      return to.includes(next) || seconds > limit;
    });
  }
  const runsAt = (stops: number[]) =>
    stops.flatMap((stop) => [...patternsAt(timetable, stop)]).reduce((sum, pattern) => sum + patternRuns[pattern]!, 0);
  // Half of a station's trains go the other way.
  return direct > 0 && direct >= (FAIR_SHARE * Math.min(runsAt(from), runsAt(to))) / 2;
}
