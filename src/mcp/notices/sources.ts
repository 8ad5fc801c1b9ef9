import { quoted } from "../../lib/text.ts";
import type { FeedDates, FeedProgress, ForModel, ForTraveller, UnmetFilter } from "../../model/notices/sources.ts";
import { advice, allQuoted, type Catalogue, lineName, placeWithId, wall } from "./phrases.ts";

const UNMET: Record<UnmetFilter, string> = {
  bike: "cannot search for rides that take a bike. Those known not to were left out.",
  min_transfer: "cannot search with a minimum time to change. Journeys with less were left out, and others may exist.",
  extra_transfer_time:
    "can only add to its own change times, so a journey with just enough time to change may be missing.",
  any: "gave journeys that broke the filters, which are left out; slower ones that fit may exist.",
};

const NO_FORMATION = {
  no_key: "This server has no key for the Swiss formation service.",
  operator: "It is not available for this operator.",
  not_calling: "The train does not call at that stop.",
  too_slow: "The formation service did not answer in time.",
};

const NO_COACHES = "The order of coaches is not shown.";
const TRY_ELSEWHERE = "Try another place or time, or another source.";
const IN_A_MOMENT = "Try again in a moment.";

const datesText = ({ feed, firstDay, lastDay }: FeedDates) => `${quoted(feed)} covers ${firstDay} to ${lastDay}`;

const progressText = ({ feed, percent }: FeedProgress) =>
  `The feed ${quoted(feed)} is being prepared (${percent}% done)`;

const needsText = (needs: string[]) => needs.map((need) => `a ${need}`).join(" and ");

/** A negative age is that of a message from the future. */
function ageText(ageSeconds: number): string {
  const seconds = Math.abs(ageSeconds);
  const [size, unit] =
    seconds < 120
      ? [1, "seconds"]
      : seconds < 7200
        ? [60, "minutes"]
        : seconds < 172_800
          ? [3600, "hours"]
          : [86_400, "days"];
  return `${Math.round(seconds / size)} ${unit} ${ageSeconds < 0 ? "ahead of the clock" : "old"}`;
}

