import type { Run } from "../../timetable/router/request.ts";
import { DAY_SECONDS, dayStartSeconds, type Span, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { ALIGHT, BOARD, runsOn, SKIPPED } from "../../timetable/router/timetable.ts";
import type { View } from "../atlas.ts";
import type { StopAt } from "../places/feed-places.ts";

/** A run leaving or reaching a stop. */
export interface Halt extends Run {
  position: number;
  /** In seconds since 1970. */
  time: number;
}

export interface HaltQuery {
  stops: readonly StopAt[];
  arrivals: boolean;
  /** Traits of patterns to leave out. */
  avoid: number;
}

/** Where one can get on (with `arrivals`, off) during the span, in order of time. */
function haltsIn(view: View, query: HaltQuery, span: Span): Halt[] {
  const planned = plannedHalts(view, query, span).filter((halt) => !view.live[halt.feed]?.picture?.run(halt));
  return [...planned, ...liveHalts(view, query, span)].sort(
    (a, b) => a.time - b.time || a.feed - b.feed || a.slot - b.slot,
  );
}

/** A late vehicle counts at its expected time, and a cancelled one keeps its planned place. */
function liveHalts({ feeds, live }: View, { stops, arrivals, avoid }: HaltQuery, span: Span): Halt[] {
  return stops.flatMap(({ feed, stop }) =>
    (live[feed]?.picture?.callsAt(stop) ?? []).flatMap(({ run, position }) => {
      const { slot, day, flags, planned, expected } = run;
      const isEnd = position === (arrivals ? 0 : flags.length - 1);
      if (isEnd || run.hidden || run.traits & avoid || !(flags[position]! & (SKIPPED | (arrivals ? ALIGHT : BOARD))))
        return [];
      const event = 2 * position + (arrivals ? 0 : 1);
      const rest = arrivals ? flags.slice(0, position) : flags.slice(position + 1);
      const isOff =
        flags[position]! & SKIPPED || (rest.includes(SKIPPED) && !rest.some((one) => one & (BOARD | ALIGHT)));
      const time =
        dayStartSeconds(day, feeds[feed]!.feed.timetable.zone) +
        ((isOff ? undefined : expected[event]) ?? planned[event]!);
      return time >= span.from && time <= span.until ? [{ feed, slot, day, position, time }] : [];
    }),
  );
}

export function plannedHalts(
  { feeds }: Pick<View, "feeds">,
  { stops, arrivals, avoid }: HaltQuery,
  span: Span,
): Halt[] {
  const halts: Halt[] = [];
  for (const { feed, stop } of stops) {
    const { timetable } = feeds[feed]!.feed;
    const { visitStart, callStart, slotStart, slotTime, slotProfile, slotTrip, tripService, times } = timetable;
    const days = serviceDaysIn(timetable, span);
    for (let visit = visitStart[stop]!; visit < visitStart[stop + 1]!; visit++) {
      const pattern = timetable.visitPattern[visit]!;
      const position = timetable.visitPosition[visit]!;
      const call = callStart[pattern]! + position;
      const isEnd = arrivals ? position === 0 : call === callStart[pattern + 1]! - 1;
      const isOpen = timetable.callFlags[call]! & (arrivals ? ALIGHT : BOARD);
      if (isEnd || !isOpen || timetable.patternTraits[pattern]! & avoid) continue;

      const event = 2 * position + (arrivals ? 0 : 1);
      for (const { day, start } of days) {
        for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
          if (start + slotTime[slot]! > span.until) break;
          const time = start + slotTime[slot]! + times[slotProfile[slot]! + event]!;
          if (time < span.from || time > span.until || !runsOn(timetable, tripService[slotTrip[slot]!]!, day)) continue;
          halts.push({ feed, slot, day, position, time });
        }
      }
    }
  }
  return halts;
}

/** Stretches of time in seconds. Most questions are settled by the first, and each costs what it holds. */
const STRETCHES = [7200, ...[1, 3, 8, 30, 100, 400].map((days) => days * DAY_SECONDS)];

/** The halts from `time` onwards (with `backwards`, before it, latest first), for at most `reach` seconds. */
export function* haltsFrom(view: View, query: HaltQuery, time: number, reach: number, backwards = false) {
  let near = 0;
  for (const stretch of STRETCHES) {
    const far = Math.min(stretch, reach);
    if (backwards) yield* haltsIn(view, query, { from: time - far, until: time - near }).reverse();
    else yield* haltsIn(view, query, { from: time + near, until: time + far });
    if (far === reach) return;
    near = far + 1;
  }
}
