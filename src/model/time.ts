import { LRUCache } from "lru-cache";
import { Temporal } from "temporal-polyfill";

/** Milliseconds since 1970, UTC. */
export type Instant = number;
/** A calendar date, as days since 1 January 1970. */
export type Day = number;
export type Clock = () => Instant;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const QUARTER_HOUR = 15 * MINUTE;
const offsets = new LRUCache<string, number>({ max: 20_000 });
/** A reply asks about the same quarter hour many times in a row. */
let latest = { zone: "", quarter: Number.NaN, offset: 0 };

/** A zone's offset from UTC in milliseconds. Clocks change only on a quarter hour, so each is worked out once. */
export function offsetAt(instant: Instant, zone: string): number {
  const quarter = Math.floor(instant / QUARTER_HOUR);
  if (quarter === latest.quarter && zone === latest.zone) return latest.offset;
  const key = `${zone} ${quarter}`;
  let offset = offsets.get(key);
  if (offset === undefined) {
    const local = Temporal.Instant.fromEpochMilliseconds(quarter * QUARTER_HOUR).toZonedDateTimeISO(zone);
    offset = local.offsetNanoseconds / 1e6;
    offsets.set(key, offset);
  }
  latest = { zone, quarter, offset };
  return offset;
}

/** ISO 8601 to the second with the zone's offset, such as `2027-03-28T22:00:00+02:00`. */
export function isoTime(instant: Instant, zone: string): string {
  const offset = offsetAt(instant, zone);
  const wall = new Date(instant + offset);
  const date = `${digits(wall.getUTCFullYear(), 4)}-${digits(wall.getUTCMonth() + 1)}-${digits(wall.getUTCDate())}`;
  const clock = `${digits(wall.getUTCHours())}:${digits(wall.getUTCMinutes())}:${digits(wall.getUTCSeconds())}`;
  const minutes = Math.floor(Math.abs(offset) / MINUTE);
  return `${date}T${clock}${offset < 0 ? "-" : "+"}${digits(Math.floor(minutes / 60))}:${digits(minutes % 60)}`;
}

/** `toISOString` takes three times as long, and a reply holds hundreds of times. */
const digits = (value: number, count = 2): string => String(value).padStart(count, "0");

/** To the second, such as `2027-03-28T20:00:00Z`. */
export const utcTime = (instant: Instant): string => `${new Date(instant).toISOString().slice(0, 19)}Z`;

export const isoDate = (day: Day): string => new Date(day * DAY).toISOString().slice(0, 10);

export const localDay = (instant: Instant, zone: string): Day => Math.floor((instant + offsetAt(instant, zone)) / DAY);

/** The instant from which timetables count a day's times: noon less 12 hours, not midnight when clocks change. */
export function serviceDayStart(day: Day, zone: string): Instant {
  const noon = day * DAY + 12 * HOUR;
  return noon - offsetAt(noon - offsetAt(noon, zone), zone) - 12 * HOUR;
}

/** A provider's time: with an offset as it stands, and without one as the wall clock of that zone. Throws if it is none. */
export function instantIn(text: string, zone: string): Instant {
  const hasOffset = /T.*(?:Z|[+-]\d\d(?::?\d\d)?)$/i.test(text);
  return (hasOffset ? Temporal.Instant.from(text) : Temporal.PlainDateTime.from(text).toZonedDateTime(zone))
    .epochMilliseconds;
}
