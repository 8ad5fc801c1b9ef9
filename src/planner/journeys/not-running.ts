import { type LostRide, notRunningNotes } from "../../model/not-running.ts";
import type { Notice } from "../../model/notice.ts";
import type { Departing } from "../../model/trip.ts";
import type { Closing, Closure } from "../../timetable/closure.ts";
import { plannedCalls } from "../../timetable/live-run.ts";
import type { Itinerary, Run, SearchRequest, Stage } from "../../timetable/router/request.ts";
import { ALIGHT } from "../../timetable/router/timetable.ts";
import { spanFor } from "../../timetable/router/window.ts";
import { plannedEvents, plannedTime } from "../boards/planned-events.ts";
import type { View } from "../feed-index.ts";
import { closingsIfLasting, closingsOf } from "../live/running.ts";
import type { StopAt } from "../places/stations.ts";
import { readRun } from "../runs.ts";
import type { Searcher, Searching } from "../searcher.ts";

/* Why the usual train is not among the journeys. */

type Stretch = Omit<Stage, "stayAboard">;

/** Tells of the alerts that have taken rides away which the traveller could have used. */
export async function notRunning(
  view: View,
  request: SearchRequest,
  found: readonly Itinerary[],
  searcher: Searcher,
  searching: Searching,
): Promise<Notice[]> {
  const span = spanFor(request.time, request.arriveBy);
  const days = await Promise.all(view.live.map((live) => live?.closed?.during(span) ?? []));
  if (days.flat().length === 0) return [];
  const isClosed = ({ feed, slot, day }: Run) =>
    days[feed]!.some(({ forRouter, positions }) => forRouter.day === day && positions.has(slot));

  // A search without the closures needs a window of its own, which only an empty answer is worth.
  const missed =
    found.length > 0
      ? missedAlong(view, request, found, isClosed)
      : (await searcher.bestJourneys(request, 1, { ...searching, closed: [] })).flatMap(({ stages }) => stages);
  return notesOnLost(view, missed);
}

/** Whether an alert with no period takes a ride of it, unless that is over by then. */
export const isInDoubt = (view: View, { stages }: Itinerary): boolean =>
  stages.some((stage) => closingsIfLasting(view, stage).some((closing) => takesRide(closing, stage)));

export const notesOnLost = (view: View, stretches: Iterable<Stretch>): Notice[] =>
  notRunningNotes(lostAmong(view, stretches));

const takesRide = ({ positions }: Closing, { board, alight }: Stretch): boolean =>
  positions.includes(board) || positions.includes(alight);

function* lostAmong(view: View, stretches: Iterable<Stretch>): Generator<LostRide> {
  const told = new Set<Closure>();
  for (const stretch of stretches) {
    const { board, alight } = stretch;
    for (const closing of closingsOf(view, stretch)) {
      const { closure, period } = closing;
      if (told.has(closure) || !takesRide(closing, stretch)) continue;
      told.add(closure);
      const { service, call } = readRun(view, stretch);
      const cause = closure.alert(period, view.language);
      yield { ...service(board), from: call(board) as Departing, to: call(alight), cause };
    }
  }
}

/** The closed rides from where a journey starts or changes to where it later changes or ends, in the time of the page. */
function* missedAlong(
  view: View,
  { origins, targets, time, arriveBy, avoid }: SearchRequest,
  found: readonly Itinerary[],
  isClosed: (run: Run) => boolean,
): Generator<Stretch> {
  const from = arriveBy ? Math.min(...found.map(({ departure }) => departure)) : time;
  const until = arriveBy ? time : Math.max(...found.map(({ arrival }) => arrival));
  const stopOf = (stage: Stage, position: number) => ({
    feed: stage.feed,
    stop: readRun(view, stage).stopAt(position),
  });
  const whole = (at: StopAt) => view.places.copies(at).flatMap((copy) => view.places.members(copy));

  // Each stop with the number of changes before it.
  const changes = found.flatMap(({ stages }) =>
    stages.slice(1).flatMap((stage, at) => whole(stopOf(stage, stage.board)).map((stop) => [stop, at + 1] as const)),
  );
  const keyOf = ({ feed, stop }: StopAt) => `${feed} ${stop}`;
  const along = [
    ...changes,
    ...origins.map((stop) => [stop, 0] as const),
    ...targets.map((stop) => [stop, Infinity] as const),
  ];
  const progress = new Map(along.map(([stop, rank]) => [keyOf(stop), rank]));
  const stops = [...new Map(along.flatMap(([stop, rank]) => (rank < Infinity ? [[keyOf(stop), stop]] : []))).values()];

  const events = plannedEvents(view, { stops, arrivals: false, avoid }, { from, until }).filter(isClosed);
  for (const { position: board, time: _time, ...run } of events.sort((a, b) => a.time - b.time)) {
    const { timetable } = view.feeds[run.feed]!.feed;
    const { nodes, flags } = plannedCalls(timetable, run.slot);
    const rankAt = (at: number) => progress.get(keyOf({ feed: run.feed, stop: timetable.nodeStop[nodes[at]!]! })) ?? -1;
    for (let alight = board + 1; alight < nodes.length && plannedTime(view, run, 2 * alight) <= until; alight++) {
      if (flags[alight]! & ALIGHT && rankAt(alight) > rankAt(board)) yield { ...run, board, alight };
    }
  }
}
