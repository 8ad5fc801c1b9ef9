import type { Run } from "../../timetable/router/request.ts";
import { type Span, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, runsOn } from "../../timetable/router/timetable.ts";
import type { Holdings } from "../catalogue.ts";
import type { StopAt } from "../places/stations.ts";

/** A run leaving or reaching a stop. */
export interface StopEvent extends Run {
  position: number;
  /** In seconds since 1970. */
  time: number;
}

export interface StopEventQuery {
  stops: readonly StopAt[];
  arrivals: boolean;
  /** Traits of patterns to leave out. */
  avoid: number;
}

export function plannedEvents(
  { feeds }: Pick<Holdings, "feeds">,
  { stops, arrivals, avoid }: StopEventQuery,
  span: Span,
): StopEvent[] {
  const stopEvents: StopEvent[] = [];
  for (const { feed, stop } of stops) {
    const { timetable } = feeds[feed]!.feed;
    const { visitStart, callStart, slotStart, slotTime, slotProfile, slotTrip, tripService, times } = timetable;
    const days = serviceDaysIn(timetable, span);
    for (let visit = visitStart[stop]!; visit < visitStart[stop + 1]!; visit++) {
      const pattern = timetable.visitPattern[visit]!;
      const position = timetable.visitPosition[visit]!;
      const call = callStart[pattern]! + position;
      const isEnd = arrivals ? position === 0 : call === callStart[pattern + 1]! - 1;
      const isOpen = timetable.callFlags[call]! & (arrivals ? ALIGHT : BOARD);
      if (isEnd || !isOpen || timetable.patternTraits[pattern]! & avoid) continue;

      const event = 2 * position + (arrivals ? 0 : 1);
      for (const { day, start } of days) {
        for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
          if (start + slotTime[slot]! > span.until) break;
          const time = start + slotTime[slot]! + times[slotProfile[slot]! + event]!;
          if (time < span.from || time > span.until || !runsOn(timetable, tripService[slotTrip[slot]!]!, day)) continue;
          stopEvents.push({ feed, slot, day, position, time });
        }
      }
    }
  }
  return stopEvents;
}
