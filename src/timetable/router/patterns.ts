import type { DraftTrip } from "./draft.ts";
import { groupBy, IntList, membersOf, pick } from "./lists.ts";
import type { Nodes } from "./nodes.ts";
import { RowPool } from "./row-pool.ts";
import { NONE } from "./timetable.ts";

const callAlike = (a: DraftTrip, b: DraftTrip): boolean =>
  a.stops === b.stops && a.flags === b.flags && a.route === b.route && a.traits === b.traits;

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

  let previous: DraftTrip | undefined;
  let [pattern, profile] = [NONE, NONE];
  for (const draft of trips) {
    if (!previous || !callAlike(draft, previous) || nodes.isNamed(draft.trip) || nodes.isNamed(previous.trip)) {
      pattern = patternOf(draft);
    }
    if (draft.times !== previous?.times) profile = profileOf(draft);
    previous = draft;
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
