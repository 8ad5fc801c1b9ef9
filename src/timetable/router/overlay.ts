import type { Day } from "../../model/time.ts";
import { inSharedMemory } from "./lists.ts";

/**
 * How one feed's vehicles really run, where that differs from its timetable. It is replaced as a whole and never
 * changed, so a search in progress keeps a consistent view.
 */
export interface Overlay {
  /** For each revised run: the slot and day that it replaces, or `addedSlot` of its own number. */
  slot: Int32Array;
  day: Int32Array;
  traits: Int32Array;
  /** A cancelled run has no calls. Any other keeps all its calls, so that positions mean what they did. */
  callStart: Int32Array;
  callNode: Int32Array;
  callFlags: Uint8Array;
  /** Arrival and departure at each call, in seconds of the service day, never decreasing within a run. */
  times: Int32Array;
}

/** Turns the number of a run that is not in the timetable into a slot below zero, and back. */
export const addedSlot = (index: number): number => -1 - index;

export interface Revision {
  slot: number;
  day: Day;
  traits: number;
  nodes: readonly number[];
  flags: readonly number[];
  times: readonly number[];
}

export function packOverlay(revisions: readonly Revision[]): Overlay {
  const callStart = new Int32Array(revisions.length + 1);
  revisions.forEach(({ nodes }, index) => {
    callStart[index + 1] = callStart[index]! + nodes.length;
  });
  const calls = callStart[revisions.length]!;
  const [callNode, callFlags, times] = [new Int32Array(calls), new Uint8Array(calls), new Int32Array(2 * calls)];
  revisions.forEach((revision, index) => {
    callNode.set(revision.nodes, callStart[index]);
    callFlags.set(revision.flags, callStart[index]);
    times.set(revision.times, 2 * callStart[index]!);
  });
  return inSharedMemory({
    slot: Int32Array.from(revisions, ({ slot }) => slot),
    day: Int32Array.from(revisions, ({ day }) => day),
    traits: Int32Array.from(revisions, ({ traits }) => traits),
    callStart,
    callNode,
    callFlags,
    times,
  });
}
