import type { RuleEnd, TransferRule, WideRule } from "./draft.ts";
import { ownersOf } from "./lists.ts";
import { type Interchange, NONE } from "./timetable.ts";

export interface Nodes extends Pick<Interchange, "nodeStart" | "nodeStop" | "nodeRoute"> {
  /** The node that an end of a rule names. */
  named(end: RuleEnd): number;
  /** Whether any rule names this trip. */
  isNamed(trip: number): boolean;
  /** The node at which a trip calls. Records which route's node stands behind a trip's own. */
  visit(stop: number, route: number, trip: number): number;
}

/** Routes and trips share one key space, trips below zero. */
const tripKey = (trip: number) => -1 - trip;
const keyOf = ({ route, trip }: RuleEnd) => (trip === undefined ? route : tripKey(trip));

/**
 * Gives each route and trip that a transfer rule names its own node at that stop. The search keeps a label for each
 * node, so an early arrival that may not change cannot hide a later one that may.
 */
export function assignNodes(stopCount: number, rules: readonly (TransferRule | WideRule)[]): Nodes {
  const variants = new Map<number, Map<number, number>>();
  const keys = new Set<number>();
  for (const end of rules.flatMap(({ from, to }) => [from, to]).flat()) {
    const key = keyOf(end);
    if (key === undefined) continue;
    keys.add(key);
    const atStop = variants.get(end.stop) ?? new Map<number, number>();
    variants.set(end.stop, atStop);
    if (!atStop.has(key)) atStop.set(key, atStop.size + 1);
  }

  const nodeStart = new Int32Array(stopCount + 1);
  for (let stop = 0; stop < stopCount; stop++) {
    nodeStart[stop + 1] = nodeStart[stop]! + 1 + (variants.get(stop)?.size ?? 0);
  }
  const nodeStop = ownersOf(nodeStart);
  const nodeRoute = new Int32Array(nodeStop.length).fill(NONE);
  for (const [stop, atStop] of variants) {
    for (const [key, offset] of atStop) if (key >= 0) nodeRoute[nodeStart[stop]! + offset] = nodeStart[stop]! + offset;
  }

  return {
    nodeStart,
    nodeStop,
    nodeRoute,
    named(end) {
      const key = keyOf(end);
      return nodeStart[end.stop]! + (key === undefined ? 0 : variants.get(end.stop)!.get(key)!);
    },
    isNamed: (trip) => keys.has(tripKey(trip)),
    visit(stop, route, trip) {
      const plain = nodeStart[stop]!;
      if (nodeStart[stop + 1] === plain + 1) return plain;
      const atStop = variants.get(stop)!;
      const ofRoute = atStop.get(route);
      const ofTrip = atStop.get(tripKey(trip));
      if (ofTrip !== undefined && ofRoute !== undefined) nodeRoute[plain + ofTrip] = plain + ofRoute;
      return plain + (ofTrip ?? ofRoute ?? 0);
    },
  };
}
