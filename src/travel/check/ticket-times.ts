import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import { DAY, HOUR, type Instant, localDay } from "../../model/time.ts";
import { parseTimeWords } from "../time/time-words.ts";
import { JUST_PASSED, readTime } from "../time/when.ts";

const STILL_LAST_NIGHT = 6 * HOUR;
const STILL_TODAY = 12 * HOUR;

interface TimeFrame {
  /** How an error names the argument. */
  argument: string;
  zone: string;
  now: Instant;
}

/** A time of day, which may have passed. A bare clock time is its first occurrence from `earliest` on. */
export function timeFrom(text: string, earliest: Instant, { argument, zone, now }: TimeFrame): Instant {
  const read = (from: Instant) => readTime(text, { argument: "time", zone, now: from }).time;
  let time: Instant;
  try {
    time = read(now);
  } catch (error) {
    if (!(error instanceof PerronError)) throw error;
    throw new PerronError(error.code, error.message.replace("`time`", argument));
  }
  const { wait, clock, date, daysAhead, weekday } = parseTimeWords(text);
  if (wait === undefined && clock === undefined) {
    throw new PerronError("INVALID_INPUT", `${argument} ${quoted(text, 60)} has no time of day. Add one, like 8:30.`);
  }
  const isBare = [wait, date, daysAhead, weekday].every((part) => part === undefined);
  return isBare ? read(earliest + JUST_PASSED) : time;
}

/** When a journey began or will begin. People check one that they are on, so a bare clock time leans to the past. */
export function firstDeparture(text: string, underWay: boolean, setting: TimeFrame): Instant {
  const { now, zone } = setting;
  const [last, next] = [timeFrom(text, now - DAY, setting), timeFrom(text, now, setting)];
  const wasToday = localDay(last, zone) === localDay(now, zone);
  const reach = underWay ? DAY - STILL_LAST_NIGHT : wasToday ? STILL_TODAY : STILL_LAST_NIGHT;
  return now - last <= reach ? last : next;
}
