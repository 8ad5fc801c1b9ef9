import { quoted } from "../../lib/text.ts";
import type { TravelNeeds } from "../../model/change-time.ts";
import { judged } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import { arrivalOf, departureOf, type Journey, ridesOf } from "../../model/journey.ts";
import { isCancelled } from "../../model/status.ts";
import { HOUR, type Instant } from "../../model/time.ts";
import { actual } from "../../model/trip.ts";
import type { Planner } from "../../ports/booking/planner.ts";
import type { Bound } from "../../ports/booking/seller.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { OffersQuestion } from "./question.ts";

/** One direction, with what the traveller needs of its changes, and the id of its journey if they have chosen one. */
export type Way = Answer<{ bound: Bound; needs: TravelNeeds; id?: string }>;

/** What is to be priced: out, and perhaps back. */
export async function waysOf(
  question: OffersQuestion,
  saved: TravelNeeds,
  planner: Planner,
  context: UserContext,
  now: Instant,
): Promise<[Way] | [Way, Way]> {
  const { journeyId, from, to, time, returnJourneyId, returnTime, wholeDay } = question;
  if (journeyId && (from || to || time)) {
    throw invalid("Both `journey_id` and `from`, `to` or `time` were given. Give the id alone, or the places.");
  }
  if (journeyId && wholeDay) throw invalid("`whole_day` needs `from` and `to`, and not a `journey_id`.");
  if (returnJourneyId && returnTime) {
    throw invalid("Both `return_journey_id` and `return_time` were given. Give one of them.");
  }

  async function recalled(id: string, argument: string): Promise<Way> {
    const way = await planner.recall(id, argument, context);
    return { ...way, value: { ...way.value, needs: { ...way.value.needs, ...saved } } };
  }
  const out = journeyId
    ? await recalled(journeyId, "journey_id")
    : notBefore(now, await planner.bound({ from, to, time }, context), saved);
  const { bound, needs } = out.value;
  refuseUnsaleable([out], now);

  if (returnJourneyId) {
    const back = await recalled(returnJourneyId, "return_journey_id");
    refuseUnsaleable([out, back], now);
    return [out, back];
  }
  if (!returnTime) return [out];
  const back = planner.wayBack(bound, returnTime);
  if (back.value.time < bound.time) throw invalid("`return_time` is before the outward journey. Give a later one.");
  const earliest = bound.journey ? actual(arrivalOf(bound.journey)) : bound.time;
  return [out, { ...back, value: { needs, bound: { ...back.value, time: Math.max(back.value.time, earliest) } } }];
}

/** Whoever asks for 8:30 at 8:40 wants the trains that follow, but not so whoever asks for yesterday. */
function notBefore(now: Instant, answer: Answer<Bound>, needs: TravelNeeds): Way {
  const { value } = answer;
  if (value.time < now - HOUR)
    throw invalid("`time` is in the past, and tickets are only for journeys to come. Give a later one.");
  return { ...answer, value: { needs, bound: { ...value, time: Math.max(value.time, now) } } };
}

function refuseUnsaleable(ways: Way[], now: Instant): void {
  const chosen = ways.flatMap(({ value: { bound, needs } }) =>
    bound.journey ? { journey: bound.journey, needs } : [],
  );
  const obstacle = obstacleTo(
    chosen.map(({ journey }) => journey),
    now,
    chosen.map(({ needs }) => needs),
  );
  if (obstacle) throw invalid(`${obstacle} Call plan_journey for another.`);
}

const invalid = (message: string) => new PerronError("INVALID_INPUT", message);

/** Why no ticket should be sold for these journeys, out and back. Undefined if nothing speaks against it. */
export function obstacleTo(
  journeys: readonly Journey[],
  now: Instant,
  needs?: readonly TravelNeeds[],
): string | undefined {
  for (const [index, journey] of journeys.entries()) {
    const name = index === 0 ? "The journey" : "The return journey";
    const rides = ridesOf(journey);
    const before = journeys[index - 1];
    if (!rides[0]) return `${name} is all on foot and needs no ticket.`;
    if (actual(rides[0].from.departure) < now) return `${name} has already left.`;
    if (isCancelled(journey)) return `${name} is cancelled.`;
    const missed = judged(journey, needs?.[index]).connections.find(({ status }) => status === "missed");
    if (missed) return `${name} cannot be made: its change at ${quoted(missed.stop.name)} is missed on expected times.`;
    if (before && actual(departureOf(journey)) < actual(arrivalOf(before))) {
      return `${name} leaves before the outward one arrives.`;
    }
  }
  return undefined;
}
