import { quoted } from "../lib/text.ts";
import { PerronError } from "../model/errors.ts";
import type { Place } from "../model/place.ts";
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

const datesOf = ({ name, feed: { about } }: NamedFeed): string =>
  `${quoted(name)} covers ${isoDate(about.firstDay)} to ${isoDate(about.lastDay)}`;

export function dateNotCovered(feeds: readonly NamedFeed[], when: string): PerronError {
  return new PerronError(
    "NOT_COVERED",
    `There is no timetable for ${when}: the feed ${feeds.map(datesOf).join(", and ")}. ` +
      "Ask about a date in that period, or fetch a newer timetable with `perron feeds update`.",
  );
}

/** The feeds of a place's stops, each once. */
export const feedsAt = (view: View, stops: readonly StopAt[]): NamedFeed[] =>
  [...new Set(stops.map(({ feed }) => feed))].map((feed) => view.feeds[feed]!);

/** No stop or no timetable is "not covered", which must never read as "nothing runs". */
export function requireCoverage(view: View, place: Place, stops: readonly StopAt[], time: Instant): void {
  if (stops.length === 0) {
    const names = view.feeds.map(({ name }) => quoted(name)).join(", ");
    throw new PerronError(
      "NOT_COVERED",
      `${quoted(place.name)} is not near any stop of the feeds searched (${names}). ` +
        ["Choose a place that they cover, or add a feed for that area with `perron feeds add`.", ...view.problems].join(
          " ",
        ),
    );
  }
  const feeds = feedsAt(view, stops);
  if (!feeds.some((feed) => covers(feed, time))) {
    throw dateNotCovered(feeds, `${quoted(place.name)} on ${isoDate(localDay(time, place.zone))}`);
  }
}

/** A sentence for each listed feed that is not searched. */
const absences = ({ problems, preparing }: FeedIndex): string[] => [...problems, ...preparing.map(preparingNote)];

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
      ...lapsed.map((feed) => `Not searched for this date: the feed ${datesOf(feed)}.`),
      ...thin.map(({ name }) => `The feed ${quoted(name)} has few or no trips on this date, so it may be incomplete.`),
    ],
  };
}

export function statusOfFeeds(feedIndex: FeedIndex, now: Instant): SourceStatus[] {
  const { feeds, liveFeeds } = feedIndex;
  const statuses = feeds.map((named, index) => {
    const { firstDay, lastDay } = named.feed.about;
    const { live, problem } = liveFeeds[index]?.status() ?? {};
    const lapsed = !covers(named, now) && `It has no timetable for today; try: perron feeds update ${named.name}`;
    const coverage = `Timetable from ${isoDate(firstDay)} to ${isoDate(lastDay)}`;
    return { ...creditOf(named), coverage, live, problem: lapsed || problem };
  });
  return [
    ...statuses,
    ...absences(feedIndex).map((problem) => ({ name: SOURCE, attribution: "", coverage: "Nothing", problem })),
  ];
}
