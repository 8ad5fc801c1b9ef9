import { type LiveRun, plannedCalls, runKey } from "../../timetable/live-run.ts";
import type { Run } from "../../timetable/router/request.ts";
import { type Timetable, traitsOf } from "../../timetable/router/timetable.ts";

type Dated = Pick<Run, "slot" | "day">;

/** What is inferred of a feed's runs, on top of what was known before. */
export interface Revision {
  /** As the timetable has it, if nothing is known. */
  of(run: Dated): LiveRun;
  set(run: LiveRun): void;
  /** By `runKey`. */
  revised: ReadonlyMap<string, LiveRun>;
}

export function revisionOf(timetable: Timetable, before: (run: Dated) => LiveRun | undefined): Revision {
  const revised = new Map<string, LiveRun>();
  return {
    of: (run) => revised.get(runKey(run)) ?? before(run) ?? unrevised(timetable, run),
    set: (run) => void revised.set(runKey(run), run),
    revised,
  };
}

/** A run as the timetable has it, ready to be revised. */
export function unrevised(timetable: Timetable, { slot, day }: Dated): LiveRun {
  const { nodes, flags, planned } = plannedCalls(timetable, slot);
  const [traits, expected] = [traitsOf(timetable, slot), planned.map(() => undefined)];
  return { nodes, flags, planned, slot, day, traits, expected, moved: new Map(), borrowed: true };
}

/** The first of a run's arrivals and departures, from this one on, whose time live data states. -1 if none. */
export const firstStated = ({ expected, carried, doubt }: LiveRun, from: number): number =>
  doubt?.kind === "outdated"
    ? -1
    : expected.findIndex((time, event) => event >= from && time !== undefined && !carried?.[event]);
