import { arrivalOf, departureOf, type Journey, type Leg, ridesOf, shifted } from "../../../model/journey.ts";
import { distinctNotices, type Notice } from "../../../model/notice.ts";
import { DAY, type Instant, isoTime, MINUTE } from "../../../model/time.ts";
import { actual } from "../../../model/trip.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { obeys } from "../../../ports/filters.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { JourneyFilters, Plan, PlanQuery } from "../../../ports/source.ts";
import { answer, unreadableNotes } from "./answer.ts";
import { ask, type Ojp } from "./client.ts";
import { isOwn, requireCovered } from "./coverage.ts";
import { readJourneys } from "./read-journeys.ts";
import { SHORTEST_CHANGE_MINUTES, trips } from "./requests.ts";

const MOST_REQUESTS = 3;
/** For journeys on the wrong side of the time, which the service includes. */
const SPARE_JOURNEYS = 2;
const MOST_BARRIERS_NAMED = 3;

export async function plan(ojp: Ojp, query: PlanQuery, context: RequestContext): Promise<Answer<Plan>> {
  requireCovered(query.from);
  requireCovered(query.to);
  const sign = query.arriveBy ? -1 : 1;
  const edgeOf = query.arriveBy ? arrivalOf : departureOf;
  const roundedOutwards = (time: Instant) => sign * Math.floor((sign * time) / MINUTE) * MINUTE;
  /** How far from the asked time, and negative on the wrong side of it. */
  const distance = (journey: Journey) => sign * (actual(edgeOf(journey)) - query.time);

  const seen = new Map<string, Journey>();
  let found: Journey[] = [];
  let time = roundedOutwards(query.time);
  let unreadable = 0;
  let done = false;
  for (let asked = 0; asked < MOST_REQUESTS && !done; asked++) {
    const page = await ask(ojp, trips({ ...query, time, count: query.count + SPARE_JOURNEYS }), context, readJourneys);
    const known = seen.size;
    for (const journey of page.rows) seen.set(keyOf(journey), atExactTime(journey, query));
    unreadable = Math.max(unreadable, page.unreadable);
    // The service cannot tell kinds of train apart, and need not honour the other filters.
    found = [...seen.values()].filter((journey) => distance(journey) >= 0 && obeys(journey, query));
    // There is no cursor, so the next page starts at the furthest journey's minute, which may hold more.
    const furthest = Math.max(sign * time + MINUTE, ...page.rows.map((journey) => sign * edgeOf(journey).planned));
    time = roundedOutwards(sign * furthest);
    done = found.length >= query.count || seen.size === known || page.rows.every(isWalk);
    done ||= sign * (time - query.time) > DAY;
  }

  const closest = found.sort((a, b) => distance(a) - distance(b)).map((journey) => asAsked(journey, query));
  const journeys = closest.filter((journey) => distance(journey) <= DAY).slice(0, query.count);
  journeys.sort((a, b) => actual(departureOf(a)) - actual(departureOf(b)));
  const dropped = [...seen.values()].filter((journey) => !obeys(journey, query));
  const notes = [...unreadableNotes(unreadable), ...filterNotes(query, dropped)];
  if (!done) notes.push({ code: "searched_until", source: "OJP", time: isoTime(time, query.from.zone) });
  return answer(
    { journeys, next: journeys.length > 0 ? undefined : closest[0], stoppedAt: done ? undefined : time },
    notes,
  );
}

const keyOf = (journey: Journey): string =>
  ridesOf(journey)
    .map(({ ref, from, to }) => `${ref.key} ${from.departure.planned} ${to.arrival.planned}`)
    .join();

const isWalk = (journey: Journey): boolean => ridesOf(journey).length === 0;

const mapLegs = (journey: Journey, change: (leg: Leg, index: number) => Leg): Journey => ({
  legs: journey.legs.map(change) as Journey["legs"],
});

/** A walk can start at any time, so it is moved from the rounded time to the exact one. */
function atExactTime(journey: Journey, { time, arriveBy }: PlanQuery): Journey {
  if (!isWalk(journey)) return journey;
  const by = time - (arriveBy ? arrivalOf(journey) : departureOf(journey)).planned;
  return mapLegs(journey, (leg) => ({
    ...leg,
    from: { ...leg.from, departure: shifted(leg.from.departure, by) },
    to: { ...leg.to, arrival: shifted(leg.to.arrival, by) },
  }));
}

/** Ends that were routed by position get back the names that they were given. */
function asAsked(journey: Journey, query: PlanQuery): Journey {
  return mapLegs(journey, (leg, index) => {
    if (leg.kind === "ride") return withAccess(leg, query);
    const from = index === 0 && !isOwn(query.from) ? query.from : leg.from.stop;
    const to = index === journey.legs.length - 1 && !isOwn(query.to) ? query.to : leg.to.stop;
    return { ...leg, from: { ...leg.from, stop: from }, to: { ...leg.to, stop: to } };
  });
}

/** What was asked about is answered for every ride, if only with "unknown". */
function withAccess(leg: Leg, { wheelchair, bike }: JourneyFilters): Leg {
  if (leg.kind === "walk") return leg;
  return {
    ...leg,
    wheelchair: leg.wheelchair ?? (wheelchair ? "unknown" : undefined),
    bike: leg.bike ?? (bike ? "unknown" : undefined),
  };
}

function filterNotes({ minTransferMinutes = 0, wheelchair }: JourneyFilters, dropped: Journey[]): Notice[] {
  const notes: Notice[] = [];
  if (minTransferMinutes > SHORTEST_CHANGE_MINUTES)
    notes.push({ code: "filter_unmet", source: "OJP", filter: "extra_transfer_time" });
  if (dropped.length > 0) notes.push({ code: "filter_unmet", source: "OJP", filter: "any" });
  const barriers = wheelchair ? dropped.flatMap(ridesOf).flatMap((ride) => ride.barriers ?? []) : [];
  const named = distinctNotices(barriers.map((barrier) => ({ code: "barrier_at", ...barrier })));
  return [...notes, ...named.slice(0, MOST_BARRIERS_NAMED)];
}
