import { type Day, SECOND, serviceDayStart } from "../../model/time.ts";
import type { Timetable } from "./timetable.ts";

export const DAY_SECONDS = 86_400;

/** A stretch of time in seconds since 1970, both ends included. */
export interface Span {
  from: number;
  until: number;
}

export interface ServiceDay {
  day: Day;
  /** In seconds since 1970. */
  start: number;
}

let latest = { day: Number.NaN, zone: "", seconds: 0 };

/** Remembers its last answer, since the runs of a live message ask for the same one by the thousand. */
export function dayStartSeconds(day: Day, zone: string): number {
  if (day !== latest.day || zone !== latest.zone) latest = { day, zone, seconds: serviceDayStart(day, zone) / SECOND };
  return latest.seconds;
}

/** The days of a timetable whose vehicles can be under way during the span, in order. */
export function serviceDaysIn(timetable: Timetable, { from, until }: Span): ServiceDay[] {
  const { zone, firstDay, dayCount, latestTime } = timetable;
  const first = Math.max(firstDay, Math.floor((from - latestTime) / DAY_SECONDS) - 1);
  const last = Math.min(firstDay + dayCount - 1, Math.floor(until / DAY_SECONDS) + 1);
  const days: ServiceDay[] = [];
  for (let day = first; day <= last; day++) {
    const start = dayStartSeconds(day, zone);
    if (start <= until && start + latestTime >= from) days.push({ day, start });
  }
  return days;
}
