import { invalidInput } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import {
  DAY,
  type Day,
  HOUR,
  type Instant,
  isoDate,
  isoTime,
  localDay,
  MINUTE,
  offsetAt,
  SECOND,
} from "../../model/time.ts";
import { parseTimeWords, TimeError, type TimeWords, type WrittenDate } from "./time-words.ts";

export interface TimeSetting {
  /** The argument that the words came in. */
  argument: "time" | "arrive_by" | "return_time" | "final_arrival";
  /** Of the place concerned. */
  zone: string;
  now: Instant;
}

export interface When {
  time: Instant;
  /** Whatever about this reading might surprise the traveller. */
  notes: Notice[];
}

/** Whoever asks for "8:30" at 8:40 means the train that has just gone, not tomorrow's. */
const JUST_PASSED = HOUR;
/** Whoever says "this evening" at 23:30 means now, and not a time that is over. */
const STILL_MEANT = 2 * HOUR;
const LONGEST_GAP_BETWEEN_LEAP_YEARS = 8;

const STILL_LAST_NIGHT = 6 * HOUR;
const STILL_TODAY = 12 * HOUR;

/** A time in the traveller's own words; without any, now. */
export function readTime(text: string | undefined, setting: TimeSetting): When {
  if (!text?.trim()) return { time: setting.now, notes: [] };
  try {
    const { time, notes } = resolve(parseTimeWords(text), setting);
    if (time < setting.now - MINUTE) notes.push({ code: "time_in_past", time: isoTime(time, setting.zone) });
    return { time, notes };
  } catch (error) {
    if (!(error instanceof TimeError)) throw error;
    throw invalidInput({
      code: "time_unreadable",
      argument: setting.argument,
      text,
      fault: error.fault,
      day: error.day,
    });
  }
}

function resolve(words: TimeWords, setting: TimeSetting): When {
  const { wait, clock, span, offset, notToday } = words;
  if (wait !== undefined) return { time: setting.now + wait, notes: [] };
  const day = namedDay(words, localDay(setting.now, setting.zone)) ?? nextDay(words, setting);
  if (clock !== undefined && offset !== undefined) return { time: day * DAY + clock - offset, notes: [] };
  const when = clock === undefined ? withinDay(day, span, setting) : onWallClock(day * DAY + clock, setting);
  if (notToday && !words.date) when.notes.push({ code: "next_weekday", day: isoDate(day) });
  return when;
}

const weekdayOf = (day: Day): number => new Date(day * DAY).getUTCDay();

function namedDay({ date, daysAhead, weekday }: TimeWords, today: Day): Day | undefined {
  const day = date ? calendarDay(date, today) : daysAhead === undefined ? undefined : today + daysAhead;
  if (day !== undefined && weekday !== undefined && weekdayOf(day) !== weekday) {
    throw new TimeError("wrong_weekday", isoDate(day));
  }
  return day;
}

/** A date without a year is its next occurrence. */
function calendarDay({ year, month, day }: WrittenDate, today: Day): Day {
  const first = year ?? new Date(today * DAY).getUTCFullYear();
  const last = year ?? first + LONGEST_GAP_BETWEEN_LEAP_YEARS;
  for (let candidate = first; candidate <= last; candidate++) {
    const date = new Date(Date.UTC(candidate, month - 1, day));
    const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
    if (exists && (year !== undefined || date.getTime() >= today * DAY)) return date.getTime() / DAY;
  }
  throw new TimeError("no_such_date");
}

/** The day on which a bare clock time, part of the day or weekday next comes round. */
function nextDay(
  { span, clock = span && span.until - JUST_PASSED, weekday, notToday }: TimeWords,
  setting: TimeSetting,
): Day {
  const today = localDay(setting.now, setting.zone);
  const isOver = (day: Day) =>
    clock === undefined ? day < today : onWallClock(day * DAY + clock, setting).time < setting.now - JUST_PASSED;
  let day = notToday ? today + 1 : today - 1;
  while (isOver(day) || (weekday !== undefined && weekdayOf(day) !== weekday)) day++;
  return day;
}

function withinDay(day: Day, span: TimeWords["span"], setting: TimeSetting): When {
  if (!span) return wholeDay(day, setting);
  const { argument, now, zone } = setting;
  const at = (clock: number) => onWallClock(day * DAY + clock, setting).time;
  const isUnderWay = at(span.from) < now && now < at(span.until) + STILL_MEANT;
  const side = argument === "arrive_by" ? "by" : "from";
  const time = side === "by" ? at(span.until) : isUnderWay ? now : at(span.from);
  return {
    time,
    notes: [{ code: "part_of_day", side, time: isoTime(time, zone) }],
  };
}

function wholeDay(day: Day, setting: TimeSetting): When {
  const startOf = (date: Day) => onWallClock(date * DAY, { ...setting, argument: "time" }).time;
  if (setting.argument === "arrive_by") return { time: startOf(day + 1) - SECOND, notes: [] };
  return { time: day === localDay(setting.now, setting.zone) ? setting.now : startOf(day), notes: [] };
}

/** The instant at which the zone's clocks show `wall`. Once a year they never do, and once they do so twice. */
function onWallClock(wall: number, { argument, zone, now }: TimeSetting): When {
  const byOldOffset = wall - offsetAt(wall - DAY, zone);
  const byNewOffset = wall - offsetAt(wall + DAY, zone);
  const [first, second] = [...new Set([byOldOffset, byNewOffset])].filter((at) => at + offsetAt(at, zone) === wall);
  if (first === undefined) {
    // Never a departure before the time asked for, nor an arrival after it.
    const time = argument === "arrive_by" ? byNewOffset : byOldOffset;
    return { time, notes: [{ code: "clocks_forward", time: isoTime(time, zone) }] };
  }
  if (second === undefined) return { time: first, notes: [] };
  const time = first < now - MINUTE && now < second + JUST_PASSED ? second : first;
  const isFirst = time === first;
  const other = isoTime(isFirst ? second : first, zone);
  return { time, notes: [{ code: "clocks_back", time: isoTime(time, zone), isFirst, other }] };
}

/** A time of day, which may have passed. A bare clock time is its first occurrence from `earliest` on. */
export function timeFrom(text: string, earliest: Instant, { argument, zone, now }: TimeSetting): Instant {
  const read = (from: Instant) => readTime(text, { argument, zone, now: from }).time;
  const time = read(now);
  const { wait, clock, date, daysAhead, weekday } = parseTimeWords(text);
  if (wait === undefined && clock === undefined) {
    throw invalidInput({ code: "time_unreadable", argument, text, fault: "no_clock" });
  }
  const isBare = [wait, date, daysAhead, weekday].every((part) => part === undefined);
  return isBare ? read(earliest + JUST_PASSED) : time;
}

/** When a journey began or will begin. People check one that they are on, so a bare clock time leans to the past. */
export function firstDeparture(text: string, underWay: boolean, setting: TimeSetting): Instant {
  const { now, zone } = setting;
  const [last, next] = [timeFrom(text, now - DAY, setting), timeFrom(text, now, setting)];
  const wasToday = localDay(last, zone) === localDay(now, zone);
  const reach = underWay ? DAY - STILL_LAST_NIGHT : wasToday ? STILL_TODAY : STILL_LAST_NIGHT;
  return now - last <= reach ? last : next;
}
