import type { DraftTrip } from "./draft.ts";
import { groupBy, IntList, membersOf, pick } from "./lists.ts";
import type { Nodes } from "./nodes.ts";
import { NONE } from "./timetable.ts";

/** Keeps each distinct row of numbers once. */
class RowPool {
  readonly values = new IntList();
  readonly start = new IntList();
  readonly #byHash = new Map<number, number>();

  constructor() {
    this.start.push(0);
  }

  /** The row's number. */
  add(row: IntList): number {
    let hash = row.length;
    for (let i = 0; i < row.length; i++) hash = Math.imul(hash ^ row.values[i]!, 0x01000193) ^ (hash >>> 15);
    // Keys stay small integers, which maps handle fastest; a collision tries the next key.
    for (let key = hash & 0x3fffffff; ; key++) {
      const known = this.#byHash.get(key);
      if (known === undefined) {
        for (let i = 0; i < row.length; i++) this.values.push(row.values[i]!);
        this.start.push(this.values.length);
        this.#byHash.set(key, this.#byHash.size);
        return this.#byHash.size - 1;
      }
      if (this.#holds(known, row)) return known;
    }
  }

  #holds(known: number, row: IntList): boolean {
    const from = this.start.values[known]!;
    if (this.start.values[known + 1]! - from !== row.length) return false;
    for (let i = 0; i < row.length; i++) if (this.values.values[from + i] !== row.values[i]) return false;
    return true;
  }
}

/** Sorts trips into patterns, and their times into slots and profiles. */
export function compilePatterns(trips: Iterable<DraftTrip>, tripCount: number, nodes: Nodes) {
  const [patterns, profiles, row] = [new RowPool(), new RowPool(), new IntList()];
  const [patternRoute, patternTraits] = [new IntList(), new IntList()];
  const [callStart, callNode, callFlags] = [new IntList(), new IntList(), new IntList()];
  const [slotPattern, slotTrip, slotTime, slotProfile] = [new IntList(), new IntList(), new IntList(), new IntList()];
  const tripPattern = new Int32Array(tripCount).fill(NONE);
  const tripService = new Int32Array(tripCount);
  let latestTime = 0;
  callStart.push(0);

  function patternOf({ trip, route, traits, stops, flags }: DraftTrip): number {
    row.length = 0;
    for (let i = 0; i < stops.length; i++) row.push(nodes.visit(stops[i]!, route, trip));
    for (let i = 0; i < stops.length; i++) row.push(flags[i]!);
    row.push(route);
    row.push(traits);
    const pattern = patterns.add(row);
    if (pattern === patternRoute.length) {
      patternRoute.push(route);
      patternTraits.push(traits);
      for (let i = 0; i < stops.length; i++) {
        callNode.push(row.values[i]!);
        callFlags.push(flags[i]!);
      }
      callStart.push(callNode.length);
    }
    return pattern;
  }

  function profileOf({ stops, times }: DraftTrip): number {
    row.length = 0;
    for (let i = 0; i < 2 * stops.length; i++) row.push(times[i]! - times[1]!);
    const profile = profiles.add(row);
    return profiles.start.values[profile]!;
  }

  for (const draft of trips) {
    const pattern = patternOf(draft);
    const profile = profileOf(draft);
    const duration = draft.times[2 * draft.stops.length - 2]! - draft.times[1]!;
    tripPattern[draft.trip] = pattern;
    tripService[draft.trip] = draft.service;
    for (const start of draft.starts ?? [draft.times[1]!]) {
      slotPattern.push(pattern);
      slotTrip.push(draft.trip);
      slotTime.push(start);
      slotProfile.push(profile);
      latestTime = Math.max(latestTime, start + duration);
    }
  }

  const slots = groupBy(slotPattern.toArray(), patternRoute.length);
  for (let pattern = 0; pattern < patternRoute.length; pattern++) {
    membersOf(slots, pattern).sort((a, b) => slotTime.values[a]! - slotTime.values[b]!);
  }

  return {
    patternRoute: patternRoute.toArray(),
    patternTraits: patternTraits.toArray(),
    callStart: callStart.toArray(),
    callNode: callNode.toArray(),
    callFlags: new Uint8Array(callFlags.toArray()),
    slotStart: slots.start,
    slotTrip: pick(slotTrip.values, slots.members),
    slotTime: pick(slotTime.values, slots.members),
    slotProfile: pick(slotProfile.values, slots.members),
    times: profiles.values.toArray(),
    latestTime,
    tripPattern,
    tripService,
  };
}
