import { escapeId, quoted } from "../../../lib/text.ts";
import { isPossible, type OfferedJourney } from "../../../model/connection.ts";
import { PerronError } from "../../../model/errors.ts";
import { actual } from "../../../model/trip.ts";
import { WordedError } from "../../../model/worded-error.ts";
import type { UserContext } from "../../../ports/context.ts";
import type { Travel } from "../../../travel/travel.ts";
import type { FollowedRun } from "../../../travel/trip/followed.ts";
import type { TripQuestion, TripReply } from "../../../travel/trip/trip.ts";

/* VVO's own id, such as `voe:11003::R:j24`, is shared by all the runs of a line in one direction. */

export const isLineId = (id: string): boolean => /^\w+:[^:]+:[^:]*:[HR]:\w+$/.test(id);

/** Two digits stand for the operator of a tram or bus, and three for its line. */
const lineIn = (id: string): string | undefined => /^voe:[12]\d(?=\d{3}:)0*(\d+)/.exec(id)?.[1];

/** Without its blank, which seldom survives being copied, and the timetable's year. */
const wayIn = (id: string): string => id.replace(/ |:\w+$/g, "");

/** Only VVO itself knows which direction the id's letter stands for. */
const isRunOf = (id: string, { line, lineId }: Pick<FollowedRun, "line" | "lineId">): boolean =>
  lineId ? wayIn(lineId) === wayIn(id) : line === lineIn(id);

/** Of each line, the ride that these routes offer first. */
export function runsOfRoutes(journeys: readonly OfferedJourney[]): FollowedRun[] {
  return journeys
    .filter(isPossible)
    .flatMap(({ legs }) => legs.filter((leg) => leg.kind === "ride"))
    .filter((ride, at, all) => all.findIndex(({ line, lineId }) => line === ride.line && lineId === ride.lineId) === at)
    .map(({ line, lineId, tripId, to }) => ({ line, lineId, tripId, ends: actual(to.arrival) }));
}

interface Asked {
  id: string;
  stop?: string;
  time?: string;
}

export type RemarkedTrip = TripReply & { remarks: string[] };

/** The run at the stop given. With none, the one of the last route or answer, or else the next at a saved place. */
export async function runOfLineId(asked: Asked, travel: Travel, context: UserContext): Promise<RemarkedTrip> {
  const { id, stop, time } = asked;
  if (stop)
    return remarked(await runAt(id, { stop, time }, travel, context), "its first run at `stop_id` from `time` on");

  const runs = await travel.followed.runs(context);
  const known = time === undefined && runs.find((run) => isRunOf(id, run));
  if (known) {
    const reply = await travel.trip({ tripId: known.tripId }, context);
    return remarked(reply, "its run in the last route or answer. For another, give `stop_id` and `time`");
  }

  const { here, origin, destination } = (await travel.savedContext(context)).saved;
  const place = here ?? origin;
  if (!place) throw unsettled(id);
  const question = { stop: escapeId(place.id), time, towards: destination && escapeId(destination.id) };
  const reply = await runAt(id, question, travel, context);
  const { line, lineId, tripId, calls } = reply.trip;
  const arrival = calls.at(-1)?.arrival;
  // Asking again is asking for news of this vehicle, not for the one behind it.
  await travel.followed.follow(
    [{ line, lineId, tripId, ends: arrival ? actual(arrival) : reply.now }, ...runs],
    context,
  );
  const which = `its next run at the saved ${here ? "location" : "origin"}, ${quoted(place.name)}`;
  return remarked({ ...reply, askedStop: undefined }, which);
}

/** By the id, or where the source does not know that, by the line's name and where the user is going. */
async function runAt(id: string, { towards, ...at }: TripQuestion, travel: Travel, context: UserContext) {
  const line = lineIn(id);
  const byName = line ? [...(towards ? [{ line, towards }] : []), { line }] : [];
  let none: PerronError | undefined;
  for (const way of [{ line: id }, ...byName]) {
    try {
      const reply = await travel.trip({ ...at, ...way }, context);
      if (way.line === id || isRunOf(id, reply.trip)) return reply;
    } catch (error) {
      if (!(error instanceof PerronError) || error.code !== "NOT_FOUND") throw error;
      none ??= error;
    }
  }
  throw none;
}

const remarked = (reply: TripReply, which: string): RemarkedTrip => ({
  ...reply,
  remarks: [
    `That id names a line and a direction. This is ${which}.`,
    ...(reply.trip.lineId ? [] : ["This source cannot tell which direction the id means, so check `Direction`."]),
  ],
});

const unsettled = (id: string) =>
  new WordedError(
    "INVALID_INPUT",
    `${quoted(id)} names a line and a direction, not one vehicle, and no route or saved location says which. ` +
      "Add `stop_id` and `time`, or take a `trip_id` from get_route_details or monitor_departures.",
  );
