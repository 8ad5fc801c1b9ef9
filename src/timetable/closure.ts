import { lazyFor } from "../lib/lazy.ts";
import { callsWithin, type Period } from "../model/alert.ts";
import { type Day, HOUR, type Instant, SECOND } from "../model/time.ts";
import type { Alert } from "../model/trip.ts";
import type { LiveRun } from "./live-run.ts";
import { type ClosedRuns, isOff } from "./router/closed-runs.ts";
import type { Run } from "./router/request.ts";
import { dayStartSeconds, type Span } from "./router/service-days.ts";
import { SKIPPED, type Timetable } from "./router/timetable.ts";

/** Service that an alert takes out of one feed's timetable, for however long. It names no run until it is asked. */
export interface Closure {
  /** Those that have the slots that it may touch. */
  patterns: readonly number[];
  takes(slot: number, day: Day): boolean;
  /** The same for a run that is not in the timetable. */
  takesExtra(run: LiveRun): boolean;
  /** Only the calls at these are closed. */
  stops?: ReadonlySet<number>;
  /** It names the trip, so a run that touches a period is off from end to end. */
  isOfTrip: boolean;
  /** In instants. */
  periods: readonly Period[];
  /** The alert has no period, and may well outlast the one that is taken for it. */
  isTimeless?: boolean;
  alert(period: Period, language: string | undefined): Alert;
}

/** What one closure takes from one run. */
export interface Closing {
  closure: Closure;
  period: Period;
  positions: number[];
  /** The alert names a copy of the run, or the same train in another feed. */
  isLent?: boolean;
}

/** What alerts of no service take from one feed's runs: its own alerts, and those on the same trains in other feeds. */
export interface ClosedService {
  of(run: Run): Closing[];
  /** The same for all the runs that may be under way in the span, by service day. Extra runs come apart. */
  during(span: Span): Promise<ClosedDay[]>;
}

export interface ClosedDay {
  /** By slot, in order. */
  positions: ReadonlyMap<number, number[]>;
  forRouter: ClosedRuns;
}

export const union = (a: readonly number[] | undefined, b: number[]): number[] =>
  a ? [...new Set([...a, ...b])].sort((one, other) => one - other) : b;

export const closedPositions = (closings: readonly Closing[]): number[] =>
  closings.reduce((all: number[], { positions }) => union(all, positions), []);

/** A vehicle may wait out a halt of its line for this long. After a longer one, a run that met it is not taken up again. */
const LONGEST_WAIT = HOUR;

/** `moved` is as in `LiveRun`: a train that is sent to another platform is not stopped by the closure of its own. */
export function closingsBy(
  closure: Closure,
  timetable: Timetable,
  { slot, day }: Pick<LiveRun, "slot" | "day">,
  moved?: LiveRun["moved"],
): Closing[] {
  if (!closure.takes(slot, day)) return [];
  const { callStart, callNode, callFlags, nodeStop, slotTime, slotProfile, times } = timetable;
  const pattern = timetable.tripPattern[timetable.slotTrip[slot]!]!;
  const [first, last] = [callStart[pattern]!, callStart[pattern + 1]! - callStart[pattern]! - 1];
  const zero = dayStartSeconds(day, timetable.zone) + slotTime[slot]!;
  const timeOf = (event: number) => (zero + times[slotProfile[slot]! + event]!) * SECOND;
  const isNamed = (at: number) =>
    callFlags[first + at] !== 0 && (closure.stops?.has(moved?.get(at) ?? nodeStop[callNode[first + at]!]!) ?? true);
  const namedNow = () => Array.from({ length: last + 1 }, (_, at) => at).filter(isNamed);
  const known = namedCalls(closure);
  return closingsAlong(closure, last, timeOf, () =>
    moved?.size ? namedNow() : (known.get(pattern) ?? known.set(pattern, namedNow()).get(pattern)!),
  );
}

export function closingsOfExtra(closure: Closure, { nodeStop, zone }: Timetable, run: LiveRun): Closing[] {
  if (!closure.takesExtra(run)) return [];
  const { nodes, flags, planned, moved, day } = run;
  const timeOf = (event: number) => (dayStartSeconds(day, zone) + planned[event]!) * SECOND;
  const isNamed = (at: number) =>
    flags[at] !== 0 && (closure.stops?.has(moved.get(at) ?? nodeStop[nodes[at]!]!) ?? true);
  return closingsAlong(closure, nodes.length - 1, timeOf, () => [...nodes.keys()].filter(isNamed));
}

/** Of a run that the closure takes, whose last position is `last`. `namedNow` gives those that it closes in its periods. */
function closingsAlong(closure: Closure, last: number, timeOf: (event: number) => Instant, namedNow: () => number[]) {
  const isWithin = (period: Period, at: number) =>
    closure.isOfTrip ||
    callsWithin(period, at > 0 ? timeOf(2 * at) : undefined, at < last ? timeOf(2 * at + 1) : undefined);
  const closings: Closing[] = [];
  for (const period of closure.periods) {
    if (period.start > timeOf(2 * last) || period.end <= timeOf(1)) continue;
    const named = namedNow();
    const isEnded = !closure.stops && period.end - period.start > LONGEST_WAIT;
    const lost = isEnded ? { start: period.start, end: Infinity } : period;
    const positions = isWithin(lost, 0) && isWithin(lost, last) ? named : named.filter((at) => isWithin(lost, at));
    if (positions.length > 0) closings.push({ closure, period, positions });
  }
  return closings;
}

/** By pattern. A strike closes the same calls of a million runs, which share one list. */
const namedCalls = lazyFor((_: Closure) => new Map<number, number[]>());

/** The run with these calls cancelled, as a trip update would have it. */
export function withClosedCalls(run: LiveRun, positions: readonly number[]): LiveRun {
  const flags = [...run.flags];
  for (const position of positions) flags[position] &&= SKIPPED;
  return isOff(flags)
    ? { ...run, flags, cancelled: true, expected: run.planned.map(() => undefined) }
    : { ...run, flags };
}
