import { lazyFor } from "../lib/lazy.ts";
import { groupBy, membersOf } from "../timetable/router/lists.ts";
import type { Run } from "../timetable/router/request.ts";
import { LONGEST_STAND_SECONDS, runsOn, slotsOf, type Timetable } from "../timetable/router/timetable.ts";
import { plannedTime } from "./boards/planned-events.ts";
import type { Holdings } from "./catalogue.ts";
import type { Live } from "./live/live-feed.ts";

type Feeds = Pick<Holdings, "feeds"> & { live?: readonly (Live | undefined)[] };

/** A run that the vehicle of another is planned to go on as, or to come from, with travellers aboard. */
export interface LinkedRun extends Run {
  /** Where they meet: the position in the earlier run, and in the later. */
  leave: number;
  enter: number;
  inferred: boolean;
}

const linksFrom = lazyFor(({ throughFrom, tripService }: Timetable) => groupBy(throughFrom, tripService.length));
const linksTo = lazyFor(({ throughTo, tripService }: Timetable) => groupBy(throughTo, tripService.length));

/** The trips that a trip's vehicle may continue as, on one day or another. */
export function onwardTrips(timetable: Timetable, trip: number): number[] {
  if (timetable.throughTo.length === 0) return [];
  return Array.from(membersOf(linksFrom(timetable), trip), (link) => timetable.throughTo[link]!);
}

/** Far cheaper than `onwardRuns`, which most runs have none of. */
export function mayGoOn(timetable: Timetable, slot: number): boolean {
  if (slot < 0 || timetable.throughTo.length === 0) return false;
  const [{ start }, trip] = [linksFrom(timetable), timetable.slotTrip[slot]!];
  return start[trip + 1]! > start[trip]!;
}

/** With live data, also from a run that it has sent another way. The runs that it gives are the timetable's. */
export function onwardRuns(view: Feeds, run: Run): LinkedRun[] {
  if (run.slot >= 0) return linkedRuns(view, run, 1);
  const { replaces, usualCalls = [] } = view.live?.[run.feed]?.snapshot?.run(run)?.extra ?? {};
  const links = replaces ? linkedRuns(view, { ...run, slot: replaces.slot }, 1) : [];
  return links.map((link) => ({ ...link, leave: usualCalls[link.leave]! }));
}

export const inwardRuns = (view: Feeds, run: Run): LinkedRun[] => linkedRuns(view, run, -1);

export function linkedRuns(view: Feeds, run: Run, sign: 1 | -1): LinkedRun[] {
  const { timetable } = view.feeds[run.feed]!.feed;
  if (run.slot < 0 || timetable.throughTo.length === 0) return [];
  const { tripService, slotTrip } = timetable;

  const found: LinkedRun[] = [];
  for (const link of membersOf((sign > 0 ? linksFrom : linksTo)(timetable), slotTrip[run.slot]!)) {
    const trip = (sign > 0 ? timetable.throughTo : timetable.throughFrom)[link]!;
    const days = [run.day - sign, run.day, run.day + sign].filter((day) => runsOn(timetable, tripService[trip]!, day));
    if (days.length === 0) continue;
    const [leave, enter] = [timetable.throughLeave[link]!, timetable.throughEnter[link]!];
    const standWith = (other: Run) =>
      plannedTime(view, sign > 0 ? other : run, 2 * enter + 1) - plannedTime(view, sign > 0 ? run : other, 2 * leave);
    const slots = slotsOf(timetable, trip);
    const nearest = days
      .flatMap((day) => slots.map((slot) => ({ feed: run.feed, slot, day })))
      .find((other) => standWith(other) >= 0);
    if (nearest && standWith(nearest) <= LONGEST_STAND_SECONDS)
      found.push({ ...nearest, leave, enter, inferred: timetable.throughInferred[link] === 1 });
  }
  return found;
}

/** More than any train is cut into. It ends a ring of trips. */
export const MOST_PARTS = 8;
