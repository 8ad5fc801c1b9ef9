import { notVouchedFor, runningForwards } from "../../../model/service-times.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import { actual, type Call, type Moment, type Trip, type TripRef } from "../../../model/trip.ts";
import type { Answer } from "../../../ports/reply.ts";
import { type Api, answer, unreadableNote } from "./api.ts";
import { departuresAt } from "./departures.ts";
import { type Itinerary, type ItineraryStop, itineraryOf } from "./itinerary.ts";
import { addAlerts } from "./route-changes.ts";
import { type Run, runOf, serviceOf } from "./run.ts";
import { ownId } from "./stops.ts";

const USUALLY_EARLIEST = 2 * MINUTE;
const EARLIEST = 15 * MINUTE;

export async function trip(api: Api, ref: TripRef): Promise<Answer<Trip | undefined>> {
  const run = runOf({ ref });
  const itinerary = (await itineraryOf(api, run, run.time - USUALLY_EARLIEST)) ?? (await byWayOfBoard(api, run));
  if (!itinerary) return answer(undefined);
  const calls = runningForwards(callsOf(itinerary.rows, run).map((call) => notVouchedFor(call, api.liveUntil)));
  const found: Trip = { ...serviceOf(run), calls, cancelled: calls.every((call) => call.cancelled) || undefined };
  return answer(found, unreadableNote(itinerary.unreadable), await addAlerts(api, [found]));
}

/** For a run that is far off its time, or whose id from a journey is missing or of no use: the board has both. */
async function byWayOfBoard(api: Api, run: Run): Promise<Itinerary | undefined> {
  const { stopId, arrives = false } = run;
  const board = await departuresAt(api, { stopId, time: run.time - EARLIEST, arrivals: arrives, limit: 100 });
  const bare = (text = "") => text.replaceAll(" ", "");
  const row = board?.rows.find(
    ({ run: other }) =>
      other.time === run.time &&
      (other.tripId === run.tripId || (bare(other.line) === bare(run.line) && other.towards === run.towards)),
  );
  return row && itineraryOf(api, row.run, actual(row.moment));
}

function callsOf(stops: ItineraryStop[], run: Run): Call[] {
  const known = run.arrives ? run : run.exit;
  const arrivalAt = stops.findIndex(
    ({ call, moment }) => known && ownId(call.stop.id) === known.stopId && moment.planned >= known.time,
  );
  return stops.map(({ call, moment }, index) => {
    const before = stops[index - 1]?.moment;
    const isLast = index === stops.length - 1;
    const arrival = before && known && index === arrivalAt && !isLast ? arrivalOf(known.time, moment, before) : moment;
    return { ...call, arrival: before && arrival, departure: isLast ? undefined : moment };
  });
}

/** A vehicle that waits at a stop can arrive late and leave on time, so the delay that it brings along counts too. */
function arrivalOf(planned: Instant, departure: Moment, before: Moment): Moment {
  if (departure.expected === undefined) return { planned };
  const delay = Math.max(departure.expected - departure.planned, actual(before) - before.planned);
  return { planned, expected: Math.min(planned + delay, departure.expected) };
}
