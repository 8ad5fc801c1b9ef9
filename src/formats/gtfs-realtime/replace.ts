import type { Feed } from "../../timetable/feed.ts";
import type { LiveRun } from "../../timetable/live-run.ts";
import { ALIGHT, BOARD } from "../../timetable/router/timetable.ts";
import { stringAt } from "../../timetable/strings.ts";
import { LONGEST_SECONDS, wayIn } from "./extra-run.ts";
import type { Lookup } from "./lookup.ts";
import { type Found, plannedRun } from "./match.ts";
import { plannedTimeOf, type StopTimeEvent, type StopTimeUpdate, type TripUpdate } from "./message.ts";
import { type PlannedRun, placeUpdates } from "./place-updates.ts";
import { reviseCalls, reviseRun } from "./revise.ts";

const LEFT_OUT: StopTimeUpdate = { scheduleRelationship: "SKIPPED" };

/**
 * A run whose update lists its whole way anew. It keeps the timetable's times as its planned ones, and the calls that are
 * not listed are cancelled. Positions must go on meaning what they did, so with a new stop it is an extra run that
 * `replaces` the planned one. `now` is in seconds since 1970.
 */
export function replaceRun(feed: Feed, lookup: Lookup, found: Found, update: TripUpdate, now: number): LiveRun {
  const listed = wayIn(update, lookup);
  if (listed.length === 0) return reviseRun(feed, lookup, found, update);
  const calls = plannedRun(feed.timetable, found);
  const { way, usualCalls } = wayOf(feed, lookup, calls, listed.map(onItsOwnSchedule));
  const behind = callsBehind(way, calls, listed[0]!, now);
  const updates = new Map(way.flatMap((call, position) => (position < behind ? [] : [[position, call ?? LEFT_OUT]])));
  const run = { ...reviseCalls(feed, lookup, found, calls, { updates, isRescheduled: true }), isRescheduled: true };
  if (way.length === usualCalls.length) return run;
  const { trips } = feed;
  const withdrawn = { ...reviseRun(feed, lookup, found, { trip: {} }), cancelled: true, hidden: true };
  const [id, mode] = [stringAt(trips.id, calls.trip), trips.mode[calls.trip]!];
  return { ...run, extra: { id, model: calls.trip, mode, replaces: withdrawn, usualCalls } };
}

/** Its sequence numbers and delays count from its own schedule, and so say nothing of the timetable's. */
function onItsOwnSchedule(update: StopTimeUpdate): StopTimeUpdate {
  const timed = (event: StopTimeEvent | undefined) =>
    event?.scheduledTime && !event.time ? { ...event, time: event.scheduledTime + (event.delay ?? 0) } : event;
  return { ...update, stopSequence: undefined, arrival: timed(update.arrival), departure: timed(update.departure) };
}

/** For each call the update that lists it, if one does. New stops are put into `calls`, in place. */
function wayOf(feed: Feed, lookup: Lookup, calls: PlannedRun, listed: StopTimeUpdate[]) {
  const { nodes, flags, planned, dayStart } = calls;
  const positions = new Map([...placeUpdates(feed, lookup, calls, listed)].map(([position, one]) => [one, position]));
  const way = nodes.map((): StopTimeUpdate | undefined => undefined);
  const added = new Set<number>();
  let next = 0;
  listed.forEach((update, index) => {
    const usual = (positions.get(update) ?? -Infinity) + added.size;
    if (usual >= next) {
      way[usual] = update;
      // It halts where it was only to pass.
      if (!(flags[usual]! & (BOARD | ALIGHT))) flags[usual]! |= BOARD | ALIGHT;
      next = usual + 1;
      return;
    }
    const [arrival, departure] = [plannedTimeOf(update.arrival), plannedTimeOf(update.departure)];
    const time = arrival ?? departure;
    if (time === undefined || Math.abs(time - dayStart - planned[0]!) > LONGEST_SECONDS) return;
    const rejoins = listed.slice(index + 1).map((one) => (positions.get(one) ?? -Infinity) + added.size);
    const end = rejoins.find((position) => position >= next) ?? way.length;
    while (next < end && planned[2 * next + 1]! <= time - dayStart) next++;
    // Planned times keep their order too.
    const between = (own: number) =>
      Math.min(Math.max(own - dayStart, planned[2 * next - 1] ?? -Infinity), planned[2 * next] ?? Infinity);
    planned.splice(2 * next, 0, between(time), between(Math.max(time, departure ?? time)));
    nodes.splice(next, 0, feed.timetable.nodeStart[lookup.stop(update.stopId)!]!);
    flags.splice(next, 0, BOARD | ALIGHT);
    way.splice(next, 0, update);
    added.add(next++);
  });
  return { way, usualCalls: [...way.keys()].filter((position) => !added.has(position)) };
}

/** How many calls are not listed only because the vehicle has left them. It does not arrive where it now starts. */
function callsBehind(way: unknown[], { planned, dayStart }: PlannedRun, first: StopTimeUpdate, now: number): number {
  const position = way.findIndex(Boolean);
  if (position <= 0 || !first.arrival || (first.stopSequence ?? 2) <= 1) return 0;
  const arrives = onItsOwnSchedule(first).arrival?.time ?? dayStart + planned[2 * position]!;
  const leftBefore = Math.min(arrives - planned[2 * position]!, dayStart) + planned[2 * position - 1]!;
  return leftBefore <= now ? position : 0;
}
