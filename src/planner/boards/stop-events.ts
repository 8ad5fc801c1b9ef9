import { isPushedPast } from "../../model/status.ts";
import { SECOND } from "../../model/time.ts";
import { expectedOf, type LiveRun } from "../../timetable/live-run.ts";
import { DAY_SECONDS, dayStartSeconds, type Span } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, SKIPPED } from "../../timetable/router/timetable.ts";
import type { View } from "../feed-index.ts";
import { liveRunOf } from "../live/running.ts";
import { plannedEvents, type StopEvent, type StopEventQuery } from "./planned-events.ts";

/** Where one can get on (with `arrivals`, off) during the span, in order of time. */
function eventsIn(view: View, query: StopEventQuery, span: Span): StopEvent[] {
  const planned = plannedEvents(view, query, span).filter(
    (stopEvent) => !view.live[stopEvent.feed]?.snapshot?.run(stopEvent),
  );
  return [...planned, ...liveEvents(view, query, span)].sort(inOrder);
}

const inOrder = (a: StopEvent, b: StopEvent): number => a.time - b.time || a.feed - b.feed || a.slot - b.slot;

export function isOnBoards(
  { flags, hidden, traits }: LiveRun,
  position: number,
  arrivals: boolean,
  avoid: number,
): boolean {
  const isEnd = position === (arrivals ? 0 : flags.length - 1);
  return !isEnd && !hidden && !(traits & avoid) && (flags[position]! & (SKIPPED | (arrivals ? ALIGHT : BOARD))) !== 0;
}

/** A late vehicle counts at its expected time, and a cancelled one keeps its planned place. */
function liveEvents(view: View, { stops, arrivals, avoid }: StopEventQuery, span: Span): StopEvent[] {
  const { feeds, live } = view;
  return stops.flatMap(({ feed, stop }) =>
    (live[feed]?.snapshot?.callsAt(stop) ?? []).flatMap(({ run, position }) => {
      const { slot, day } = run;
      const running = liveRunOf(view, { feed, slot, day })!;
      if (!isOnBoards(running, position, arrivals, avoid)) return [];
      const { flags, planned } = running;
      const event = 2 * position + (arrivals ? 0 : 1);
      const rest = arrivals ? flags.slice(0, position) : flags.slice(position + 1);
      const isOff =
        flags[position]! & SKIPPED || (rest.includes(SKIPPED) && !rest.some((one) => one & (BOARD | ALIGHT)));
      const time =
        dayStartSeconds(day, feeds[feed]!.feed.timetable.zone) +
        ((isOff ? undefined : expectedOf(running)[event]) ?? planned[event]!);
      return time >= span.from && time <= span.until ? [{ feed, slot, day, position, time }] : [];
    }),
  );
}

/** Those that a board which ends with `last` has lost to a delay. */
export const eventsPushedPast = (view: View, query: StopEventQuery, last: StopEvent): StopEvent[] =>
  liveEvents(view, query, { from: last.time, until: last.time + DAY_SECONDS }).filter((stopEvent) => {
    const { planned } = view.live[stopEvent.feed]!.snapshot!.run(stopEvent)!;
    const dayStart = dayStartSeconds(stopEvent.day, view.feeds[stopEvent.feed]!.feed.timetable.zone);
    const due = dayStart + planned[2 * stopEvent.position + (query.arrivals ? 0 : 1)]!;
    const moment = { planned: due * SECOND, expected: stopEvent.time * SECOND };
    return inOrder(stopEvent, last) > 0 && isPushedPast(moment, last.time * SECOND);
  });

/** Stretches of time in seconds. Most questions are settled by the first, and each costs what it holds. */
const STRETCHES = [7200, ...[1, 3, 8, 30, 100, 400].map((days) => days * DAY_SECONDS)];

/** The stop events from `time` onwards (with `backwards`, before it, latest first), for at most `reach` seconds. */
export function* eventsFrom(view: View, query: StopEventQuery, time: number, reach: number, backwards = false) {
  let near = 0;
  for (const stretch of STRETCHES) {
    const far = Math.min(stretch, reach);
    if (backwards) yield* eventsIn(view, query, { from: time - far, until: time - near }).reverse();
    else yield* eventsIn(view, query, { from: time + near, until: time + far });
    if (far === reach) return;
    near = far + 1;
  }
}
