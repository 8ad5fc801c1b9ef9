import type { Lookup } from "../../formats/gtfs-realtime/lookup.ts";
import { type AlertEntity, decodeMessage } from "../../formats/gtfs-realtime/message.ts";
import { applyTripUpdate, type RevisedRun } from "../../formats/gtfs-realtime/trip-updates.ts";
import { type Instant, SECOND } from "../../model/time.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { Overlay } from "../../timetable/router/overlay.ts";

/** What one message says of one feed. Its runs are as they came: a run may be there twice, and extra ones have no slot. */
export interface Reading {
  /** When the publisher made it. */
  made?: Instant;
  tripUpdates: number;
  runs: RevisedRun[];
  /** Updates that fit no trip. */
  unknown: number;
  alerts: AlertEntity[];
  /** Of these runs alone, where a thread has made it beforehand. */
  overlay?: Overlay;
}

/** `fault` says why a message is of no use, as a clause. */
export type ReadOutcome = { reading: Reading; fault?: undefined } | { fault: string; reading?: undefined };

export function readMessage(bytes: Uint8Array, feed: Feed, lookup: Lookup, now: Instant): ReadOutcome {
  const runs: RevisedRun[] = [];
  let [tripUpdates, unknown] = [0, 0];
  const message = decodeMessage(bytes, (update) => {
    const revised = applyTripUpdate(feed, lookup, update, now / SECOND);
    tripUpdates++;
    if (revised) runs.push(...revised);
    else unknown++;
  });
  if (!message) return { fault: "it is not a whole GTFS-Realtime message" };
  if (message.isDifferential) return { fault: "it sends differences, not the full data set" };
  return { reading: { made: message.made, tripUpdates, runs, unknown, alerts: message.alerts } };
}