export const SOURCES: Catalogue<ForTraveller | ForModel> = {
  demo_data: () => "This is demo data: a small invented timetable.",
  not_covered: ({ sources, places, day }, { status }) => [
    `No source in use (${sources.join(", ")}) covers ${allQuoted(places, " and ")} on ${day}.`,
    `Choose another place or date${advice`; ${status} says what each source covers` ?? ""}.`,
  ],
  source_had_nothing: ({ source, instead }) => `The source ${source} had nothing, so this is from ${instead}.`,
  no_answer: ({ source }) => [`No answer came${source ? ` from ${source}` : ""} in time.`, IN_A_MOMENT],
  withdrawn: () => ["The question was withdrawn.", "Ask again."],
  too_busy: () => ["The server is too busy to search right now.", "Try again in a few seconds."],
  stopping: () => ["The server is stopping.", IN_A_MOMENT],

  no_timetable: () => [
    "No timetable has been added.",
    "Add a GTFS feed with `perron feeds add FILE_OR_URL`, or find one with `perron feeds search`.",
  ],
  place_not_in_feeds: ({ place, region, feeds, nearest }) => [
    `${quoted(place)}${region ? ` in ${quoted(region)}` : ""} is not near any stop of the feeds searched (${allQuoted(feeds)}).`,
    nearest && `Their nearest is ${placeWithId(nearest)}, ${nearest.km} km away.`,
    "Choose a place that they cover, or add a feed for that area with `perron feeds add`.",
  ],
  day_not_in_feeds: ({ place, day, feeds }) => [
    `There is no timetable for ${place ? `${quoted(place)} on ` : ""}${day}: the feed ${feeds.map(datesText).join(", and ")}.`,
    "Ask about a date in that period, or fetch a newer timetable with `perron feeds update`.",
  ],
  feed_lapsed: (dates) => `Not searched for this date: the feed ${datesText(dates)}.`,
  feed_expired: ({ feed }) => `It has no timetable for today; try: perron feeds update ${feed}`,
  feeds_partial: () =>
    "The feeds may hold only some of the traffic here, so there may be other and better ways to travel.",
  feed_thin: ({ feed }) => `The feed ${quoted(feed)} has few or no trips on this date, so it may be incomplete.`,
  feed_not_refreshed: ({ feed, days }) =>
    `The feed ${quoted(feed)} has not been refreshed for ${days} days, so recent changes to its timetable may be missing.`,
  feed_preparing: (progress) => `${progressText(progress)}, and is not searched until it is ready.`,
  feeds_not_ready: ({ feeds }) => [
    `${feeds.map(progressText).join(". ")}.`,
    "The answer may be in there, so ask again in a minute.",
  ],
  feed_unreadable: ({ feed, reason }) => [
    `The stored feed ${quoted(feed)} could not be read.`,
    reason,
    `Mend it with: perron feeds update ${feed}`,
  ],
  live_data_unmatched: ({ feed, count, of }) =>
    `${count} of ${of} live updates for ${quoted(feed)} fit no trip, so its timetable may be out of date and delays may be missing.`,
  live_data_unused: ({ feed, ageSeconds, fault }) =>
    `Live data for ${quoted(feed)} ${fault ? `could not be read (${fault})` : `is ${ageText(ageSeconds)} and is not used`}, so delays and cancellations may be missing.`,
  live_data_old: ({ feed, ageSeconds, fault }) =>
    `Live data for ${quoted(feed)} could not be refreshed (${fault}), so it is ${ageText(ageSeconds)}.`,

  place_not_covered: ({ source, places, area }) => [
    `${source} covers ${area}, and ${allQuoted(places) || "that position"} lies outside.`,
    "Choose a place there.",
  ],
  day_not_covered: ({ source, days }) => [
    days
      ? `${source} covers ${days.back} days back and ${days.ahead} days ahead.`
      : `${source} has no timetable for that date.`,
    "Choose a date closer to today.",
  ],
  no_stop_near: ({ source, place, km }) => [
    `${source} knows no stop ${km ? `within ${km} km of` : "near"} ${quoted(place)}.`,
    "Name a stop instead.",
  ],
  stop_unknown_to: ({ source, place }, { findNearby }) => [
    `The source ${source} has no stop at ${quoted(place)}.`,
    advice`Call ${findNearby} for the closest ones.`,
  ],
  place_unknown_to: ({ source, places }, { findPlaces }) => [
    `${source} does not know ${allQuoted(places, " or ") || "that place"}.`,
    `Give its name or lat,lon instead${advice`, or look it up again with ${findPlaces}` ?? ""}.`,
  ],
  cannot_plan: ({ source, from, to }) => [
    `${source} cannot plan from ${quoted(from)} to ${quoted(to)}.`,
    TRY_ELSEWHERE,
  ],
  no_board: ({ source, stop }) => [`${source} has no board for ${quoted(stop)} at that time.`, TRY_ELSEWHERE],
  rows_unreadable: ({ source, count }) =>
    `${count} of the rows that ${source} sent could not be read, so something may be missing.`,
  searched_until: ({ source, time }) => [
    `${source} was searched only as far as ${time}.`,
    "Ask again from then for more.",
  ],
  search_cut_short: ({ source }) => `The search of ${source} was cut short, so there may be more journeys.`,
  replacements_unknown: ({ source }) => [
    `${source} did not answer the question for replacement buses, so any that run are missing.`,
    "Ask again to see them.",
  ],
  replacements_until: ({ time }) =>
    `Replacement buses were looked for only as far as ${wall(time)}, so others may be missing.`,
  towards_by_sign: (_, { arg }) =>
    `For some vehicles, ${arg("towards")} could only be matched against the sign, so more may go that way.`,
  nearest_board: ({ stop }) => `This is the board of the nearest stop, ${quoted(stop)}.`,
  modes_lacking: ({ source }) => `${source} has none of these modes.`,
  filter_unmet: ({ source, filter }) => `${source} ${UNMET[filter]}`,
  needs_may_hide: ({ source, needs }) =>
    `${source} may leave out services whose data does not say that they take ${needsText(needs)}.`,
  needs_dropped: ({ source, needs }) =>
    `${source} knows no journey that is confirmed for ${needsText(needs)}. These were found without that filter, so vehicles, changes and walks may not be suitable. Check with the operator.`,
  walk_without_path: ({ from, to }) =>
    `Journeys with the walk from ${quoted(from)} to ${quoted(to)} are left out: no usable path was found, as when a lift is out of order.`,
  reach_without_buses: (_, { arg }) => [
    "Local buses were left out, as the area is too large with them. With a bus, some trips are quicker and more places are in reach.",
    `Lower ${arg("max_minutes")} to include them.`,
  ],
  timetable_repeated: ({ line }) => [
    `The timetable of ${lineName(line)} has run out, so its times repeat an earlier week's.`,
    "Check with the operator.",
  ],
  run_cut_short: ({ line, end }, { trip }) =>
    `A run of ${lineName(line)} ends before ${quoted(end)}${advice`; ${trip} shows where` ?? ""}.`,
  alerts_unfetched: ({ source }) =>
    `${source} has route changes for these lines, but their texts could not be fetched.`,
  reach_too_far: ({ source }, { arg }) => [
    `${source} refuses to search that far.`,
    `Lower ${arg("max_minutes")} (90 is its usual limit) or ${arg("max_transfers")}, or start at a station and narrow ${arg("modes")} to the trains that matter.`,
  ],
  reach_without_passes: ({ source }, { arg }) =>
    `${source} cannot search by ${arg("passes")}, only by ${arg("modes")}, so these times may need other tickets.`,
  reach_by_classes: ({ source }, { plan }) => [
    `${source} counts some long-distance and suburban trains as regional, so these times may use other kinds of train or miss some.`,
    advice`${plan} tells them apart.`,
  ],
  lines_incomplete: ({ source }) => [
    `${source} did not tell the lines of every stop.`,
    "Ask for one stop by its name to see them.",
  ],
  lines_from_departures: ({ source, stops }) =>
    `${source}'s lines are taken from current departures, at up to ${stops} stops; there may be more.`,

  train_divides: ({ portions }) =>
    `The train divides. Its vehicles by position: ${portions.map(({ first, last, towards }) => `${first} to ${last} for ${quoted(towards)}`).join("; ")}.`,
  sectors_may_differ: () => "The platform has changed, so check the sectors on its displays.",
  no_formation: ({ why }) => `${NO_COACHES} ${NO_FORMATION[why]}`,
  no_formation_yet: ({ daysAhead }) =>
    `${NO_COACHES} It is published for trains that set out today or in the next ${daysAhead} days.`,
  no_formation_at: ({ stop }) => `${NO_COACHES} None is published for this train at ${quoted(stop)}.`,
};
