import { quoted } from "../../lib/text.ts";
import { isPossible, judged } from "../../model/connection.ts";
import { isNotCovered } from "../../model/errors.ts";
import { type Journey, ridesOf, transfersOf } from "../../model/journey.ts";
import { DAY, type Instant, MINUTE } from "../../model/time.ts";
import type { RequestContext } from "../../ports/context.ts";
import { type Answer, provenance } from "../../ports/reply.ts";
import type { Plan, PlanQuery, Source, Via } from "../../ports/source.ts";
import { arrives, leaves, sortedBy, unbeaten } from "./journey-order.ts";
import { judgedFrom } from "./judged-plan.ts";
import { joined } from "./via-join.ts";

/*
 * Plans by way of a place on a source that cannot. The near half is the one that the asked time is about, and the far
 * half the other. Comments speak of a depart-at question; one with `arriveBy` is its mirror image.
 */

/** No round begins after so many, and a round takes up to three. A live service allows some twenty a minute. */
const ENOUGH_SEARCHES = 6;
/** A longer answer costs no more requests, and saves later ones. */
const SPARE_JOURNEYS = 4;

/** With these, lower always means closer to the asked time. */
function axisOf({ arriveBy }: PlanQuery) {
  return arriveBy
    ? { sign: -1, start: (journey: Journey) => -arrives(journey), end: (journey: Journey) => -leaves(journey) }
    : { sign: 1, start: leaves, end: arrives };
}

export async function planHalves(
  source: Source,
  query: PlanQuery,
  via: Via,
  context: RequestContext,
): Promise<Answer<Plan>> {
  const { arriveBy, count, maxTransfers = Infinity } = query;
  const { sign, start, end } = axisOf(query);
  const stay = via.stayMinutes * MINUTE;
  const stopover = { ...query, stayMinutes: via.stayMinutes };
  const [nearEnds, farEnds] = arriveBy
    ? [{ from: via.place }, { to: via.place }]
    : [{ to: via.place }, { from: via.place }];
  const answers: Answer<Plan>[] = [];
  const nears: Journey[] = [];
  const fars: Journey[] = [];

  async function search(half: Partial<PlanQuery>, time: Instant, transfersUsed = 0): Promise<Journey[]> {
    context.signal.throwIfAborted();
    const left = query.maxTransfers && Math.max(0, query.maxTransfers - transfersUsed - (stay > 0 ? 1 : 0));
    const asked = { ...query, ...half, via: undefined, time: sign * time, maxTransfers: left };
    const answer = await source.plan({ ...asked, count: count + SPARE_JOURNEYS }, context);
    answers.push(answer);
    const { journeys, next } = answer.value;
    return (next ? [...journeys, next] : journeys).map((half) => judgedFrom(source, half, query)).filter(isPossible);
  }

  const join = (near: Journey, far: Journey) => (arriveBy ? joined(far, near, stopover) : joined(near, far, stopover));
  const nearsFrom = (time: Instant) => nears.filter((near) => start(near) >= time);
  const wholesFrom = (time: Instant) =>
    nearsFrom(time)
      .flatMap((near) => fars.flatMap((far) => join(near, far) ?? []))
      .filter((whole) => transfersOf(whole) <= maxTransfers)
      .map((whole) => judged(whole, query));
  const bestFrom = (time: Instant) => sortedBy(wholesFrom(time), end, (whole) => -start(whole))[0];

  /** Settles the next journey from this time, and gives the time to go on from: none if there are no more. */
  async function round(time: Instant): Promise<Instant | undefined> {
    if (nearsFrom(time).length === 0) nears.push(...(await search(nearEnds, time)));
    const [lead] = sortedBy(nearsFrom(time), end);
    if (!lead) return undefined;
    // The last one in hand may be overtaken by one that is not.
    if (fars.filter((far) => join(lead, far)).length < 2) {
      fars.push(...(await search(farEnds, end(lead) + stay, Math.min(...nearsFrom(time).map(transfersOf)))));
    }
    const best = bestFrom(time);
    if (!best) return fars.length > 0 ? start(lead) + MINUTE : undefined;
    // Unless one in hand is already too late for that onward journey, there may be a later one with less waiting.
    const onward = Math.max(...fars.filter((far) => end(far) === end(best)).map(start));
    if (!nearsFrom(time).some((near) => end(near) + stay >= onward)) {
      nears.push(...(await search({ ...nearEnds, arriveBy: !arriveBy }, onward - stay)));
    }
    const settled = bestFrom(time) ?? best;
    return start(settled) + (ridesOf(settled).length > 0 ? MINUTE : DAY);
  }

  const asked = sign * query.time;
  let edge = asked;
  let found: Journey[] = [];
  let isOver = false;
  while (!isOver && found.length < count && answers.length < ENOUGH_SEARCHES) {
    // The timetable may end between one journey and the next.
    const next = await round(edge).catch((error) =>
      found.length > 0 && isNotCovered(error) ? undefined : Promise.reject(error),
    );
    edge = next ?? edge;
    isOver = next === undefined || edge - asked > DAY;
    found = sortedBy(unbeaten(wholesFrom(asked)), start, end).filter((whole) => start(whole) < edge);
  }

  const journeys = found.filter((whole) => start(whole) - asked <= DAY);
  const { credits, notes } = provenance(answers);
  if (!isOver && journeys.length < count) {
    notes.push(`The search by way of ${quoted(via.place.name)} was cut short, so there may be more journeys.`);
  }
  return { value: { journeys, next: journeys.length > 0 ? undefined : found[0] }, credits, notes };
}
