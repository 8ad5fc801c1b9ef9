import { DAY, type Day, localDay } from "../../model/time.ts";
import { LIMITS, tooMany } from "../../timetable/build/limits.ts";
import type { ServiceTable, Span } from "../../timetable/build/records.ts";
import { addId } from "../../timetable/build/texts.ts";
import { type Calendar, runsOn } from "../../timetable/router/timetable.ts";
import type { Tables } from "./tables.ts";
import { parseDate, parseOption } from "./values.ts";

interface Service {
  weekly?: Span & { weekdays: boolean[] };
  added: Day[];
  removed: Day[];
}

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;
/** Publishers write "until further notice" as the year 9999. */
const CENTURY: Span = { first: Date.UTC(2000, 0, 1) / DAY, last: Date.UTC(2099, 11, 31) / DAY };
const BAD_DATE = "bad date (write YYYYMMDD)";

/** From 0 for Monday. Day 0 was a Thursday. */
const weekdayOf = (day: Day): number => (day + 3) % 7;

export async function readServices(tables: Tables, zone: string): Promise<ServiceTable> {
  const numbers = new Map<string, number>();
  const services: Service[] = [];
  const serviceOf = (id: string) => (services[numbers.get(id) ?? addId(numbers, id)] ??= { added: [], removed: [] });

  await tables.read("calendar.txt", { required: ["service_id", ...WEEKDAYS, "start_date", "end_date"] }, (row) => {
    if (!row.service_id) return "no service_id";
    const first = parseDate(row.start_date);
    const last = parseDate(row.end_date);
    if (first === undefined || last === undefined) return BAD_DATE;
    if (last < first) return "end_date before start_date";
    const weekdays = WEEKDAYS.map((weekday) => parseOption(row[weekday], 1));
    if (weekdays.includes(undefined)) return "a weekday is neither 0 nor 1";
    const service = serviceOf(row.service_id);
    if (service.weekly) return "duplicate service_id";
    service.weekly = { first, last, weekdays: weekdays.map(Boolean) };
    return undefined;
  });

  let exceptions = 0;
  await tables.read("calendar_dates.txt", { required: ["service_id", "date", "exception_type"] }, (row) => {
    if (!row.service_id) return "no service_id";
    const day = parseDate(row.date);
    if (day === undefined) return BAD_DATE;
    const type = parseOption(row.exception_type, 2);
    if (!type) return "unknown exception_type";
    if (++exceptions > LIMITS.calendarDates) throw tooMany("calendar dates", LIMITS.calendarDates);
    serviceOf(row.service_id)[type === 1 ? "added" : "removed"].push(day);
    return undefined;
  });

  const calendar = toCalendar(services, zone);
  return { calendar, numbers, spans: services.map((_, service) => spanOf(calendar, service)) };
}

function toCalendar(services: Service[], zone: string): Calendar {
  const { first, last } = daysToKeep(services, localDay(Date.now(), zone));
  const dayCount = last - first + 1;
  const rowBytes = Math.ceil(dayCount / 8);
  const serviceDays = new Uint8Array(services.length * rowBytes);
  services.forEach(({ weekly, added, removed }, service) => {
    const mark = (day: Day, runs: boolean) => {
      if (day < first || day > last) return;
      const byte = service * rowBytes + ((day - first) >> 3);
      const bit = 1 << ((day - first) & 7);
      serviceDays[byte] = runs ? serviceDays[byte]! | bit : serviceDays[byte]! & ~bit;
    };
    if (weekly) {
      for (let day = Math.max(first, weekly.first); day <= Math.min(last, weekly.last); day++) {
        if (weekly.weekdays[weekdayOf(day)]) mark(day, true);
      }
    }
    for (const day of added) mark(day, true);
    for (const day of removed) mark(day, false);
  });
  return { zone, firstDay: first, dayCount, serviceDays };
}

/** Every day with service, unless very many services span very many years: then the years around today. */
function daysToKeep(services: Service[], today: Day): Span {
  let first = CENTURY.last;
  let last = CENTURY.first;
  for (const { weekly, added } of services) {
    for (const day of weekly?.weekdays.includes(true) ? [weekly.first, weekly.last, ...added] : added) {
      first = Math.max(CENTURY.first, Math.min(first, day));
      last = Math.min(CENTURY.last, Math.max(last, day));
    }
  }
  if (last < first) return { first, last: first };
  const room = Math.floor(LIMITS.calendarBytes / services.length) * 8;
  if (last - first < room) return { first, last };
  first = Math.max(first, Math.min(today - room / 2, last - room + 1));
  return { first, last: first + room - 1 };
}

function spanOf(calendar: Calendar, service: number): Span | undefined {
  let first = calendar.firstDay;
  let last = first + calendar.dayCount - 1;
  while (first <= last && !runsOn(calendar, service, first)) first++;
  if (first > last) return undefined;
  while (!runsOn(calendar, service, last)) last--;
  return { first, last };
}
