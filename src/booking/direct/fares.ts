import { tidyId } from "../../lib/text.ts";
import type { Connection } from "../../model/connection.ts";
import { invalidInput } from "../../model/errors.ts";
import { present } from "../../model/notice.ts";
import type { SellerOffer, TravelClass, TravellerField } from "../../model/offer.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import { priceOf } from "../checkout/price.ts";
import { journeysOf, liveOffer, OFFER_LASTS, type StoredOffer, zoneOf } from "../offers/offer-store.ts";
import type { Offer } from "../offers/question.ts";
import { search } from "../offers/search.ts";
import type { BookingPorts } from "../ports.ts";

const MOST_FARES = 8;
/** Anything else, such as a passport, is only ever typed into the checkout page. */
const TAKEN_DIRECTLY: TravellerField[] = ["birthDate", "phone", "countryOfResidence"];

export interface FaresQuestion {
  journeyId: string;
  /** An `id` is the caller's own, by which it names the passenger again when it books. */
  passengers: { id: string; age: number; cards: string[] }[];
  class?: TravelClass;
  productId?: number;
}

/** Its price is what `book` would come to, so it has no service fee if it is `direct`. */
export interface Fare extends Offer, Pick<SellerOffer, "lines" | "terms" | "needs" | "productIds" | "supersaver"> {
  direct: boolean;
  connections: Connection[];
  /** In the order of the party. Absent for an offer that was priced without ids. */
  passengerIds?: string[];
}

export interface FaresReply extends Reply {
  fares: Fare[];
}

/** Versioned, as a shared cache outlives the process that wrote to it. */
const idsKey = (offerId: string) => `offer-passengers:1:${offerId}`;

export async function fares(question: FaresQuestion, ports: BookingPorts, context: UserContext): Promise<FaresReply> {
  const { journeyId, passengers, productId } = question;
  const passengerIds = passengers.map(({ id }) => id);
  if (new Set(passengerIds).size < passengerIds.length) throw invalidInput({ code: "same_passenger_id" });

  const travellers = passengers.map(({ age, cards }) => ({ age, cards }));
  const { offers, zone, credits, notes } = await search(
    { journeyId, travellers, class: question.class },
    ports,
    context,
  );
  const live = await Promise.all(offers.map(({ id }) => liveOffer(id, ports, context)));
  const all = live.map((stored) => fareOf(stored, passengerIds, ports));
  const matching = all.filter(({ productIds }) => productId === undefined || productIds?.includes(productId));
  const shown = matching.slice(0, MOST_FARES);
  await Promise.all(shown.map(({ id }) => ports.cache.set(idsKey(id), passengerIds, OFFER_LASTS)));

  const more = present([
    all.length > 0 && shown.length === 0 && { code: "no_such_product", productId },
    matching.length > shown.length && { code: "cheapest_offers", shown: shown.length, found: matching.length },
  ]);
  return { now: ports.clock(), zone, credits, notes: [...notes, ...more], fares: shown };
}

export async function fare(offerId: string, ports: BookingPorts, context: UserContext): Promise<FaresReply> {
  const stored = await liveOffer(tidyId(offerId), ports, context);
  const fares = [await recalled(stored, ports)];
  return { now: ports.clock(), zone: zoneOf(stored.offer), credits: [], notes: [], fares };
}

export const recalled = async (stored: StoredOffer, ports: BookingPorts): Promise<Fare> =>
  fareOf(stored, await ports.cache.get<string[]>(idsKey(stored.shown.id)), ports);

function fareOf(stored: StoredOffer, passengerIds: string[] | undefined, ports: BookingPorts): Fare {
  const { shown, offer, party } = stored;
  const { lines, terms, productIds, supersaver } = offer;
  const forOpenAges = party.some(({ isAgeOpen }) => isAgeOpen) ? (["birthDate"] as const) : [];
  const needs = { ...offer.needs, lead: [...offer.needs.lead, ...forOpenAges] };
  const direct =
    ports.directBooking === true &&
    ports.sellers.some(({ name, billsContract }) => name === shown.seller && billsContract) &&
    [...needs.lead, ...needs.others].every((field) => TAKEN_DIRECTLY.includes(field));
  const price = direct ? priceOf(offer.fare, 0) : shown.price;
  return {
    ...shown,
    price,
    lines,
    terms,
    needs,
    productIds,
    supersaver,
    direct,
    connections: journeysOf(stored).flatMap(({ connections }) => connections),
    passengerIds,
  };
}
