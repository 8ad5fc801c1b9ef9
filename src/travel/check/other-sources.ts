import { nth } from "../../lib/nth.ts";
import type { JudgedJourney } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import type { Leg, Ride } from "../../model/journey.ts";
import { courseOfRide, sameVehicle, sharedCalls } from "../../model/same-vehicle.ts";
import type { Arriving, Departing } from "../../model/trip.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Plan, Source } from "../../ports/source.ts";
import { jointPlan } from "../plan/joint-plan.ts";
import { type Scope, sourcesFor } from "../sources/ask-sources.ts";
import { improveOn, partialFeeds } from "../sources/panel.ts";
import { isLocal, takeTurn } from "../sources/turn.ts";
import { askAbout, type CheckState } from "./state.ts";
import type { TrackedJourney } from "./tracked-journey.ts";

type Found = Answer<Plan<JudgedJourney>>;

/** Searches on from a ride at its own source. Where the feeds hold only some traffic, at a service and the feeds. */
export async function searchFrom(
  ride: Ride,
  { count, ...scope }: Scope & { count: number },
  tracked: TrackedJourney,
  state: CheckState,
  search: (source: Source, context: RequestContext) => Promise<Found>,
): Promise<Found | PerronError> {
  const { ports, context } = state;
  const sources = ports.sources.some(isLocal) ? await sourcesFor({ ...scope, stayWith: ride.ref.source }, ports) : [];
  const feeds = await partialFeeds(sources, scope, ports);
  const own = feeds && (await takeTurn(feeds, context, "half", (turn) => search(feeds, turn)));
  if (!feeds || !own || own instanceof PerronError) return askAbout(ride, state, search);

  const services = sources.filter((source) => source !== feeds);
  const answer = await improveOn({ ...own, source: feeds }, services, context, (service, turn) =>
    jointPlan([service, feeds], { arriveBy: false, count }, turn, async (source) =>
      source === feeds ? own : search(source, turn),
    ),
  );
  // That the feeds have no way says nothing of a service that was down.
  if (answer.failure && answer.value.journeys.length === 0) return answer.failure;
  const journeys = answer.value.journeys.flatMap((journey) => {
    const legs = journey.legs.map((leg) => asTracked(leg, tracked));
    return legs.includes(undefined) ? [] : { ...journey, legs: legs as JudgedJourney["legs"] };
  });
  return { ...answer, value: { ...answer.value, journeys } };
}

/**
 * Another source's ride in a vehicle of the journey becomes that very run, or it would pass for another way. Undefined
 * if it goes beyond that run, and would so escape a delay that the traveller has reported.
 */
function asTracked(leg: Leg, { legs }: TrackedJourney): Leg | undefined {
  if (leg.kind === "walk") return leg;
  const course = courseOfRide(leg);
  const runs = legs.filter(({ ride }) => ride.ref.source !== leg.ref.source);
  const same = sameVehicle(
    course,
    runs.map((run) => ({ ...courseOfRide(run.ride), ...run })),
  );
  if (!same) return leg;
  const shared = new Map(sharedCalls(course, same));
  const [board, alight] = [shared.get(0), shared.get(course.calls.length - 1)];
  if (board === undefined || alight === undefined) return same.reported === undefined ? leg : undefined;
  const { ref, line, number, cancelled } = same.ride;
  const [from, to] = [nth(same.calls, board) as Departing, nth(same.calls, alight) as Arriving];
  const stops = same.calls.slice(board + 1, alight);
  return from.departure && to.arrival ? { ...leg, ref, line, number, cancelled, from, to, stops } : leg;
}
