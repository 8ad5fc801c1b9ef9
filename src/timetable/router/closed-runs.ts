import { addTo } from "../../lib/groups.ts";
import type { Day } from "../../model/time.ts";
import { type Groups, inSharedMemory, membersOf, runningTotals } from "./lists.ts";
import { addedSlot, type Overlay } from "./overlay.ts";
import { DatedRuns, type StopPattern } from "./runs.ts";
import { dayStartSeconds, type Span } from "./service-days.ts";
import { durationOf, NONE, SKIPPED, type Timetable } from "./timetable.ts";

/**
 * The runs of one feed and service day that alerts take calls from. An overlay lists its runs once for all days, which
 * cannot be done for a closure without an end, so a search is given those of its own few days.
 */
export interface ClosedRuns {
  /** Another number for other contents, since a thread gets a new object with each request. */
  version: number;
  day: Day;
  /** By group: slots of one pattern or of extra runs, and the positions of the calls that they all lose. */
  slots: Groups;
  positions: Groups;
}

let versions = 0;

/** From the closed positions, in order, by slot. */
export function packClosedRuns(timetable: Timetable, day: Day, closed: ReadonlyMap<number, number[]>): ClosedRuns {
  const alike = new Map<string, number[]>();
  let last = { pattern: NONE, positions: [] as number[], key: "" };
  for (const [slot, positions] of closed) {
    const pattern = patternOf(timetable, slot);
    if (pattern !== last.pattern || positions !== last.positions)
      last = { pattern, positions, key: `${pattern} ${positions}` };
    addTo(alike, last.key, slot);
  }
  const packed = (lists: number[][]): Groups =>
    inSharedMemory({
      start: Int32Array.from(runningTotals(lists.map(({ length }) => length))),
      members: Int32Array.from(lists.flat()),
    });
  const slots = [...alike.values()].map((group) => group.sort((a, b) => a - b));
  return { version: ++versions, day, slots: packed(slots), positions: packed(slots.map(([one]) => closed.get(one!)!)) };
}

const patternOf = ({ tripPattern, slotTrip }: Timetable, slot: number) =>
  slot < 0 ? NONE : tripPattern[slotTrip[slot]!]!;

function close(flags: Uint8Array, positions: Int32Array): Uint8Array {
  for (const position of positions) flags[position] &&= SKIPPED;
  return flags;
}

interface Group {
  day: Day;
  slots: Int32Array;
  positions: Int32Array;
}

/** What is left to ride: the overlay without the closed calls, and the closed runs that it does not have. */
export function afterClosures(
  timetable: Timetable,
  overlay: Overlay | undefined,
  closed: readonly ClosedRuns[],
  span: Span,
): { overlay: Overlay | undefined; patterns: Iterable<StopPattern> } {
  if (closed.length === 0) return { overlay, patterns: [] };
  const keyOf = (slot: number, day: Day) => (day - timetable.firstDay) * timetable.slotTrip.length + slot;
  const revisions = new Map<number, number>();
  overlay?.slot.forEach((slot, index) => {
    if (slot >= 0) revisions.set(keyOf(slot, overlay.day[index]!), index);
  });
  const own = overlay && { ...overlay, callFlags: overlay.callFlags.slice() };

  const alike = new Map<string, Group[]>();
  for (const { day, ...groups } of closed) {
    for (let group = 0; group < groups.slots.start.length - 1; group++) {
      const positions = membersOf(groups.positions, group);
      const slots = membersOf(groups.slots, group).filter((slot) => {
        const index = slot < 0 ? addedSlot(slot) : revisions.get(keyOf(slot, day));
        if (index !== undefined)
          close(own!.callFlags.subarray(own!.callStart[index], own!.callStart[index + 1]), positions);
        return index === undefined;
      });
      if (slots.length > 0) addTo(alike, `${patternOf(timetable, slots[0]!)} ${positions}`, { day, slots, positions });
    }
  }
  return {
    overlay: own,
    patterns: [...alike.values()].flatMap((groups) => stopPatternOf(timetable, groups, span) ?? []),
  };
}

/** Undefined if nobody can ride them, or none is under way in the span. */
function stopPatternOf(timetable: Timetable, groups: readonly Group[], span: Span): StopPattern | undefined {
  const { callStart, callNode, callFlags, patternTraits, slotTime, slotProfile, times, zone } = timetable;
  const pattern = patternOf(timetable, groups[0]!.slots[0]!);
  const [first, end] = [callStart[pattern]!, callStart[pattern + 1]!];
  const flags = close(callFlags.slice(first, end), groups[0]!.positions);
  if (isOff(flags)) return undefined;
  const runs = new DatedRuns(groups.reduce((count, { slots }) => count + slots.length, 0));
  for (const { day, slots } of groups) {
    const zero = dayStartSeconds(day, zone) - span.from;
    for (const slot of slots) {
      const start = zero + slotTime[slot]!;
      if (start > span.until - span.from || start + durationOf(timetable, slot) < 0) continue;
      runs.add(slot, day, slotProfile[slot]!, start);
    }
  }
  const nodes = callNode.subarray(first, end);
  return runs.count > 0 ? { nodes, flags, traits: patternTraits[pattern]!, times, runs } : undefined;
}

/** Whether a run is left with too few calls for anyone to ride. */
export const isOff = (flags: Uint8Array | readonly number[]): boolean =>
  flags.filter((own) => own !== 0 && own !== SKIPPED).length < 2;
