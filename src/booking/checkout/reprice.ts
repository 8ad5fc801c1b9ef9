import { departureOf, lastLeg } from "../../model/journey.ts";
import type { PartyMember, SellerOffer } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";
import type { Bound } from "../../ports/booking/seller.ts";
import { matched } from "../offers/match.ts";
import { stretchesFor } from "../offers/stretches.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { logName } from "../orders/records.ts";

/** The order's kind of fare on the order's trains, for another party. Undefined if its seller gives none. */
export async function offerFor(
  order: Order,
  party: PartyMember[],
  { sellers, log }: OrderPorts,
  signal: AbortSignal,
): Promise<SellerOffer | undefined> {
  const { offer: chosen } = order;
  const seller = sellers.find(({ name }) => name === order.seller);
  if (!seller) return undefined;
  const ways = chosen.journeys.map(
    (journey): Bound => ({
      from: journey.legs[0].from.stop,
      to: lastLeg(journey).to.stop,
      time: departureOf(journey).planned,
      journey,
    }),
  );
  const wishes = { party, class: chosen.class, accommodation: chosen.accommodation };
  const request = { signal, language: chosen.language ?? order.language };
  for (const bounds of seller.findsTrains ? stretchesFor(seller, ways) : [ways]) {
    const answer = await seller
      .offers({ ...wishes, bounds }, request)
      .catch((error: Error) => log.warn({ order: logName(order), error: error.name }, "could not price other ages"));
    const alike = (answer?.value ?? [])
      .flatMap((offer) => (seller.findsTrains ? (matched(offer, chosen.journeys) ?? []) : offer))
      .filter((offer) => kindOf(offer) === kindOf(chosen))
      .sort((a, b) => a.fare.minor - b.fare.minor);
    // A fare's name may change with who is in the party.
    const best = alike.find((offer) => nameOf(offer) === nameOf(chosen)) ?? alike[0];
    if (best) return best;
  }
  return undefined;
}

const kindOf = (offer: SellerOffer): string => {
  const { accommodation, refundable, exchangeable, fare, journeys, uncovered = [] } = offer;
  return JSON.stringify([
    offer.class,
    accommodation,
    refundable,
    exchangeable,
    fare.currency,
    journeys.length,
    uncovered,
  ]);
};

const nameOf = ({ phrasing, fareName }: SellerOffer): string => JSON.stringify(phrasing?.fareName ?? fareName);
