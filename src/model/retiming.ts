import type { Notice } from "./notice.ts";
import type { Place } from "./place.ts";
import { type Instant, isoTime, MINUTE } from "./time.ts";

/** Tells that a timetable has moved an arrival or a departure, unless by less than a minute. */
export function retiming(
  line: string,
  { name, zone }: Place,
  event: "departure" | "arrival",
  was: Instant,
  time: Instant,
): Notice[] {
  if (Math.abs(time - was) < MINUTE) return [];
  return [{ code: "ride_retimed", line, stop: name, event, was: isoTime(was, zone), time: isoTime(time, zone) }];
}
