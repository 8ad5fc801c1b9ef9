import type { TimeFault } from "../../model/notices/places.ts";
import type { LocalDate } from "../../model/notices/values.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../model/time.ts";
import { inEnglish, MONTHS, WEEKDAYS } from "./time-vocabulary.ts";

export interface WrittenDate {
  year?: number;
  month: number;
  day: number;
}

/** What a time says, before a clock and a zone give it a meaning. */
export interface TimeWords {
  /** Milliseconds from now. Stands alone. */
  wait?: number;
  date?: WrittenDate;
  daysAhead?: number;
  /** 0 is Sunday. */
  weekday?: number;
  /** `next friday`, which is never today. */
  notToday?: boolean;
  /** Milliseconds on the wall clock, up to 24:00. */
  clock?: number;
  /** On the wall clock too: what a part of the day stands for, if it comes without a clock time. */
  span?: { from: number; until: number };
  /** From UTC, in milliseconds. */
  offset?: number;
}

/** Whoever knows which argument the words came in makes a notice of it. */
export class TimeError extends Error {
  readonly fault: TimeFault;
  readonly day?: LocalDate;

  constructor(fault: TimeFault = "unreadable", day?: LocalDate) {
    super(fault);
    this.fault = fault;
    this.day = day;
  }
}

const MAX_LENGTH = 100;
const DAYS_AHEAD: Record<string, number> = { yesterday: -1, today: 0, tomorrow: 1, "day after tomorrow": 2 };

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const MONTH_NAME = String.raw`(?<month>${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|sept)\b\.?`;
const DAY_NUMBER = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const DATES = [
  String.raw`${YEAR}[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  String.raw`(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?${YEAR}`,
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d\d)?`,
  // Without its last dot, 24.12 is a date only where a clock time follows.
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)(?= (?:at )?\d)`,
  String.raw`(?<one>\d\d?)/(?<other>\d\d?)(?:/(?<year>(?:19|20)?\d\d))?`,
  String.raw`(?<one>\d\d?)-(?<other>\d\d?)-${YEAR}`,
  String.raw`(?<!at )${DAY_NUMBER}\.?[ -]?(?:of )?${MONTH_NAME}(?:[ -]${YEAR})?`,
  `${MONTH_NAME} ${DAY_NUMBER}(?: ${YEAR})?`,
].map((date) => new RegExp(`(?<=^| )${date}(?= |$)`));

const WEEKDAY = new RegExp(
  String.raw`\b(?:(?<next>next )|this )?(?<name>${WEEKDAYS.map((name) => `${name}|${name.slice(0, 3)}`).join("|")}|tues|thurs?)\b\.?`,
);
const NAMED_DAY = /\b(?:(?<name>yesterday|today|(?:day after )?tomorrow)|in (?<count>\d{1,3}) days?)\b/;
const PART_OF_DAY = /\b(?:(?<today>this |to(?=night))|in |at )?(?<part>morning|afternoon|evening|night)\b/;
const LAST_RIDE = /^(?:last|latest)(?: (?:train|tram|bus|one)\b|$)|^(?:letzte|dernier)/;
const OFFSET =
  /(?<=\d) ?(?:z|utc|gmt|(?:utc|gmt)?(?<sign>[+-])(?<hours>[01]?\d)(?::?(?<minutes>[0-5]\d))?)(?:\[\S+\])?$/;
const CLOCK =
  /^(?<hour>\d\d?)(?:(?:[:.]| ?h ?| uhr )(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:\.\d+)?)?)? ?(?:(?<half>[ap])\.? ?m\.?|h|uhr|o'?clock)?$/;
const WAIT =
  /^(?:(?<hours>\d{1,3}(?:\.\d+)?) ?(?:h|hrs?|hours?)(?: and)? ?(?:(?<past>[0-5]\d)$)?)?(?:(?<minutes>\d{1,4}) ?(?:m|mins?|minutes?))?$/;

type Groups = Partial<Record<string, string>>;

export function parseTimeWords(text: string): TimeWords {
  if (text.length > MAX_LENGTH) throw new TimeError();
  let rest = inEnglish(tidy(text));
  if (LAST_RIDE.test(rest)) throw new TimeError("last_ride");
  const wait = waitIn(rest);
  if (wait !== undefined) return { wait };

  const take = (pattern: RegExp): Groups | undefined => {
    const match = pattern.exec(rest);
    if (match) rest = rest.replace(pattern, " ").replace(/ +/g, " ").trim();
    return match?.groups;
  };
  const pattern = DATES.find((date) => date.test(rest));
  const date = pattern && take(pattern);
  // Only after a full date, or the range 8:00-10:00 would pass for a time with an offset.
  const offset = date?.year ? take(OFFSET) : undefined;
  const weekday = take(WEEKDAY);
  const named = take(NAMED_DAY);
  const partOfDay = take(PART_OF_DAY);
  if (!date && !weekday && !named && !partOfDay && /^\d*$/.test(rest)) throw new TimeError();
  // In "24 Dec 18" the last number could be a year.
  if (date && !offset && /^\d+$/.test(rest)) throw new TimeError();
  if ((date && named) || (offset && !rest)) throw new TimeError();

  const words: TimeWords = {
    date: date && dateOf(date),
    daysAhead: named && (DAYS_AHEAD[named.name ?? ""] ?? Number(named.count)),
    weekday: weekday && indexOfName(WEEKDAYS, weekday.name),
    notToday: weekday?.next !== undefined,
    clock: rest ? clockOf(rest) : undefined,
    offset: offset && offsetOf(offset),
  };
  return partOfDay ? inPartOfDay(words, partOfDay, /\d ?[ap]\.? ?m/.test(rest)) : words;
}

const tidy = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‐-―−]/g, "-")
    .replace(/’/g, "'")
    .replace(/^[\s"'`“”„‘]+|[\s"'`“”]+$|\p{Cf}/gu, "")
    .replace(/(?<=\d),(?=\d+ ?h(?:ours?|rs?)?$)/, ".")
    .replace(/(?<=\d)t(?=\d)|\b(?:on|the)\b|,/g, " ")
    .replace(/\s+/g, " ")
    .trim();

const indexOfName = (names: string[], name = ""): number => names.findIndex((full) => full.startsWith(name));

function waitIn(text: string): number | undefined {
  if (/^(?:right )?now$/.test(text)) return 0;
  const span = /^(?:in |\+ ?)(.+)$/.exec(text)?.[1] ?? /^(.+) from now$/.exec(text)?.[1];
  if (!span) return undefined;
  const wait = WAIT.exec(span.replace(/^half an hour$/, "30 min").replace(/^(?:an?|one) /, "1 "))?.groups;
  return wait && Math.round(Number(wait.hours ?? 0) * HOUR + Number(wait.past ?? wait.minutes ?? 0) * MINUTE);
}

function dateOf({ year, month = "", day, one, other }: Groups): WrittenDate {
  const fullYear = year === undefined ? undefined : Number(year.padStart(4, "20"));
  if (one === undefined) {
    return {
      year: fullYear,
      month: /\d/.test(month) ? Number(month) : indexOfName(MONTHS, month) + 1,
      day: Number(day),
    };
  }
  const low = Math.min(Number(one), Number(other));
  const high = Math.max(Number(one), Number(other));
  if (low > 0 && low < high && high <= 12) {
    throw new TimeError("month_or_day");
  }
  return { year: fullYear, month: low, day: high };
}

const offsetOf = ({ sign, hours = "0", minutes = "0" }: Groups): number =>
  (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);

function clockOf(text: string): number {
  const time = text.replace(/^(?:at|by|around) |^@ ?/, "");
  if (/^(?:(?:12 )?noon|midday)$/.test(time)) return 12 * HOUR;
  if (time === "midnight") return DAY;
  const parts: Groups | undefined = CLOCK.exec(time)?.groups;
  if (!parts) throw new TimeError();
  const { half, minute = "0", second = "0" } = parts;
  let hour = Number(parts.hour);
  if (half === "a" ? hour > 12 : half === "p" && hour === 0) throw new TimeError("contradiction");
  if (half && hour <= 12) hour = (hour % 12) + (half === "p" ? 12 : 0);
  const clock = hour * HOUR + Number(minute) * MINUTE + Number(second) * SECOND;
  if (clock > DAY) throw new TimeError("past_midnight");
  return clock;
}

/** The hours of each part of the day, end excluded. Night goes on into the next date. */
const PARTS: Record<string, [number, number]> = {
  morning: [0, 12],
  afternoon: [12, 19],
  evening: [16, 25],
  night: [18, 30],
};

/** The hours in which people mean to travel when they name only the part. Night trains leave from 18:00. */
const SPANS: Record<string, [number, number]> = {
  morning: [7, 12],
  afternoon: [12, 18],
  evening: [17, 22],
  night: [18, 24],
};

/** Settles which 8 is meant in "tonight at 8". */
function inPartOfDay(words: TimeWords, { part = "", today }: Groups, hasAmPm: boolean): TimeWords {
  const said = words.clock;
  const daysAhead = words.daysAhead ?? (today ? 0 : undefined);
  if (said === undefined) {
    const [from, until] = SPANS[part] ?? [0, 0];
    return { ...words, daysAhead, span: { from: from * HOUR, until: until * HOUR } };
  }
  const [from, until] = PARTS[part] ?? [0, 0];
  const readings = hasAmPm || said >= 13 * HOUR ? [said, said + DAY] : [said, said + 12 * HOUR, said + DAY];
  const clock = readings.find((reading) => reading >= from * HOUR && reading < until * HOUR);
  const hasDay = words.date !== undefined || words.weekday !== undefined || words.daysAhead !== undefined;
  if (clock === undefined || (clock > DAY && hasDay)) {
    throw new TimeError("two_readings");
  }
  if (clock >= DAY && !hasDay) return { ...words, clock: clock - DAY };
  return { ...words, clock, daysAhead };
}
