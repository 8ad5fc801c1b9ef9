import { metresBetween, type Position } from "../../model/place.ts";
import { DAY_SECONDS } from "../router/service-days.ts";
import { NONE } from "../router/timetable.ts";
import type { StopTime } from "./call-store.ts";

/** Rounding to minutes can put a time this far before the previous one. */
const ROUNDING_SECONDS = 60;

/**
 * Makes the times that are given run forwards. A step back of half a day or more is the clock passing midnight.
 * False for any other step back, since nothing tells which of the two times is the wrong one.
 */
export function runForwards(calls: StopTime[]): boolean {
  let previous = 0;
  let backwards = false;
  const next = (given: number) => {
    let time = given;
    while (previous - time >= DAY_SECONDS / 2) time += DAY_SECONDS;
    backwards ||= previous - time > ROUNDING_SECONDS;
    previous = Math.max(previous, time);
    return previous;
  };
  for (const call of calls) {
    if (call.arrival === NONE) continue;
    call.arrival = next(call.arrival);
    call.departure = next(call.departure);
    if (backwards) return false;
  }
  return true;
}

/** Gives times to the calls without. The first and the last must have theirs. */
export function interpolate(calls: StopTime[], stops: readonly Position[]): void {
  let timed = 0;
  for (let at = 1; at < calls.length; at++) {
    if (calls[at]!.arrival === NONE) continue;
    if (at > timed + 1) fillGap(calls.slice(timed, at + 1), stops);
    timed = at;
  }
}

function fillGap(calls: StopTime[], stops: readonly Position[]): void {
  const hops = hopLengths(calls, stops);
  const total = hops.reduce((sum, hop) => sum + hop);
  const start = calls[0]!.departure;
  const duration = calls.at(-1)!.arrival - start;
  let covered = 0;
  calls.slice(1, -1).forEach((call, hop) => {
    covered += hops[hop]!;
    call.arrival = start + Math.round((duration * covered) / total);
    call.departure = call.arrival;
  });
}

/** Along the shape if the feed gives that, else as the crow flies, else all alike. */
function hopLengths(calls: StopTime[], stops: readonly Position[]): number[] {
  const measure = (length: (from: StopTime, to: StopTime) => number) => {
    const hops = calls.slice(1).map((to, at) => length(calls[at]!, to));
    return hops.every((hop) => hop >= 0 && Number.isFinite(hop)) && hops.some((hop) => hop > 0) ? hops : undefined;
  };
  return (
    measure((from, to) => to.distance - from.distance) ??
    measure((from, to) => metresBetween(stops[from.stop]!, stops[to.stop]!)) ??
    calls.slice(1).map(() => 1)
  );
}
