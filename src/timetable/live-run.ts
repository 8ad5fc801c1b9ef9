import type { Day } from "../model/time.ts";
import { blankOverlay, type Overlay } from "./router/overlay.ts";
import type { Timetable } from "./router/timetable.ts";

/** A run's calls. Times are arrival and departure at each call in turn, in seconds of the service day. */
export interface Calls {
  nodes: number[];
  /** As in the timetable, and SKIPPED for a cancelled call. */
  flags: number[];
  planned: number[];
}

/** A run that live data speaks of. */
export interface LiveRun extends Calls {
  /** Below zero for a run that is not in the timetable. */
  slot: number;
  day: Day;
  traits: number;
  /** Like `planned`; undefined where there is no live data. */
  expected: (number | undefined)[];
  /** Like `planned`: true where no live data states the expected time, which follows from an earlier delay. */
  carried?: boolean[];
  /** By position: the stop at which it calls in place of the planned one, usually another platform. */
  moved: Map<number, number>;
  cancelled?: boolean;
  /** Withdrawn so that travellers need not hear of it: it is left off boards. */
  hidden?: boolean;
  extra?: Extra;
  /** No live data names it: this is what is said of a copy, of the same train in another feed, or of its trip before. */
  borrowed?: boolean;
}

/** What is known of a run that is not in the timetable. */
export interface Extra {
  id: string;
  /** A trip of the timetable whose line it shares. */
  model?: number;
  /** A position in `MODES`. */
  mode: number;
  sign?: string;
  shortName?: string;
}

export interface LiveRuns {
  /** An extra run's slot is `addedSlot` of its position here. */
  runs: LiveRun[];
  /** Updates that fit no trip. */
  unknown: number;
}

export function plannedCalls(timetable: Timetable, slot: number, start = timetable.slotTime[slot]!): Calls {
  const pattern = timetable.tripPattern[timetable.slotTrip[slot]!]!;
  const [first, end] = [timetable.callStart[pattern]!, timetable.callStart[pattern + 1]!];
  const profile = timetable.slotProfile[slot]!;
  const calls: Calls = { nodes: [], flags: [], planned: [] };
  for (let call = first; call < end; call++) {
    const event = profile + 2 * (call - first);
    calls.nodes.push(timetable.callNode[call]!);
    calls.flags.push(timetable.callFlags[call]!);
    calls.planned.push(start + timetable.times[event]!, start + timetable.times[event + 1]!);
  }
  return calls;
}

export const runKey = ({ slot, day }: Pick<LiveRun, "slot" | "day">): string => `${slot} ${day}`;

export function overlayOf(runs: readonly LiveRun[]): Overlay {
  const overlay = blankOverlay(runs, (run) => (run.cancelled ? 0 : run.nodes.length));
  runs.forEach((run, index) => {
    if (!run.cancelled) writeCalls(run, overlay, overlay.callStart[index]!);
  });
  return overlay;
}

/** Times never decrease: a planned time before an early expected one gives way to it. */
function writeCalls({ nodes, flags, planned, expected }: LiveRun, overlay: Overlay, firstCall: number): void {
  const { callNode, callFlags, times } = overlay;
  for (let position = 0; position < nodes.length; position++) {
    callNode[firstCall + position] = nodes[position]!;
    callFlags[firstCall + position] = flags[position]!;
  }
  let next = Infinity;
  for (let event = planned.length - 1; event >= 0; event--) {
    next = Math.min(next, expected[event] ?? planned[event]!);
    times[2 * firstCall + event] = next;
  }
}
