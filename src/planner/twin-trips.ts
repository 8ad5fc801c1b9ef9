import { addTo } from "../lib/groups.ts";
import { serviceName } from "../model/line.ts";
import { isTrain, MODES } from "../model/mode.ts";
import type { LiveRun } from "../timetable/live-run.ts";
import type { Run, Stage } from "../timetable/router/request.ts";
import { SKIPPED } from "../timetable/router/timetable.ts";
import { plannedEvents, plannedTime, type StopEvent, type StopEventQuery } from "./boards/planned-events.ts";
import { coincide, type Halt, haltsIn, isLongWay, SLACK_SECONDS } from "./copies.ts";
import { isSameRun } from "./duplicate-trips.ts";
import type { View } from "./feed-index.ts";
import { onwardRuns } from "./linked-runs.ts";
import { liveRunOf } from "./live/running.ts";
import { nameOfRun } from "./runs.ts";

/* Twins are trips of one feed that are one vehicle, wholly or for a stretch: published twice, or coupled. */

/** A board's stop events are indexed by their planned times for this long at once. */
const INDEXED_SECONDS = 2 * 3600;
/** Of one moment at one place. Keeps the work linear. */
const MOST_COMPARED = 40;

const haltsOf = ({ feeds }: View, run: Run): Halt[] => haltsIn(feeds[run.feed]!.feed, run);

/** Any two trains, but only buses or trams of one line: others share their streets and their times by chance. */
function mayBeTwins({ feeds }: View, a: Run, b: Run): boolean {
  if (a.feed !== b.feed || a.slot < 0 || b.slot < 0 || isSameRun(a, b)) return false;
  const { timetable, trips } = feeds[a.feed]!.feed;
  const [one, other] = [timetable.slotTrip[a.slot]!, timetable.slotTrip[b.slot]!];
  const byRail = (trip: number) => isTrain(MODES[trips.mode[trip]!]!);
  return (byRail(one) && byRail(other)) || timetable.tripPattern[one] === timetable.tripPattern[other];
}

/** The halts of a run that it makes as one vehicle with another. None if they are no twins. */
function sharedHalts(view: View, run: Run, other: Run): Halt[] {
  if (!mayBeTwins(view, run, other)) return [];
  const [own, theirs] = [haltsOf(view, run), haltsOf(view, other)];
  const shared = own.filter((halt) => theirs.some((their) => coincide(halt, their)));
  if (shared.length < 2) return [];
  if (shared.length === own.length && shared.length === theirs.length) return shared;
  const { mode, number } = nameOfRun(view, run);
  const isLong = isTrain(mode) && isLongWay(shared);
  return isLong || (number !== undefined && number === nameOfRun(view, other).number) ? shared : [];
}

/** Whether a twin goes wherever the run does from a position on, or with `arrivals` has been wherever it was. */
function isCoveredBy(view: View, run: Run, position: number, twin: Run, arrivals: boolean): boolean {
  if (sharedHalts(view, run, twin).length === 0) return false;
  const theirs = haltsOf(view, twin);
  const endsOf = (one: Run) => onwardRuns(view, one).map((next) => haltsOf(view, next).at(-1)?.station);
  const reached = [...theirs.map(({ station }) => station), ...endsOf(twin)];
  if (!arrivals && !endsOf(run).every((end) => reached.includes(end))) return false;
  const hasIt = (halt: Halt) => theirs.some((their) => coincide(halt, their, SLACK_SECONDS));
  return haltsOf(view, run).every(
    (halt) => (arrivals ? halt.position > position : halt.position < position) || hasIt(halt),
  );
}

/** Whether a change is only from one part of a train to another. */
export function isWithinTrain(view: View, off: Stage, on: Stage): boolean {
  if (!mayBeTwins(view, off, on) || !shareMoment(view, off, on)) return false;
  return sharedHalts(view, off, on).some(({ position }) => position === off.alight);
}

/** Coupled trains arrive or leave at the same moment, which rules out nearly every change at little cost. */
const shareMoment = (view: View, off: Stage, on: Stage): boolean =>
  [0, 1].some((side) => plannedTime(view, off, 2 * off.alight + side) === plannedTime(view, on, 2 * on.board + side));

/** Whether a traveller loses nothing if the twin is shown in the run's place. Of two equals, one stands for the other. */
function standsFor(view: View, twin: Run & { position: number }, run: typeof twin, arrivals: boolean): boolean {
  if (!isCoveredBy(view, run, run.position, twin, arrivals)) return false;
  const [own, theirs] = [run, twin].map((one) => liveRunOf(view, one));
  if (theirs?.hidden || (own && !theirs)) return false;
  const lead = knowledgeIn(theirs) - knowledgeIn(own);
  // One of two coupled trains may be cancelled alone. Only a copy has borrowed its twin's cancellation.
  if ([own, theirs].some((live) => live?.cancelled || live?.flags.some((flags) => flags & SKIPPED)))
    return own !== undefined && lead > 0 && serviceName(nameOfRun(view, run)) === serviceName(nameOfRun(view, twin));
  const isEqual = isCoveredBy(view, twin, twin.position, run, arrivals);
  return !isEqual || (lead || haltsOf(view, twin).length - haltsOf(view, run).length || run.slot - twin.slot) > 0;
}

const knowledgeIn = (live: LiveRun | undefined): number => (live ? (live.borrowed ? 1 : 2) : 0);

/** The runs without those that are only a stretch or a copy of another. */
export function withoutTwins<T extends Run>(view: View, runs: readonly T[]): T[] {
  const compared = runs.slice(0, MOST_COMPARED);
  const numbers = compared.map((run) => nameOfRun(view, run).number);
  const whole = (run: Run) => ({ ...run, position: 0 });
  return compared.filter(
    (run, at) =>
      numbers[at] === undefined ||
      !compared.some((other, to) => numbers[to] === numbers[at] && standsFor(view, whole(other), whole(run), false)),
  );
}

/**
 * For each stop event of a board: undefined if a twin's row stands for it, or else the twins that its own row stands
 * for. Portions that go different ways keep a row each, since a traveller must pick one.
 */
export function twinRows(view: View, query: StopEventQuery, isWanted: (stopEvent: StopEvent) => boolean) {
  const byTime = new Map<number, StopEvent[]>();
  const indexed = new Set<number>();
  function plannedAt(time: number): StopEvent[] {
    const from = time - (time % INDEXED_SECONDS);
    if (!indexed.has(from)) {
      indexed.add(from);
      for (const one of plannedEvents(view, query, { from, until: from + INDEXED_SECONDS - 1 }))
        addTo(byTime, one.time, one);
    }
    return byTime.get(time) ?? [];
  }

  return (stopEvent: StopEvent): StopEvent[] | undefined => {
    if (stopEvent.slot < 0) return [];
    const others = plannedAt(plannedTime(view, stopEvent, 2 * stopEvent.position + (query.arrivals ? 0 : 1)))
      .filter((other) => mayBeTwins(view, stopEvent, other))
      .slice(0, MOST_COMPARED);
    if (others.some((other) => standsFor(view, other, stopEvent, query.arrivals) && isWanted(other))) return undefined;
    return others.filter((other) => standsFor(view, stopEvent, other, query.arrivals));
  };
}

/** The twins' names, where they differ from the run's. */
export function otherNames(view: View, run: Run, twins: readonly Run[]): string[] {
  const [own, ...names] = [run, ...twins].map((one) => serviceName(nameOfRun(view, one)));
  return [...new Set(names)].filter((name) => name !== own);
}
