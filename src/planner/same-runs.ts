import { type Course, leewayOf, mayBeSameVehicle, sameVehicle, sharedCalls } from "../model/same-vehicle.ts";
import { SECOND } from "../model/time.ts";
import type { Call, Trip } from "../model/trip.ts";
import type { Answer } from "../ports/reply.ts";
import { plannedEvents } from "./boards/planned-events.ts";
import { answerFrom, feedsAt } from "./coverage.ts";
import { type View, withLive } from "./feed-index.ts";
import { readRun } from "./runs.ts";
import { asItRuns } from "./trip-refs.ts";

const MOST_STOPS = 200;

/** Another source's vehicle as the feeds with live data have it: one run, or several if it goes on as other trips. */
export async function sameRuns(view: View, course: Course): Promise<Answer<Trip[]>> {
  const found = [];
  const hasLiveData = view.liveFeeds.some(Boolean);
  for (let at = 0; hasLiveData && at < Math.max(1, course.calls.length - 1); at++) {
    const same = await runAt(view, course, course.calls[at]!);
    if (!same) continue;
    found.push(same);
    at = Math.max(at, same.lastShared - 1);
  }
  const trips = found.map(({ trip }) => trip);
  return { value: trips, credits: answerFrom(view, feedsAt(view, found), trips).credits };
}

async function runAt(planned: View, course: Course, { stop, arrival, departure }: Call) {
  const moment = departure ?? arrival;
  if (!stop.position || !moment) return undefined;
  const { metres, ms } = leewayOf(course.mode);
  const stops = planned.places.near(stop.position, metres, MOST_STOPS).filter(({ feed }) => planned.liveFeeds[feed]);
  const span = { from: (moment.planned - ms) / SECOND, until: (moment.planned + ms) / SECOND };
  const events = plannedEvents(planned, { stops, arrivals: !departure, avoid: 0 }, span);
  if (events.length === 0) return undefined;

  const view = await withLive(planned, feedsAt(planned, stops));
  const added = stops.flatMap(({ feed, stop }) =>
    (view.live[feed]?.snapshot?.callsAt(stop) ?? []).flatMap(({ run: { extra, slot, day }, position }) =>
      extra ? { feed, slot, day, position } : [],
    ),
  );
  const standing = events.filter((event) => asItRuns(view, event) === event);
  // An added run goes first, as it may stand in for a planned one that is cancelled.
  const runs = [...added, ...standing].flatMap((event) => {
    const reader = readRun(view, event);
    const service = reader.service(event.position);
    if (!mayBeSameVehicle(course, service)) return [];
    const calls = Array.from({ length: reader.callCount }, (_, position) => reader.call(position));
    const end = departure && (service.plannedTowards ?? service.towards);
    return { ...service, calls, end, service, reader, event };
  });
  const same = sameVehicle(course, runs);
  if (!same) return undefined;
  const { service, calls, reader, event } = same;
  const shared = sharedCalls(course, same);
  const [first, last] = [shared[0]!, shared.at(-1)!];
  const trip: Trip = { ...service, calls, ...reader.alerts([first[1], last[1]]) };
  return { trip, feed: event.feed, stop: reader.stopAt(event.position), lastShared: last[0] };
}
