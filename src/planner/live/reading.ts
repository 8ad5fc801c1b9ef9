import { parseDate } from "../../formats/gtfs/values.ts";
import type { Lookup } from "../../formats/gtfs-realtime/lookup.ts";
import { type AlertEntity, decodeMessage, type TripUpdate } from "../../formats/gtfs-realtime/message.ts";
import { applyTripUpdate, type RevisedRun, timeIn } from "../../formats/gtfs-realtime/trip-updates.ts";
import { type Instant, localDay, SECOND } from "../../model/time.ts";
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

/** One edition of a feed. */
export interface Searchable {
  feed: Feed;
  lookup(): Lookup;
}

/** `readings` are by edition. `fault` says why a message is of no use, as a clause. */
export type ReadOutcome = { readings: Reading[]; fault?: undefined } | { fault: string; readings?: undefined };

/** The edition in force comes first. Each trip update goes to one of them. */
export function readMessage(bytes: Uint8Array, editions: Searchable[], now: Instant): ReadOutcome {
  const parts = editions.map(() => ({ tripUpdates: 0, runs: [] as RevisedRun[], unknown: 0 }));
  const message = decodeMessage(bytes, (update) => {
    const owner = editions.length > 1 ? ownerOf(update, editions, now / SECOND) : editions[0]!;
    const part = parts[editions.indexOf(owner)]!;
    const revised = applyTripUpdate(owner.feed, owner.lookup(), update, now / SECOND);
    part.tripUpdates++;
    if (revised) part.runs.push(...revised);
    else part.unknown++;
  });
  if (!message) return { fault: "it is not a whole GTFS-Realtime message" };
  if (message.isDifferential) return { fault: "it sends differences, not the full data set" };
  return { readings: parts.map((part) => ({ ...part, made: message.made, alerts: message.alerts })) };
}

/** The edition with the nearest run that fits, or for an extra run the edition of its day. */
function ownerOf(update: TripUpdate, editions: Searchable[], now: number): Searchable {
  const around = timeIn(update) ?? now;
  const stated = parseDate(update.tripProperties?.startDate ?? update.trip.startDate ?? "");
  const day = stated ?? localDay(around * SECOND, editions[0]!.feed.timetable.zone);
  const ofDay = editions.find(({ feed: { about } }) => about.firstDay <= day && day <= about.lastDay) ?? editions[0]!;
  if (stated !== undefined) return ofDay;
  const [nearest] = editions
    .flatMap((edition) => {
      const run = edition.lookup().run(update.trip, around);
      return run ? { edition, away: run.away } : [];
    })
    .sort((a, b) => a.away - b.away);
  return nearest?.edition ?? ofDay;
}
