import { isNotCovered } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import type { SellerOffer } from "../../model/offer.ts";
import type { OfferQuery, Seller } from "../../ports/booking/seller.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { BookingPorts } from "../ports.ts";
import { matched } from "./match.ts";
import { recentPrices } from "./recent-prices.ts";
import { rememberStops } from "./seller-places.ts";
import { stretchesFor } from "./stretches.ts";

export interface Found {
  seller: Seller;
  offer: SellerOffer;
  /** Where the seller's answer is cached. */
  pricesKey?: string;
}

/** The offers of a seller that finds its own trains. Where a journey is planned, only those for its very rides. */
export async function ownTrains(
  seller: Seller,
  query: OfferQuery,
  ports: BookingPorts,
  context: UserContext,
): Promise<Answer<Found[]>> {
  const planned = query.bounds.map(({ journey }) => journey);
  const misses: Answer<SellerOffer[]>[] = [];
  let refusal: unknown;
  for (const bounds of stretchesFor(seller, query.bounds)) {
    try {
      const { key, ...answer } = await recentPrices(seller, { ...query, bounds }, ports, context);
      const offers = answer.value.flatMap((offer) => matched(offer, planned) ?? []);
      await rememberStops(seller, offers, ports);
      if (offers.length > 0) return { ...answer, value: offers.map((offer) => ({ seller, offer, pricesKey: key })) };
      misses.push(answer);
    } catch (error) {
      if (!isNotCovered(error)) throw error;
      refusal ??= error;
    }
  }
  if (refusal && misses.length === 0) throw refusal;
  const notes: Notice[] = misses.some(({ value }) => value.length > 0)
    ? [{ code: "only_other_trains", seller: seller.name }]
    : misses.flatMap((miss) => miss.notes ?? []);
  return { value: [], credits: misses.flatMap(({ credits }) => credits), notes };
}
