import { type LiveRun, withAccess } from "../../timetable/live-run.ts";
import { SKIPPED } from "../../timetable/router/timetable.ts";
import type { Copy } from "../copies.ts";
import type { DuplicateTrip } from "../duplicate-trips.ts";
import { firstStated } from "./revision.ts";

/* What live data says of one trip holds for another that is the same vehicle. */

type Shared = DuplicateTrip["shared"];

/**
 * A run with what live data says of its duplicate, the `lender`, whose service day starts `shift` seconds later.
 * What befalls a train holds for the rest of its way, but says nothing of the way before.
 */
export function borrow(run: LiveRun, lender: LiveRun, shared: Shared, shift: number): LiveRun {
  const meeting = shared[0]![1];
  if (lender.cancelled && meeting === 0) return { ...run, cancelled: true, hidden: run.hidden || lender.hidden };

  const skipped = shared.filter(([from]) => lender.flags[from]! & SKIPPED).map(([, to]) => to);
  const endsEarly = lender.flags.slice(shared.at(-1)![0]).every((flags) => flags & SKIPPED);
  const lastServed = shared.findLast(([, to]) => !skipped.includes(to))?.[1] ?? meeting;
  const end = lender.cancelled ? Math.min(meeting, run.nodes.length - 2) : endsEarly ? lastServed : Infinity;
  const flags = run.flags.map((own, position) => (position > end || skipped.includes(position) ? own && SKIPPED : own));
  const takesTimes = firstStated(run, 2 * meeting + 1) < 0;
  const doubt = takesTimes && (lender.doubt || firstStated(lender, 0) >= 0) ? lender.doubt : run.doubt;
  // Access to one stretch of a train promises nothing for the rest.
  const isAlike = shared.length === run.nodes.length || lender.wheelchair === "no";
  const revised = { ...run, flags, doubt, ...(takesTimes && timesBy(run, lender, shared, shift)) };
  return withAccess(revised, run.wheelchair ?? (isAlike ? lender.wheelchair : undefined));
}

/**
 * Like `borrow`, within a feed. A lender that is only a stretch of the run may be a portion, which can be cancelled or
 * cut short alone, so it tells only of the way on which both run. Undefined if there is nothing to tell.
 */
export function borrowFromCopy(run: LiveRun, lender: LiveRun, copy: Copy, shift: number): LiveRun | undefined {
  if (run.cancelled || (!run.borrowed && firstStated(run, 0) >= 0)) return undefined;
  const isWhole = copy.isWithin && run.borrowed;
  const shared = isWhole ? copy.shared : servedTogether(lender, copy.shared);
  if (shared.length === 0) return undefined;
  const moved = shared.flatMap(([from, to]) =>
    lender.moved.has(from) ? [[to, lender.moved.get(from)!] as const] : [],
  );
  const [first, last] = [shared[0]![0], shared.at(-1)![0]];
  // Portions come and go at times of their own.
  const expected = lender.expected.map((time, event) => (event > 2 * first && event <= 2 * last ? time : undefined));
  return borrow({ ...run, moved: new Map([...moved, ...run.moved]) }, { ...lender, expected }, shared, shift);
}

/** From the first to the last of the shared calls that the lender makes. */
function servedTogether({ cancelled, flags }: LiveRun, shared: Shared): Shared {
  const isServed = ([from]: Shared[number]) => !(flags[from]! & SKIPPED);
  const [first, last] = [shared.findIndex(isServed), shared.findLastIndex(isServed)];
  return cancelled || first === last ? [] : shared.slice(first, last + 1);
}

function timesBy(run: LiveRun, lender: LiveRun, shared: Shared, shift: number): Pick<LiveRun, "expected" | "carried"> {
  const lenderAt = new Map(shared.map(([from, to]) => [to, from]));
  const parting = 2 * shared.at(-1)![1];
  const [expected, carried] = [[...run.expected], run.planned.map((_, event) => run.carried?.[event] ?? false)];
  let [delay, isCarried, latest]: [number | undefined, boolean, number] = [undefined, false, -Infinity];
  run.planned.forEach((planned, event) => {
    const position = lenderAt.get(event >> 1);
    const lent = position === undefined ? -1 : 2 * position + (event & 1);
    // Where the lender starts or ends, it knows nothing of the arrival before or the departure after.
    const told = lent > 0 && lent < lender.planned.length - 1 ? lender.expected[lent] : undefined;
    if (told !== undefined) [delay, isCarried] = [told + shift - planned, lender.carried?.[lent] ?? false];
    if (delay !== undefined) {
      expected[event] = told !== undefined || delay > 0 ? planned + delay : undefined;
      carried[event] = isCarried || (told === undefined && event > parting);
    }
    if (expected[event] !== undefined) expected[event] = latest = Math.max(latest, expected[event]);
  });
  return { expected, carried };
}
