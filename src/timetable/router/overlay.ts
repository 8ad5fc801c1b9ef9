import type { Day } from "../../model/time.ts";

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

/** In memory that threads can share, with room for the calls of these runs. */
export function blankOverlay<Run extends { slot: number; day: Day; traits: number }>(
  runs: readonly Run[],
  callsOf: (run: Run) => number,
): Overlay {
  const ints = (length: number) => new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
  const [slot, day, traits, callStart] = [
    ints(runs.length),
    ints(runs.length),
    ints(runs.length),
    ints(runs.length + 1),
  ];
  runs.forEach((run, index) => {
    slot[index] = run.slot;
    day[index] = run.day;
    traits[index] = run.traits;
    callStart[index + 1] = callStart[index]! + callsOf(run);
  });
  const calls = callStart[runs.length]!;
  const callFlags = new Uint8Array(new SharedArrayBuffer(calls));
  return { slot, day, traits, callStart, callNode: ints(calls), callFlags, times: ints(2 * calls) };
}
