import { PerronError } from "../core/errors.ts";
import {
  type Journey,
  type Leg,
  type OfferedJourney,
  type Ride,
  ridesOf,
  type TightChange,
  transfersOf,
} from "../core/journey.ts";
import { type Place, stationOf } from "../core/place.ts";
import { deadlineIn, type Source, type Via } from "../core/source.ts";
import { type Instant, MINUTE, SECOND } from "../core/time.ts";
import { actual } from "../core/trip.ts";
import { changesOf } from "./check/changes.ts";
import { courseOf, endOf, isSameRun, type Stage } from "./check/course.ts";
import { nth } from "./check/nth.ts";
import { callsAt } from "./check/stations.ts";
import { arrives, isPossible, leaves, sortedBy } from "./journey-order.ts";
import { planWithPasses } from "./passes.ts";
import type { PlanRequest } from "./plan-request.ts";
import type { Ports } from "./ports.ts";
import type { Caller } from "./questions.ts";
import { isLocal, takeTurn } from "./turn.ts";

/** For all the ways on of one answer, which is worth having without them. */
const SEARCH_TIME = 1.5 * SECOND;
const MOST_LIVE_SEARCHES = 2;

/** Where a traveller stands who has missed a tight change. */
interface Miss {
  ride: Ride;
  neededMinutes: number;
  /** When they can next board. */
  time: Instant;
  /** What is left of the changes that they allow. */
  maxTransfers: number;
  /** Another way on might leave out the via. */
  isBeforeVia: boolean;
}

/** Marks each change that a check of the journey would call tight, with the next way on where one is found in time. */
export async function withTightChanges(
  journeys: OfferedJourney[],
  request: PlanRequest,
  source: Source,
  ports: Ports,
  caller: Caller,
): Promise<OfferedJourney[]> {
  const possible = journeys.filter(isPossible);
  const misses: Miss[] = [];
  for (const journey of possible) misses.push(...(await missesOf(journey, request, ports, caller)));
  const search = searchOnward(request, source, caller);
  async function findWayOn(miss: Miss) {
    const atHand = wayOn(miss, possible.flatMap(restsFrom(miss.ride.from.stop)));
    return atHand && !isLocal(source) ? atHand : (wayOn(miss, await search(miss)) ?? atHand);
  }

  const marks = new Map<Leg, TightChange>();
  for (const miss of misses) {
    const ifMissed = miss.isBeforeVia ? undefined : await findWayOn(miss);
    marks.set(miss.ride, { neededMinutes: miss.neededMinutes, ...(ifMissed && { ifMissed }) });
  }
  return journeys.map((journey) => {
    const legs = journey.legs.map((leg) => (marks.has(leg) ? { ...leg, tight: marks.get(leg) } : leg));
    return { ...journey, legs: legs as OfferedJourney["legs"] };
  });
}

async function missesOf(
  journey: Journey,
  { filters, via }: PlanRequest,
  ports: Ports,
  caller: Caller,
): Promise<Miss[]> {
  const { stages } = courseOf(journey);
  const changes = await changesOf(stages, filters, { ports, caller, answers: [], notes: [] });
  return changes.flatMap(({ status, after, neededMinutes }, index) => {
    // What a check calls missed, in a journey that is still possible, can be made at a run.
    if (status !== "tight" && status !== "missed") return [];
    const { ride } = nth(stages, after + 1);
    const time = Math.max(actual(ride.from.departure) + MINUTE, endOf(nth(stages, after)) + neededMinutes * MINUTE);
    const maxTransfers = Math.max(0, filters.maxTransfers - index - 1);
    const isBeforeVia = via !== undefined && !hasBeenTo(via, stages.slice(0, after + 1));
    return [{ ride, neededMinutes, time, maxTransfers, isBeforeVia }];
  });
}

function hasBeenTo({ place, stayMinutes }: Via, ridden: Stage[]): boolean {
  const visits = ridden.flatMap(({ calls, ride }) => (stayMinutes > 0 ? [ride.to] : calls));
  return callsAt(visits, place).length > 0;
}

/** Finds nothing once the time or the searches are used up, or the source has failed. */
function searchOnward({ to, filters }: PlanRequest, source: Source, caller: Caller) {
  const asked = new Map<string, Journey[]>();
  const started = performance.now();
  const until = started + Math.min(SEARCH_TIME, ((caller.deadline?.at ?? Infinity) - started) / 2);
  // Keeping to passes can take a live service several requests for one search.
  let searchesLeft = isLocal(source) ? Infinity : filters.passes?.length ? 0 : MOST_LIVE_SEARCHES;

  return async ({ ride, time, maxTransfers }: Miss): Promise<Journey[]> => {
    const key = JSON.stringify([ride.from.stop.id, time, maxTransfers]);
    const timeLeft = until - performance.now();
    if (asked.has(key) || searchesLeft <= 0 || timeLeft <= 0) return asked.get(key) ?? [];
    const query = { ...filters, from: ride.from.stop, to, time, arriveBy: false, maxTransfers, count: 1 };
    const asking = { ...caller, deadline: deadlineIn(2 * timeLeft) };
    const answer = await takeTurn(source, asking, "half", (turn) => planWithPasses(source, query, turn)).catch(
      (error) => {
        if (error instanceof PerronError && !caller.signal.aborted) return error;
        throw error;
      },
    );
    const failed = answer instanceof PerronError;
    searchesLeft = failed ? 0 : searchesLeft - 1;
    const journeys = failed ? [] : answer.value.journeys;
    asked.set(key, journeys);
    return journeys;
  };
}

/** What remains of a journey from each time that it boards at this station. */
const restsFrom =
  (stop: Place) =>
  ({ legs }: Journey): Journey[] =>
    legs.flatMap((leg, index) =>
      leg.kind === "ride" && !leg.stayAboard && stationOf(leg.from.stop) === stationOf(stop)
        ? [{ legs: [leg, ...legs.slice(index + 1)] as Journey["legs"] }]
        : [],
    );

/** The one that arrives first. Running after the missed vehicle is no advice. */
function wayOn({ ride: missed, time, maxTransfers }: Miss, journeys: Journey[]): TightChange["ifMissed"] {
  const open = journeys.filter(
    (journey) =>
      leaves(journey) >= time &&
      transfersOf(journey) <= maxTransfers &&
      isPossible(journey) &&
      ridesOf(journey)
        .slice(0, 1)
        .some((ride) => !isSameRun(ride, missed)),
  );
  const [best] = sortedBy(open, arrives, transfersOf);
  const ride = best && ridesOf(best)[0];
  return ride && { line: ride.line, departure: actual(ride.from.departure), arrival: arrives(best) };
}
