import { type Journey, ridesOf } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import { callsAt } from "../../model/stations.ts";
import { MINUTE } from "../../model/time.ts";
import { actual } from "../../model/trip.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Plan, PlanQuery, Source, Via } from "../../ports/source.ts";
import { handOver } from "../sources/hand-over.ts";
import { isLocal } from "../sources/turn.ts";
import { planHalves } from "./via-halves.ts";

/** The same source, with a `plan` that honours any via. */
export const withVia = (source: Source): Source => ({
  ...source,
  plan: (query, context) => (query.via ? planVia(source, query, query.via, context) : source.plan(query, context)),
});

async function planVia(source: Source, query: PlanQuery, via: Via, context: RequestContext): Promise<Answer<Plan>> {
  if (source.plansVia?.(via)) {
    const answer = await source.plan(query, context);
    if (isLocal(source)) return answer;
    // A service offers the direct walk whatever the via, and one that ignores the via does not say so.
    const journeys = answer.value.journeys.filter((journey) => ridesOf(journey).length > 0);
    const { next } = answer.value;
    const found = next ? [...journeys, next] : journeys;
    if (found.length > 0 && found.every((journey) => goesVia(journey, via))) {
      return { ...answer, value: { journeys, next } };
    }
  }
  return planHalves(source, query, via, context);
}

function goesVia(journey: Journey, { place, stayMinutes }: Via): boolean {
  const rides = ridesOf(journey);
  const calls = rides.flatMap(({ from, stops, to }) => [from, ...stops, to]);
  const there = callsAt(calls, place);
  if (stayMinutes === 0) return there.some(({ cancelled }) => !cancelled);
  return rides.some((before, index) => {
    const after = rides[index + 1];
    if (!after || after.stayAboard || !(there.includes(before.to) || there.includes(after.from))) return false;
    return actual(after.from.departure) - actual(before.to.arrival) >= stayMinutes * MINUTE;
  });
}

/** The via as this source knows it. Where that is one of the ends, it counts by its position instead. */
export async function handOverVia(via: Via, ends: Place[], source: Source, context: RequestContext): Promise<Via> {
  const place = await handOver(via.place, source, context);
  return ends.some(({ id }) => id === place.id) ? via : { ...via, place };
}
