import type { LocalDate, LocalTime, NamedPlace } from "./values.ts";

/* What the feeds and the live services cover, and where they fell short. */

export interface FeedDates {
  feed: string;
  firstDay: LocalDate;
  lastDay: LocalDate;
}

export interface FeedProgress {
  feed: string;
  percent: number;
}

/** A filter that a source could only apply to what it had found, or not at all. */
export type UnmetFilter = "bike" | "min_transfer" | "extra_transfer_time" | "any";

export type ForTraveller =
  | { code: "demo_data" }
  | { code: "not_covered"; sources: string[]; places: string[]; day: LocalDate }
  | { code: "place_not_covered"; source: string; places: string[]; area: string }
  | { code: "day_not_covered"; source: string; days?: { back: number; ahead: number } }
  | { code: "no_stop_near"; source: string; place: string; km?: number }
  | {
      code: "place_not_in_feeds";
      place: string;
      region?: string;
      feeds: string[];
      nearest?: NamedPlace & { km: number };
    }
  | { code: "day_not_in_feeds"; place?: string; day: LocalDate; feeds: FeedDates[] }
  | ({ code: "feed_lapsed" } & FeedDates)
  | { code: "feed_thin"; feed: string }
  | { code: "feeds_partial" }
  | { code: "feed_not_refreshed"; feed: string; days: number }
  | ({ code: "feed_preparing" } & FeedProgress)
  | { code: "feeds_not_ready"; feeds: FeedProgress[] }
  /** `reason` and `fault` are for the operator, in English. */
  | { code: "feed_unreadable"; feed: string; reason: string }
  | { code: "live_data_unmatched"; feed: string; count: number; of: number }
  | { code: "live_data_unused"; feed: string; ageSeconds: number; fault?: string }
  | { code: "live_data_old"; feed: string; ageSeconds: number; fault: string }
  | { code: "rows_unreadable"; source: string; count: number }
  | { code: "searched_until"; source: string; time: LocalTime }
  | { code: "search_cut_short"; source: string }
  | { code: "replacements_unknown"; source: string }
  | { code: "replacements_until"; time: LocalTime }
  | { code: "towards_by_sign" }
  | { code: "nearest_board"; stop: string }
  | { code: "modes_lacking"; source: string }
  | { code: "filter_unmet"; source: string; filter: UnmetFilter }
  | { code: "needs_may_hide"; source: string; needs: ("wheelchair" | "bike")[] }
  | { code: "needs_dropped"; source: string; needs: ("wheelchair" | "bike")[] }
  | { code: "walk_without_path"; from: string; to: string }
  | { code: "reach_without_buses" }
  | { code: "timetable_repeated"; line: string }
  | { code: "run_cut_short"; line: string; end: string }
  | { code: "alerts_unfetched"; source: string };

export type ForModel =
  | { code: "source_had_nothing"; source: string; instead: string }
  | { code: "no_timetable" }
  | { code: "feed_expired"; feed: string }
  | { code: "no_answer"; source?: string }
  | { code: "withdrawn" }
  | { code: "too_busy" }
  | { code: "stopping" }
  | { code: "cannot_plan"; source: string; from: string; to: string }
  | { code: "no_board"; source: string; stop: string }
  | { code: "place_unknown_to"; source: string; places: string[] }
  | { code: "stop_unknown_to"; source: string; place: string }
  | { code: "reach_too_far"; source: string }
  | { code: "reach_without_passes"; source: string }
  | { code: "reach_by_classes"; source: string }
  | { code: "lines_incomplete"; source: string }
  | { code: "lines_from_departures"; source: string; stops: number }
  | { code: "train_divides"; portions: { first: number; last: number; towards: string }[] }
  | { code: "sectors_may_differ" }
  | { code: "no_formation"; why: "no_key" | "operator" | "not_calling" | "too_slow" }
  | { code: "no_formation_yet"; daysAhead: number }
  | { code: "no_formation_at"; stop: string };
