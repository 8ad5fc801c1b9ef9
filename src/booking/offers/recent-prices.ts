import { createHash } from "node:crypto";
import { departureOf } from "../../model/journey.ts";
import type { SellerOffer } from "../../model/offer.ts";
import type { Rate } from "../../model/order.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { RATE_LASTS } from "../../ports/booking/rates.ts";
import type { OfferQuery, Seller } from "../../ports/booking/seller.ts";
import { unlessAway } from "../../ports/cache.ts";
import type { RequestContext, UserContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { BookingPorts } from "../ports.ts";

const PRICES_LAST = 5 * MINUTE;

interface Kept {
  /** Of the bounds, as they were asked. */
  times: Instant[];
  answer: Answer<SellerOffer[]>;
}

/**
 * A seller's offers, from memory if this user has just asked the same: sellers limit searches per booking.
 * Callers who cannot be told apart share nothing, since a seller's offer may be good for one purchase only.
 */
export async function recentPrices(
  seller: Seller,
  query: OfferQuery,
  { cache, clock }: BookingPorts,
  { user, signal, language, deadline }: UserContext,
): Promise<Answer<SellerOffer[]> & { key?: string }> {
  const ask = () => seller.offers(query, { signal, language, deadline });
  if (user === undefined) return ask();

  const key = keyOf(seller, query, language, user);
  const times = query.bounds.map(({ time }) => time);
  // Never from a copy, which would not know of a checkout on another instance.
  const kept = await cache.shared.get<Kept | false>(key).catch(unlessAway);
  const answered = kept && answerAt(times, kept);
  if (answered) return { ...answered, key };

  const answer = await ask();
  const lifetime = Math.min(PRICES_LAST, ...answer.value.map(({ expires = Infinity }) => expires - clock()));
  if (lifetime > 0) await cache.shared.set<Kept>(key, { times, answer }, lifetime).catch(unlessAway);
  return { ...answer, key };
}

export const forgetPrices = (key: string, { cache }: BookingPorts): Promise<void> =>
  cache.shared.set(key, false, PRICES_LAST);

/** A search also answers a slightly later one, less the trains between the two, but never an earlier one. */
function answerAt(times: Instant[], { times: asked, answer }: Kept): Answer<SellerOffer[]> | undefined {
  if (times.some((time, way) => time < (asked[way] ?? Infinity))) return undefined;
  const isAhead = ({ journeys }: SellerOffer) =>
    journeys.every((journey, way) => times[way] === asked[way] || departureOf(journey).planned >= (times[way] ?? 0));
  const value = answer.value.filter(isAhead);
  return value.length > 0 || answer.value.length === 0 ? { ...answer, value } : undefined;
}

/** Versioned, as a shared cache outlives the process that wrote to it, and hashed, as it tells where someone goes. */
function keyOf({ name }: Seller, { bounds, ...wishes }: OfferQuery, language: string | undefined, user: string) {
  const ways = bounds.map(({ from, to, time, journey }) => [
    from.id,
    to.id,
    journey ? time : Math.floor(time / PRICES_LAST),
  ]);
  const question = JSON.stringify([name, ways, wishes, language, user]);
  return `prices:2:${createHash("sha256").update(question).digest("base64url")}`;
}

export async function recentRate(
  from: string,
  to: string,
  { rates, clock }: BookingPorts,
  { signal }: RequestContext,
): Promise<Rate | undefined> {
  const rate = await rates?.between(from, to, { signal });
  return rate && clock() - Date.parse(rate.date) < RATE_LASTS ? rate : undefined;
}
