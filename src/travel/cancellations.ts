import { type Journey, type Ride, ridesOf } from "../model/journey.ts";
import { trainNumber } from "../model/line.ts";
import { isTrain } from "../model/mode.ts";
import type { Place } from "../model/place.ts";
import { cannotAlight, cannotBoard, isCancelled } from "../model/status.ts";
import { type Instant, MINUTE } from "../model/time.ts";
import type { BoardEntry } from "../model/trip.ts";
import type { RequestContext } from "../ports/context.ts";
import type { Source } from "../ports/source.ts";
import { refresh } from "./check/refresh.ts";
import { type CheckState, sourceOf } from "./check/state.ts";
import { journeyOf, track } from "./check/tracked-journey.ts";
import { isCancelledIn } from "./live/feeds-live.ts";
import { handOver } from "./sources/hand-over.ts";
import { isLocal, takeTurn } from "./sources/turn.ts";

/* Whether a journey that is for sale is known to be cancelled. What cannot be found out does not stop a sale. */

/** More than leave a large station in one minute, with those that are late. */
const BOARD_ROWS = 30;
const NAMESAKES = 5;

export async function isKnownCancelled(journey: Journey, state: CheckState): Promise<boolean> {
  const rides = ridesOf(journey);
  const feeds = state.ports.sources.find(isLocal);
  if (rides.length > 0 && rides.every((ride) => sourceOf(ride, state))) {
    const isOfService = rides.some(({ ref }) => ref.source !== feeds?.name);
    if (feeds && isOfService && (await isCancelledIn(feeds, journey, state.context))) return true;
    return isCancelled(journeyOf(await refresh(track(journey), state)));
  }
  // A seller's own trains are many, so no live service is asked about them.
  if (!feeds) return false;
  for (const [at, ride] of rides.entries()) {
    const isOff = await takeTurn(feeds, state.context, "all", (turn) => isOffIn(feeds, ride, rides[at + 1], turn));
    if (isOff === true) return true;
  }
  return false;
}

const minuteOf = (time: Instant | undefined) => Math.floor((time ?? Number.NaN) / MINUTE);

/** Most sellers give a station no position. Its name will do, as a wrong station has no such train at that minute. */
async function stationIn(feeds: Source, theirs: Place, context: RequestContext): Promise<Place | undefined> {
  const stop = await handOver(theirs, feeds, context);
  if (await feeds.owns(stop)) return stop;
  const query = { text: theirs.name, near: theirs.position, kind: "stop", limit: NAMESAKES } as const;
  const { value } = await feeds.findPlaces(query, context);
  return (value.find(({ rail }) => rail) ?? value[0])?.place;
}

/** A seller's ride is known again by its minutes and its number. If several runs fit, all must be cancelled. */
async function isOffIn(feeds: Source, ride: Ride, next: Ride | undefined, context: RequestContext): Promise<boolean> {
  const leaves = minuteOf(ride.from.departure.planned);
  const stop = await stationIn(feeds, ride.from.stop, context);
  if (!stop || (await feeds.coverage(stop, leaves * MINUTE)) !== "live") return false;
  const board = await feeds.board({ stop, time: leaves * MINUTE, arrivals: false, count: BOARD_ROWS }, context);
  const number = trainNumber(ride);

  async function verdictOn(entry: BoardEntry): Promise<boolean[]> {
    const theirs = trainNumber(entry);
    const isNumbered = number !== undefined && theirs !== undefined;
    if (isNumbered ? number !== theirs : isTrain(entry.mode) !== isTrain(ride.mode)) return [];
    const { value: trip } = await feeds.trip(entry.ref, context, { formation: {}, whole: true });
    const end = trip?.calls.find(({ arrival }) => minuteOf(arrival?.planned) === minuteOf(ride.to.arrival.planned));
    // The feed may end at the border.
    if (!end && !isNumbered) return [];
    const running = {
      ...ride,
      cancelled: entry.cancelled,
      from: { ...ride.from, cancelled: entry.call.cancelled },
      to: { ...ride.to, cancelled: end?.cancelled },
    };
    return [cannotBoard(running) || cannotAlight(running, next)];
  }
  const alike = board.value.entries.filter(({ moment }) => minuteOf(moment.planned) === leaves);
  const verdicts = (await Promise.all(alike.map(verdictOn))).flat();
  return verdicts.length > 0 && !verdicts.includes(false);
}
