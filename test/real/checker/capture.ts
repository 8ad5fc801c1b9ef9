import { readFileSync } from "node:fs";
import bindings from "gtfs-realtime-bindings";
import { runsAround } from "./schedule.ts";

const { FeedMessage } = bindings.transit_realtime;

/** A GTFS-Realtime file as plain data, in which an absent field is undefined. */
export const readCapture = (path: string) =>
  FeedMessage.toObject(FeedMessage.decode(readFileSync(path)), { longs: Number, enums: String, arrays: true });

/** A capture's trip updates, sorted by what the feed's own rows make of them. */
export function matchCapture(schedule, capture) {
  const trips = new Map([...schedule.callsAt.values()].flat().map(({ trip }) => [trip.trip_id, trip]));
  const sorted = { running: [], cancelled: [], added: [], unknown: [] };
  for (const { tripUpdate } of capture.entity) {
    const { tripId, scheduleRelationship } = tripUpdate.trip;
    const trip = trips.get(tripId);
    if (scheduleRelationship === "ADDED") sorted.added.push(tripUpdate);
    else if (!trip) sorted.unknown.push(tripUpdate);
    else {
      const start = nearestRun(schedule, trip, capture.header.timestamp);
      const run = { trip, start, predictions: predictionsOf(trip, start, tripUpdate.stopTimeUpdate) };
      sorted[scheduleRelationship === "CANCELED" ? "cancelled" : "running"].push(run);
    }
  }
  return sorted;
}

function nearestRun(schedule, trip, now: number): number {
  const distance = (start: number) => Math.abs(start + trip.calls[0].departure - now);
  return runsAround(schedule, trip, now).sort((a, b) => distance(a) - distance(b))[0];
}

/** Each arrival and departure that the capture itself gives a time. `stop_id` names the call, and `time` beats `delay`. */
function predictionsOf(trip, start: number, updates) {
  return updates.flatMap((update) => {
    const calls = trip.calls.filter(({ stop }) => stop === update.stopId);
    const given = (update.departure ?? update.arrival).time;
    // A train that reverses calls twice at a stop.
    const [call] = calls.sort((a, b) => Math.abs(start + a.departure - given) - Math.abs(start + b.departure - given));
    const events = [...(call?.alights ? ["arrival"] : []), ...(call?.boards ? ["departure"] : [])];
    return events
      .filter((event) => update[event])
      .map((event) => ({ call, event, planned: start + call[event], expected: update[event].time }));
  });
}
