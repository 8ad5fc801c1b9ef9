import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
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
  argument: "time" | "arrive_by" | "return_time";
  /** Of the place concerned. */
  zone: string;
  now: Instant;
}

export interface When {
  time: Instant;
  /** Whatever about this reading might surprise the traveller. */
  notes: string[];
}

/** Whoever asks for "8:30" at 8:40 means the train that has just gone, not tomorrow's. */
const JUST_PASSED = HOUR;
/** Whoever says "this evening" at 23:30 means now, and not a time that is over. */
const STILL_MEANT = 2 * HOUR;
const LONGEST_GAP_BETWEEN_LEAP_YEARS = 8;

const STILL_LAST_NIGHT = 6 * HOUR;
const STILL_TODAY = 12 * HOUR;

interface TimeFrame {
  /** How an error names the argument. */
  argument: string;
  zone: string;
  now: Instant;
}

/** A time in the traveller's own words; without any, now. */
export function readTime(text: string | undefined, setting: TimeSetting): When {
  if (!text?.trim()) return { time: setting.now, notes: [] };
  try {
    const { time, notes } = resolve(parseTimeWords(text), setting);
    if (time < setting.now - MINUTE) notes.push(`${wallTime(time, setting.zone)} is in the past.`);
    return { time, notes };
  } catch (error) {
    if (!(error instanceof TimeError)) throw error;
    throw new PerronError("INVALID_INPUT", `\`${setting.argument}\` ${quoted(text, 60)} ${error.message}`);
  }
}

/** For notes and errors: `2027-03-28 22:00`. */
export const wallTime = (time: Instant, zone: string): string => isoTime(time, zone).slice(0, 16).replace("T", " ");

function resolve(words: TimeWords, setting: TimeSetting): When {
  const { wait, clock, span, offset, notToday } = words;
  if (wait !== undefined) return { time: setting.now + wait, notes: [] };
  const day = namedDay(words, localDay(setting.now, setting.zone)) ?? nextDay(words, setting);
  if (clock !== undefined && offset !== undefined) return { time: day * DAY + clock - offset, notes: [] };
  const when = clock === undefined ? withinDay(day, span, setting) : onWallClock(day * DAY + clock, setting);
  if (notToday && !words.date) when.notes.push(`"Next" was read as the first such day after today, ${isoDate(day)}.`);
  return when;
}

const weekdayOf = (day: Day): number => new Date(day * DAY).getUTCDay();

function namedDay({ date, daysAhead, weekday }: TimeWords, today: Day): Day | undefined {
  const day = date ? calendarDay(date, today) : daysAhead === undefined ? undefined : today + daysAhead;
  if (day !== undefined && weekday !== undefined && weekdayOf(day) !== weekday) {
    throw new TimeError(`names a weekday that ${isoDate(day)} does not fall on. Give the right date alone.`);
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
  throw new TimeError("names a date that does not exist. Check the day and the month.");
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
  const [side, time] = argument === "arrive_by" ? ["by", at(span.until)] : ["from", isUnderWay ? now : at(span.from)];
  return {
    time,
    notes: [`The part of the day was read as ${side} ${wallTime(time, zone)}. Give a clock time for another.`],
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
    return { time, notes: [`Clocks go forward that night and skip the time given; ${wallTime(time, zone)} was used.`] };
  }
  if (second === undefined) return { time: first, notes: [] };
  const time = first < now - MINUTE && now < second + JUST_PASSED ? second : first;
  const [which, other] = time === first ? ["first", second] : ["second", first];
  const note = `Clocks go back that night, so ${wallTime(time, zone)} comes twice; the ${which} was used.`;
  return { time, notes: [`${note} For the other, give ${isoTime(other, zone)}.`] };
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
