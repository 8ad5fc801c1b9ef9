import type { Day, Instant } from "../model/time.ts";
import type { Doubt, Known } from "../model/trip.ts";
import { blankOverlay, type Overlay } from "./router/overlay.ts";
import { NO_WHEELCHAIR, type Timetable } from "./router/timetable.ts";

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
  /** Like `planned`; undefined where there is no live data. Searches and replies go by `expectedOf`. */
  expected: (number | undefined)[];
  /** Like `planned`: true where no live data states the expected time, which follows from an earlier delay. */
  carried?: boolean[];
  /** By position: the stop at which it calls in place of the planned one, usually another platform. */
  moved: Map<number, number>;
  /** What the vehicle shows in place of the timetable's signs: throughout, and by position. */
  sign?: string;
  callSigns?: Map<number, string>;
  /** Of today's vehicle. Set by `withAccess`. */
  wheelchair?: Known;
  /** When the publisher last heard of it, if it says. */
  reported?: Instant;
  /** Its expected times are a new schedule, and not only a prediction. */
  isRescheduled?: boolean;
  doubt?: Doubt;
  cancelled?: boolean;
  /** Withdrawn so that travellers need not hear of it: it is left off boards. */
  hidden?: boolean;
  /** The slot of the extra run that it was withdrawn for, which is the same trip on another way. */
  replacedBy?: number;
  extra?: Extra;
  /** No live data names it: this is what is said of a copy, of the same train in another feed, or of its trip before. */
  borrowed?: boolean;
}

/** What is known of a run that is not in the timetable. */
export interface Extra {
  id: string;
  /** Of the timetable's trip that it was added as a copy of, under the same id. */
  copiedId?: string;
  /** As in `Trips`, where that may not be its model's. */
  direction?: number;
  /** A trip of the timetable whose line it shares. */
  model?: number;
  /** A position in `MODES`. */
  mode: number;
  shortName?: string;
  /** The run of the timetable that it is, on another way. It keeps that one's name and id. */
  replaces?: LiveRun;
  /** With `replaces`: the position here of each call of that run. */
  usualCalls?: number[];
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

/** A run that `replaces` another as that one, without its new stops. Any other run as it is. */
export function onUsualWay(run: LiveRun): LiveRun {
  const { replaces, usualCalls } = run.extra ?? {};
  if (!replaces || !usualCalls) return run;
  const byCall = <T>(all: readonly T[]) => usualCalls.map((at) => all[at]!);
  const byEvent = <T>(all: readonly T[]) => usualCalls.flatMap((at) => all.slice(2 * at, 2 * at + 2));
  return {
    ...run,
    slot: replaces.slot,
    nodes: byCall(run.nodes),
    flags: byCall(run.flags),
    planned: replaces.planned,
    expected: byEvent(run.expected),
    carried: run.carried && byEvent(run.carried),
    moved: new Map(usualCalls.flatMap((at, usual) => (run.moved.has(at) ? [[usual, run.moved.get(at)!]] : []))),
    callSigns: undefined,
    extra: undefined,
  };
}

/** With what live data says of its vehicle, for searches as for replies. */
export function withAccess<Run extends Pick<LiveRun, "traits" | "wheelchair">>(
  run: Run,
  wheelchair: Known | undefined,
): Run {
  if (wheelchair === undefined || wheelchair === run.wheelchair) return run;
  return { ...run, wheelchair, traits: wheelchair === "no" ? run.traits | NO_WHEELCHAIR : run.traits & ~NO_WHEELCHAIR };
}

/**
 * Its expected times such that, with the planned ones where it has none, they never run backwards. A vehicle that is
 * somewhere before it was to leave an earlier stop has left that one as early.
 */
export function expectedOf({ planned, expected }: Pick<LiveRun, "planned" | "expected">): LiveRun["expected"] {
  let times = expected;
  function put(event: number, time: number): void {
    if (times === expected) times = [...expected];
    times[event] = time;
  }
  for (let event = planned.length - 2; event >= 0; event--) {
    const next = times[event + 1];
    if (times[event] === undefined && next !== undefined && next < planned[event + 1]! && next <= planned[event]!)
      put(event, planned[event]! + next - planned[event + 1]!);
  }
  for (let event = 1; event < planned.length; event++) {
    const last = times[event - 1] ?? planned[event - 1]!;
    if ((times[event] ?? planned[event]!) < last) put(event, last);
  }
  return times;
}

export function overlayOf(runs: readonly LiveRun[]): Overlay {
  const overlay = blankOverlay(runs, (run) => (run.cancelled ? 0 : run.nodes.length));
  runs.forEach((run, index) => {
    if (!run.cancelled) writeCalls(run, overlay, overlay.callStart[index]!);
  });
  return overlay;
}

function writeCalls(run: LiveRun, { callNode, callFlags, times }: Overlay, firstCall: number): void {
  const { nodes, flags, planned } = run;
  for (let position = 0; position < nodes.length; position++) {
    callNode[firstCall + position] = nodes[position]!;
    callFlags[firstCall + position] = flags[position]!;
  }
  const expected = expectedOf(run);
  for (let event = 0; event < planned.length; event++)
    times[2 * firstCall + event] = expected[event] ?? planned[event]!;
}
