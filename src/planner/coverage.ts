import { PerronError } from "../model/errors.ts";
import { distinctNotices, type Notice } from "../model/notice.ts";
import type { FeedDates } from "../model/notices/sources.ts";
import { namedPlace } from "../model/notices/values.ts";
import { metresBetween, type Place } from "../model/place.ts";
import type { Day } from "../model/time.ts";
import { type Instant, isoDate, localDay, SECOND, serviceDayStart } from "../model/time.ts";
import type { Answer, Credit } from "../ports/reply.ts";
import type { SourceStatus } from "../ports/source.ts";
import { type DailyRuns, dailyRuns } from "../timetable/days.ts";
import type { Timetable } from "../timetable/router/timetable.ts";
import { byName, type NamedFeed } from "./catalogue.ts";
import type { FeedIndex, View } from "./feed-index.ts";
import type { StopAt } from "./places/stations.ts";
import { preparingNote } from "./preparing.ts";
import { SOURCE } from "./trip-refs.ts";

export function covers({ feed: { about } }: NamedFeed, time: Instant): boolean {
  const zone = about.zones[0]!;
  const day = localDay(time, zone);
  const lastArrival = serviceDayStart(about.lastDay, zone) + about.latestTime * SECOND;
  return day >= about.firstDay && (day <= about.lastDay || time <= lastArrival);
}

const datesOf = ({ name, feed: { about } }: NamedFeed): FeedDates => ({
  feed: name,
  firstDay: isoDate(about.firstDay),
  lastDay: isoDate(about.lastDay),
});

/** Editions that follow on each other are told as one stretch. */
function stretchesOf(feeds: readonly NamedFeed[]): FeedDates[] {
  return byName(feeds).flatMap((editions) => {
    const stretches: FeedDates[] = [];
    for (const named of editions.toSorted((a, b) => a.feed.about.firstDay - b.feed.about.firstDay)) {
      const [last, dates] = [stretches.at(-1), datesOf(named)];
      if (last?.lastDay === isoDate(named.feed.about.firstDay - 1)) last.lastDay = dates.lastDay;
      else stretches.push(dates);
    }
    return stretches;
  });
}

export const dateNotCovered = (feeds: readonly NamedFeed[], day: Day, place?: string): PerronError =>
  new PerronError("NOT_COVERED", { code: "day_not_in_feeds", place, day: isoDate(day), feeds: stretchesOf(feeds) });

/** The feeds of a place's stops, each once. */
export const feedsAt = (view: View, stops: readonly StopAt[]): NamedFeed[] =>
  [...new Set(stops.map(({ feed }) => feed))].map((feed) => view.feeds[feed]!);

function nearestServed({ places, language }: View, { position }: Place) {
  const place = position && places.find({ near: position, limit: 1 }, language)[0]?.place;
  if (!position || !place?.position) return undefined;
  return { ...namedPlace(place), km: Math.round(metresBetween(position, place.position) / 1000) };
}

/** No stop or no timetable is "not covered", which must never read as "nothing runs". */
export function requireCoverage(view: View, place: Place, stops: readonly StopAt[], time: Instant): void {
  if (stops.length === 0) {
    const feeds = byName(view.feeds).map(([{ name }]) => name);
    throw new PerronError(
      "NOT_COVERED",
      {
        code: "place_not_in_feeds",
        place: place.name,
        region: place.region,
        feeds,
        nearest: nearestServed(view, place),
      },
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

const runsByDay = new WeakMap<Timetable, DailyRuns>();

export function isThin({ feed: { timetable } }: NamedFeed, time: Instant): boolean {
  if (!runsByDay.has(timetable)) runsByDay.set(timetable, dailyRuns(timetable));
  return runsByDay.get(timetable)!.isThin(localDay(time, timetable.zone));
}

function overdueNote({ name, overdue }: NamedFeed): Notice[] {
  const days = overdue?.()?.days;
  return days === undefined ? [] : [{ code: "feed_not_refreshed", feed: name, days }];
}

/** Credits the feeds that were searched. With a `time`, names those that have little or no timetable for it. */
export function answerFrom<T>(view: View, feeds: readonly NamedFeed[], value: T, time?: Instant): Answer<T> {
  const searched = byName(feeds.filter((feed) => time === undefined || covers(feed, time)));
  const lapsed = feeds.filter(({ name }) => !searched.some(([first]) => first.name === name));
  const thin = time === undefined ? [] : searched.filter((editions) => editions.every((feed) => isThin(feed, time)));
  return {
    value,
    credits: searched.map(([first]) => creditOf(first)),
    notes: distinctNotices([
      ...absences(view),
      ...searched.flatMap(([first]) => [...(view.live[view.feeds.indexOf(first)]?.notes ?? []), ...overdueNote(first)]),
      ...stretchesOf(lapsed).map((dates): Notice => ({ code: "feed_lapsed", ...dates })),
      ...thin.map(([{ name }]): Notice => ({ code: "feed_thin", feed: name })),
    ]),
  };
}

export function statusOfFeeds(feedIndex: FeedIndex, now: Instant): SourceStatus[] {
  const { feeds, liveFeeds } = feedIndex;
  const statuses = byName(feeds).map((editions) => {
    const [named] = editions;
    const { live, problems = [] } = liveFeeds[feeds.indexOf(named)]?.status() ?? {};
    const expired: Notice[] = [{ code: "feed_expired", feed: named.name }];
    const days = editions.map(datesOf).map(({ firstDay, lastDay }) => `from ${firstDay} to ${lastDay}`);
    const coverage = `Timetable ${days.sort().join(", and its next edition ")}`;
    const all = [...(editions.some((one) => covers(one, now)) ? problems : expired), ...overdueNote(named)];
    return { ...creditOf(named), coverage, live, problems: all };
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
