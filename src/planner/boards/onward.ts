import { type Groups, groupBy, membersOf } from "../../timetable/router/lists.ts";
import type { Run } from "../../timetable/router/request.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import {
  durationOf,
  LONGEST_STAND_SECONDS,
  runsOn,
  slotsOf,
  type Timetable,
} from "../../timetable/router/timetable.ts";
import type { View } from "../feed-index.ts";

const linksByTrip = new WeakMap<Timetable, Groups>();

/** The runs that a run's vehicle is planned to continue as, with travellers aboard. */
export function onwardRuns({ feeds }: View, run: Run): Run[] {
  if (run.slot < 0) return [];
  const { timetable } = feeds[run.feed]!.feed;
  const { throughFrom, throughTo, tripService, slotTime, slotTrip, zone } = timetable;
  if (!linksByTrip.has(timetable)) linksByTrip.set(timetable, groupBy(throughFrom, tripService.length));
  const startOf = ({ slot, day }: Run) => dayStartSeconds(day, zone) + slotTime[slot]!;
  const end = startOf(run) + durationOf(timetable, run.slot);

  return Array.from(membersOf(linksByTrip.get(timetable)!, slotTrip[run.slot]!)).flatMap((link) => {
    const trip = throughTo[link]!;
    const next = [run.day, run.day + 1]
      .filter((day) => runsOn(timetable, tripService[trip]!, day))
      .flatMap((day) => slotsOf(timetable, trip).map((slot) => ({ feed: run.feed, slot, day })))
      .find((candidate) => startOf(candidate) >= end);
    return next && startOf(next) - end <= LONGEST_STAND_SECONDS ? [next] : [];
  });
}
