import { serviceName } from "../../model/line.ts";
import { isByRail } from "../../model/mode.ts";
import type { Notice } from "../../model/notice.ts";
import { someOf } from "../../model/notices/values.ts";
import { isPushedPast } from "../../model/status.ts";
import { isoTime } from "../../model/time.ts";
import { actual, type BoardEntry } from "../../model/trip.ts";
import { notShown, type ShownRow } from "./board-rows.ts";

const MOST_NAMED = 8;

/** Whoever came for a vehicle that a delay has pushed off this page must not think that it has gone. */
export function lateFurtherDown(
  beyond: readonly BoardEntry[],
  page: readonly BoardEntry[],
  shown: readonly ShownRow[],
): Notice[] {
  const last = page.at(-1);
  const pushed = beyond.filter(({ moment }) => last && isPushedPast(moment, actual(last.moment)));
  const rows = notShown(pushed, shown)
    // A train is waited for, where another tram will do.
    .sort((a, b) => Number(isByRail(b)) - Number(isByRail(a)) || a.moment.planned - b.moment.planned)
    .map(({ moment, call, origin, towards, ...service }) => ({
      line: serviceName(service),
      ...(origin ? { origin } : { towards }),
      time: isoTime(moment.planned, call.stop.zone),
      expected: isoTime(actual(moment), call.stop.zone),
    }));
  return rows.length > 0 ? [{ code: "late_further_down", rows: someOf(rows, MOST_NAMED) }] : [];
}
