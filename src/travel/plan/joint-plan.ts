import { isPossible, type JudgedJourney, SPARE_MINUTES } from "../../model/connection.ts";
import { attempt } from "../../model/errors.ts";
import { type Journey, type Ride, ridesOf } from "../../model/journey.ts";
import { courseOfRide, coursesOfRows, leewayOf, sameVehicle } from "../../model/same-vehicle.ts";
import { isCancelledAt } from "../../model/status.ts";
import { delayMinutes } from "../../model/trip.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Plan, PlanQuery, Source } from "../../ports/source.ts";
import { handOverStop } from "../sources/hand-over.ts";
import { jointProvenance, type Panel } from "../sources/panel.ts";
import { axisOf, sortedBy, unbeaten } from "./journey-order.ts";

const ROWS_TO_FIND_A_RIDE = 30;

/** One search of a panel. A journey that both have is the service's, which has the feeds' live data too. */
export async function jointPlan(
  [lead, feeds]: Panel,
  query: Pick<PlanQuery, "arriveBy" | "count">,
  context: RequestContext,
  search: (source: Source) => Promise<Answer<Plan<JudgedJourney>>>,
): Promise<Answer<Plan<JudgedJourney>>> {
  if (!feeds) return search(lead);
  const [theirs, ours] = await Promise.all([search(lead), search(feeds)]);
  const { journeys: found, stoppedAt } = theirs.value;
  const { sign, start, end } = axisOf(query);
  // Beyond this the service has more to come, which must not be skipped.
  const last = sortedBy(found, start)[query.count - 1];
  const horizon = last ? start(last) : found.length > 0 && stoppedAt !== undefined ? sign * stoppedAt : Infinity;
  const soonest = Math.min(...found.filter(isPossible).map(end));
  const further = ours.value.journeys.filter(
    (one) => (start(one) <= horizon || end(one) < soonest) && !found.some((other) => takesSameVehicles(one, other)),
  );
  const good = unbeaten([...found, ...further]).filter((one) => further.includes(one));
  const upset = await Promise.all(good.map((one) => isUpset(one, lead, context)));
  const journeys = [...found, ...further.filter((one) => !upset[good.indexOf(one)])];
  const [next] =
    journeys.length > 0
      ? []
      : sortedBy(
          [theirs, ours].flatMap(({ value }) => value.next ?? []),
          start,
        );
  return { value: { journeys, next, stoppedAt }, ...jointProvenance(theirs, ours) };
}

function takesSameVehicles(journey: Journey, other: Journey): boolean {
  const [ours, theirs] = [ridesOf(journey).map(courseOfRide), ridesOf(other).map(courseOfRide)];
  return ours.every((course) => sameVehicle(course, theirs)) && theirs.every((course) => sameVehicle(course, ours));
}

/** A service also leaves out a journey because it knows better: its board then has a ride as cancelled or late. */
async function isUpset(journey: Journey, service: Source, context: RequestContext): Promise<boolean> {
  async function isRideUpset(ride: Ride): Promise<boolean> {
    const { stop, departure } = ride.from;
    if (departure.expected !== undefined || (await service.coverage(stop, departure.planned)) !== "live") return false;
    const time = departure.planned - leewayOf(ride.mode).ms;
    const query = { stop: await handOverStop(stop, service, context), time, count: ROWS_TO_FIND_A_RIDE };
    const { entries } = (await service.board({ ...query, arrivals: false }, context)).value;
    const course = { ...courseOfRide(ride), calls: [ride.from], end: ride.towards };
    const row = sameVehicle(course, coursesOfRows(entries, false))?.entry;
    return row !== undefined && (isCancelledAt(row, row.call) || (delayMinutes(row.moment) ?? 0) >= SPARE_MINUTES);
  }
  const rides = ridesOf(journey).map((ride) => attempt(isRideUpset(ride), [], context.signal));
  return (await Promise.all(rides)).includes(true);
}
