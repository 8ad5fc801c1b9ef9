import { nameMatcher } from "../../model/names.ts";
import type { BoardQuery } from "../../ports/source.ts";
import type { Closing } from "../../timetable/closure.ts";
import type { Run } from "../../timetable/router/request.ts";
import { stringAt } from "../../timetable/strings.ts";
import type { View } from "../feed-index.ts";
import { inwardRuns, onwardRuns, onwardTrips } from "../linked-runs.ts";
import { returnTo } from "../loops.ts";
import { withoutSureStand } from "../places/station-names.ts";
import { lastExit, readRun, signAt, signedTowards, terminusName } from "../runs.ts";
import { mayBeCut } from "./onward.ts";
import type { StopEvent, VisitFilter } from "./planned-events.ts";

/** How many trips ahead a vehicle is followed to see where it goes. */
const MAX_ONWARD_TRIPS = 3;

export interface Direction {
  isTaken(stopEvent: StopEvent): boolean;
  /** False only if no run of the pattern takes it as planned, on any day. Then those runs need not be listed. */
  mayBeTaken: VisitFilter;
  /** Those of a vehicle's closings that keep it from the place. */
  barredBy(stopEvent: StopEvent, closings: Closing[]): Closing[];
}

/** A place may be named by id, in another language, or by a word that only the stop or only the sign has. */
export function directionOf(view: View, towards: string, { towardsSpellings, arrivals }: BoardQuery): Direction {
  const isName = nameMatcher(towards, towardsSpellings);
  // A destination is shown without its stand.
  const bare = withoutSureStand(towards);
  const isShown = bare === towards ? isName : nameMatcher(bare, towardsSpellings);
  const byId = view.places.byId(towards);
  const named = view.places.find({ text: towards, limit: 10 }).filter(({ aliases }) => aliases?.some(isName));
  const isStop = remembered(view, (feed, stop) => isName(view.places.nameOf({ feed, stop })));
  for (const place of byId ? [byId] : named.map((match) => match.place)) {
    for (const { feed, stop } of view.places.stopsOf(place)) isStop.set(feed, stop, true);
  }

  /** With the station that it leaves as `home`, only until it comes back: that later call is the one to take. */
  function callsThere(run: Run, first: number, end: number, tripsAhead: number, home?: number): boolean {
    const reader = readRun(view, run);
    const back = home === undefined ? Infinity : returnTo(view, run.feed, reader, home, first);
    for (let position = first; position < Math.min(end, back + 1, reader.callCount); position++) {
      if (reader.halts(position) && !reader.skips(position) && isStop.get(run.feed, reader.stopAt(position)))
        return true;
    }
    if (tripsAhead === 0) return false;
    return arrivals
      ? inwardRuns(view, run).some(
          (one) => one.inferred && one.enter < end && callsThere(one, 0, one.leave, tripsAhead - 1),
        )
      : onwardRuns(view, run).some(
          (one) =>
            one.leave >= first && one.leave < back && callsThere(one, one.enter + 1, Infinity, tripsAhead - 1, home),
        );
  }

  function leavesForThere(stopEvent: StopEvent): boolean {
    const { feed, position } = stopEvent;
    const reader = readRun(view, stopEvent);
    const home = view.feeds[feed]!.feed.stops.station[reader.stopAt(position)]!;
    if (callsThere(stopEvent, position + 1, Infinity, MAX_ONWARD_TRIPS, home)) return true;
    const isSigned = (at: number) => isShown(reader.destination(at).towards ?? "");
    if (!isSigned(position)) return false;
    const back = returnTo(view, feed, reader, home, position + 1);
    return back >= reader.callCount - 1 || !isSigned(back);
  }

  function passesThere(feed: number, pattern: number, first: number, end: number): boolean {
    const { callStart, callNode, nodeStop } = view.feeds[feed]!.feed.timetable;
    const last = Math.min(callStart[pattern]! + end, callStart[pattern + 1]!);
    for (let call = callStart[pattern]! + first; call < last; call++) {
      if (isStop.get(feed, nodeStop[callNode[call]!]!)) return true;
    }
    return false;
  }

  function mayContinueThere(feed: number, trip: number, tripsAhead: number): boolean {
    const { timetable } = view.feeds[feed]!.feed;
    // Live data may divert the trip that follows to any stop.
    const mayBeDiverted = view.live[feed]?.snapshot !== undefined;
    return onwardTrips(timetable, trip).some(
      (next) =>
        mayBeDiverted ||
        passesThere(feed, timetable.tripPattern[next]!, 1, Infinity) ||
        (tripsAhead > 1 && mayContinueThere(feed, next, tripsAhead - 1)),
    );
  }

  const isSign = remembered(view, (feed, sign) =>
    isShown(signedTowards(view, feed, stringAt(view.feeds[feed]!.feed.trips.signs, sign)) ?? ""),
  );
  const isTerminus = remembered(view, (feed, stop) => isShown(terminusName(view, feed, stop)));

  function mayLeadThere(feed: number, pattern: number, position: number): boolean {
    const { timetable, trips } = view.feeds[feed]!.feed;
    if (arrivals) return passesThere(feed, pattern, 0, position) || mayBeCut(timetable, pattern);
    const { callStart, callFlags, callNode, nodeStop, slotStart, slotTrip } = timetable;
    if (passesThere(feed, pattern, position + 1, Infinity)) return true;
    const exit = lastExit(callFlags.subarray(callStart[pattern], callStart[pattern + 1]), position);
    if (isTerminus.get(feed, nodeStop[callNode[callStart[pattern]! + exit]!]!)) return true;
    return slotTrip
      .subarray(slotStart[pattern], slotStart[pattern + 1])
      .some(
        (trip) => isSign.get(feed, signAt(trips, trip, position)) || mayContinueThere(feed, trip, MAX_ONWARD_TRIPS),
      );
  }

  const byVisit = remembered(view, (feed, visit) => {
    const { visitPattern, visitPosition } = view.feeds[feed]!.feed.timetable;
    return mayLeadThere(feed, visitPattern[visit]!, visitPosition[visit]!);
  });

  function barredBy(stopEvent: StopEvent, closings: Closing[]): Closing[] {
    if (closings.length === 0) return [];
    const { feed, position } = stopEvent;
    const { stopAt } = readRun(view, stopEvent);
    const isThere = (at: number) => (arrivals ? at < position : at > position) && isStop.get(feed, stopAt(at));
    return closings.filter(({ positions }) => positions.some(isThere));
  }

  return {
    barredBy,
    mayBeTaken: byVisit.get,
    isTaken: (stopEvent) =>
      arrivals ? callsThere(stopEvent, 0, stopEvent.position, MAX_ONWARD_TRIPS) : leavesForThere(stopEvent),
  };
}

/** Verdicts on the numbered things of each feed, each reached once. */
function remembered({ feeds }: View, judge: (feed: number, item: number) => boolean) {
  const verdicts = new Map<number, boolean>();
  const set = (feed: number, item: number, verdict: boolean): boolean => {
    verdicts.set(item * feeds.length + feed, verdict);
    return verdict;
  };
  const get = (feed: number, item: number) =>
    verdicts.get(item * feeds.length + feed) ?? set(feed, item, judge(feed, item));
  return { get, set };
}
