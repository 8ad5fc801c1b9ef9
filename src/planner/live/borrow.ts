import { type LiveRun, plannedCalls } from "../../formats/gtfs-realtime/live-run.ts";
import { SKIPPED, type Timetable, traitsOf } from "../../timetable/router/timetable.ts";
import type { Twin } from "../twins.ts";

/** A run as the timetable has it, ready to be revised. */
export function unrevised(timetable: Timetable, { slot, day }: Twin["run"]): LiveRun {
  const calls = plannedCalls(timetable, slot);
  const traits = traitsOf(timetable, slot);
  return { ...calls, slot, day, traits, expected: calls.planned.map(() => undefined), moved: new Map() };
}

/**
 * A run with what live data says of its twin, the `lender`, whose service day starts `shift` seconds later.
 * What befalls a train holds for the rest of its way, but says nothing of the way before.
 */
export function borrow(run: LiveRun, lender: LiveRun, shared: Twin["shared"], shift: number): LiveRun {
  const meeting = shared[0]![1];
  if (lender.cancelled && meeting === 0) return { ...run, cancelled: true, hidden: run.hidden || lender.hidden };

  const skipped = shared.filter(([from]) => lender.flags[from]! & SKIPPED).map(([, to]) => to);
  const endsEarly = lender.flags.slice(shared.at(-1)![0]).every((flags) => flags & SKIPPED);
  const lastServed = shared.findLast(([, to]) => !skipped.includes(to))?.[1] ?? meeting;
  const end = lender.cancelled ? Math.min(meeting, run.nodes.length - 2) : endsEarly ? lastServed : Infinity;
  const flags = run.flags.map((own, position) => (position > end || skipped.includes(position) ? own && SKIPPED : own));
  const hasTimes = run.expected.some((time, event) => time !== undefined && event > 2 * meeting);
  return { ...run, flags, expected: hasTimes ? run.expected : expectedTimes(run, lender, shared, shift) };
}

function expectedTimes(run: LiveRun, lender: LiveRun, shared: Twin["shared"], shift: number): LiveRun["expected"] {
  const lenderAt = new Map(shared.map(([from, to]) => [to, from]));
  let [delay, latest] = [0, -Infinity];
  return run.planned.map((planned, event) => {
    const position = lenderAt.get(event >> 1);
    const lent = position === undefined ? -1 : 2 * position + (event & 1);
    // Where the lender starts or ends, it knows nothing of the arrival before or the departure after.
    const told = lent > 0 && lent < lender.planned.length - 1 ? lender.expected[lent] : undefined;
    if (told !== undefined) delay = told + shift - planned;
    const time = told !== undefined || delay > 0 ? planned + delay : run.expected[event];
    if (time === undefined) return undefined;
    latest = Math.max(latest, time);
    return latest;
  });
}
