import { MODES } from "../../model/mode.ts";
import type { LineAtStop, Place } from "../../model/place.ts";
import { localDay, SECOND } from "../../model/time.ts";
import { actual, type Trip } from "../../model/trip.ts";
import type { Answer } from "../../ports/reply.ts";
import { MOST_TRIPS_FOUND, type TripQuery } from "../../ports/source.ts";
import type { Run } from "../../timetable/router/request.ts";
import { DAY_SECONDS, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, durationOf, runsOn } from "../../timetable/router/timetable.ts";
import { answerFrom, covers, dateNotCovered } from "../coverage.ts";
import { isSameRun } from "../duplicate-trips.ts";
import { type View, withLive } from "../feed-index.ts";
import { onwardTrips } from "../linked-runs.ts";
import { nameOf } from "../naming.ts";
import { nameOfRun, readRun } from "../runs.ts";
import { asItRuns } from "../trip-refs.ts";
import { withoutTwins } from "../twin-trips.ts";
import { partsOf, wholeTrain } from "../whole-train.ts";
import { lineFilter } from "./line-filter.ts";
import { lackOfNumbers, runOnAnotherDay } from "./missing-line.ts";

/** A run that was due to end longer ago is not looked at to see if it is still under way. */
const LONGEST_DELAY_SECONDS = 6 * 3600;
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** The lines that call at a place at any time of the timetable, trains first. */
export function linesAt(view: View, place: Place): LineAtStop[] {
  const lines = new Map<string, LineAtStop>();
  for (const at of view.places.stopsOf(place)) {
    const { feed } = view.feeds[at.feed]!;
    const { visitStart, visitPattern, visitPosition, callStart, callFlags, slotStart, slotTrip } = feed.timetable;
    for (let visit = visitStart[at.stop]!; visit < visitStart[at.stop + 1]!; visit++) {
      const pattern = visitPattern[visit]!;
      if (!(callFlags[callStart[pattern]! + visitPosition[visit]!]! & (BOARD | ALIGHT))) continue;
      const { line, mode } = nameOf(feed, slotTrip[slotStart[pattern]!]!);
      lines.set(`${mode} ${line}`, { line, mode });
    }
  }
  return [...lines.values()].sort((a, b) => MODES.indexOf(a.mode) - MODES.indexOf(b.mode) || byName(a.line, b.line));
}

/** The runs of a line that are under way, or else set out within a day. */
export async function findTrips(planned: View, query: TripQuery): Promise<Answer<Trip[]>> {
  const { line, timeIn } = query;
  const isLine = lineFilter(planned, line);
  const found: (Run & { wait: number })[] = [];
  const searched = planned.feeds.filter((named) => covers(named, timeIn(named.feed.timetable.zone)));
  const view = await withLive(planned, searched);
  if (searched.length === 0) {
    const { zone } = view.feeds[0]!.feed.timetable;
    throw dateNotCovered(view.feeds, localDay(timeIn(zone), zone));
  }

  for (const named of searched) {
    const { timetable } = named.feed;
    const time = timeIn(timetable.zone) / SECOND;
    const feed = view.feeds.indexOf(named);
    const days = serviceDaysIn(timetable, { from: time - LONGEST_DELAY_SECONDS, until: time + DAY_SECONDS });
    timetable.slotTrip.forEach((trip, slot) => {
      for (const { day, start } of days) {
        const wait = start + timetable.slotTime[slot]! - time;
        if (wait > DAY_SECONDS || !runsOn(timetable, timetable.tripService[trip]!, day)) continue;
        const overdue = -wait - durationOf(timetable, slot);
        const run = () => asItRuns(view, { feed, slot, day, wait });
        const expectedEnd = () => start + (view.live[feed]?.snapshot?.run(run())?.expected.at(-2) ?? -Infinity);
        if (overdue > LONGEST_DELAY_SECONDS) continue;
        const isOver = overdue > 0 && expectedEnd() < time;
        if ((isOver && onwardTrips(timetable, trip).length === 0) || !isLine(nameOf(named.feed, trip))) continue;
        if (!isOver || endOfTrain(view, run()) >= time) found.push(run());
      }
    });
  }

  // Of those under way, the one that set out last; then those still to come.
  found.sort((a, b) => Number(a.wait > 0) - Number(b.wait > 0) || Math.abs(a.wait) - Math.abs(b.wait));
  const trips = distinctTrains(view, withoutTwins(view, found)).map((run) => wholeTrain(view, run));
  const answer = answerFrom(view, searched, trips);
  if (trips.length > 0) return answer;
  const otherDay = runOnAnotherDay(view, query, isLine);
  return { ...answer, notes: [...(otherDay ? [otherDay] : lackOfNumbers(searched, line)), ...(answer.notes ?? [])] };
}

/** When the last of its parts arrives, in seconds since 1970. */
function endOfTrain(view: View, run: Run): number {
  const reader = readRun(view, partsOf(view, run).at(-1)!);
  return actual(reader.moment(2 * (reader.callCount - 1))) / SECOND;
}

/** Another part of a train is no other run, and nor is the same train on the next day. */
function distinctTrains(view: View, runs: readonly Run[]): Run[] {
  function isRepeat(run: Run, other: Run): boolean {
    if (run.day === other.day || run.feed !== other.feed) return false;
    const { number } = nameOfRun(view, run);
    return run.slot === other.slot || (number !== undefined && number === nameOfRun(view, other).number);
  }
  const kept: Run[] = [];
  const seen: Run[] = [];
  for (const run of runs) {
    if (seen.some((part) => isSameRun(part, run) || isRepeat(run, part))) continue;
    if (kept.push(run) === MOST_TRIPS_FOUND) break;
    seen.push(...partsOf(view, run));
  }
  return kept;
}
