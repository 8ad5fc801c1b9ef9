import { PerronError } from "../model/errors.ts";
import type { Notice } from "../model/notice.ts";
import type { FeedDates } from "../model/notices/sources.ts";
import type { Place } from "../model/place.ts";
import type { Day } from "../model/time.ts";
import { type Instant, isoDate, localDay, SECOND, serviceDayStart } from "../model/time.ts";
import type { Answer, Credit } from "../ports/reply.ts";
import type { SourceStatus } from "../ports/source.ts";
import { runsOn, type Timetable } from "../timetable/router/timetable.ts";
import type { NamedFeed } from "./catalogue.ts";
import type { FeedIndex, View } from "./feed-index.ts";
import type { StopAt } from "./places/stations.ts";
import { preparingNote } from "./preparing.ts";
import { SOURCE } from "./runs.ts";

export function covers({ feed: { about, timetable } }: NamedFeed, time: Instant): boolean {
  const day = localDay(time, timetable.zone);
  const lastArrival = serviceDayStart(about.lastDay, timetable.zone) + timetable.latestTime * SECOND;
  return day >= about.firstDay && (day <= about.lastDay || time <= lastArrival);
}

const datesOf = ({ name, feed: { about } }: NamedFeed): FeedDates => ({
  feed: name,
  firstDay: isoDate(about.firstDay),
  lastDay: isoDate(about.lastDay),
});

export const dateNotCovered = (feeds: readonly NamedFeed[], day: Day, place?: string): PerronError =>
  new PerronError("NOT_COVERED", { code: "day_not_in_feeds", place, day: isoDate(day), feeds: feeds.map(datesOf) });

/** The feeds of a place's stops, each once. */
export const feedsAt = (view: View, stops: readonly StopAt[]): NamedFeed[] =>
  [...new Set(stops.map(({ feed }) => feed))].map((feed) => view.feeds[feed]!);

/** No stop or no timetable is "not covered", which must never read as "nothing runs". */
export function requireCoverage(view: View, place: Place, stops: readonly StopAt[], time: Instant): void {
  if (stops.length === 0) {
    const feeds = view.feeds.map(({ name }) => name);
    throw new PerronError(
      "NOT_COVERED",
      { code: "place_not_in_feeds", place: place.name, feeds },
      { notes: view.problems },
    );
  }
  const feeds = feedsAt(view, stops);
  if (!feeds.some((feed) => covers(feed, time))) {
    throw dateNotCovered(feeds, localDay(time, place.zone), place.name);
  }
}

/** A notice for each listed feed that is not searched. */
const absences = ({ problems, preparing }: FeedIndex): Notice[] => [...problems, ...preparing.map(preparingNote)];

const creditOf = ({ name, feed }: NamedFeed): Credit => ({ name, attribution: feed.about.attribution });

/** A day with less than this share of the busiest day's trips is more likely unpublished than a holiday. */
const THIN_SHARE = 0.1;
const tripsByDay = new WeakMap<Timetable, Int32Array>();

function isThin({ feed: { timetable } }: NamedFeed, time: Instant): boolean {
  const { firstDay, dayCount, slotTrip, tripService, zone } = timetable;
  if (!tripsByDay.has(timetable)) {
    const slotsOfService = new Map<number, number>();
    for (const trip of slotTrip)
      slotsOfService.set(tripService[trip]!, (slotsOfService.get(tripService[trip]!) ?? 0) + 1);
    const trips = new Int32Array(dayCount);
    for (const [service, slots] of slotsOfService) {
      for (let day = 0; day < dayCount; day++) if (runsOn(timetable, service, firstDay + day)) trips[day]! += slots;
    }
    tripsByDay.set(timetable, trips);
  }
  const trips = tripsByDay.get(timetable)!;
  return (trips[localDay(time, zone) - firstDay] ?? 0) < THIN_SHARE * trips.reduce((most, n) => Math.max(most, n));
}

/** Credits the feeds that were searched. With a `time`, names those that have little or no timetable for it. */
export function answerFrom<T>(view: View, feeds: readonly NamedFeed[], value: T, time?: Instant): Answer<T> {
  const lapsed = time === undefined ? [] : feeds.filter((feed) => !covers(feed, time));
  const searched = feeds.filter((feed) => !lapsed.includes(feed));
  const thin = time === undefined ? [] : searched.filter((feed) => isThin(feed, time));
  return {
    value,
    credits: searched.map(creditOf),
    notes: [
      ...absences(view),
      ...searched.flatMap((feed) => view.live[view.feeds.indexOf(feed)]?.notes ?? []),
      ...lapsed.map((feed): Notice => ({ code: "feed_lapsed", ...datesOf(feed) })),
      ...thin.map(({ name }): Notice => ({ code: "feed_thin", feed: name })),
    ],
  };
}

export function statusOfFeeds(feedIndex: FeedIndex, now: Instant): SourceStatus[] {
  const { feeds, liveFeeds } = feedIndex;
  const statuses = feeds.map((named, index) => {
    const { firstDay, lastDay } = named.feed.about;
    const { live, problems } = liveFeeds[index]?.status() ?? {};
    const expired: Notice[] = [{ code: "feed_expired", feed: named.name }];
    const coverage = `Timetable from ${isoDate(firstDay)} to ${isoDate(lastDay)}`;
    return { ...creditOf(named), coverage, live, problems: covers(named, now) ? problems : expired };
  });
  return [
    ...statuses,
    ...absences(feedIndex).map((problem) => ({
      name: SOURCE,
      attribution: "",
      coverage: "Nothing",
      problems: [problem],
    })),
  ];
}
