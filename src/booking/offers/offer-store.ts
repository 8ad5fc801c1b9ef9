import { tidyId } from "../../lib/text.ts";
import { type JudgedJourney, judged } from "../../model/connection.ts";
import type { PartyMember, SellerOffer } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";
import { DAY, type Instant, MINUTE } from "../../model/time.ts";
import type { UserContext } from "../../ports/context.ts";
import { randomCode } from "../orders/secrets.ts";
import type { BookingPorts } from "../ports.ts";
import { obstacleTo } from "./bounds.ts";
import { cancellationOf } from "./cancelled.ts";
import { offerExpired, offerNotFound } from "./offer-errors.ts";
import type { Offer, TermsReply } from "./question.ts";

export const OFFER_LASTS = 15 * MINUTE;

/** What an offer's id stands for. */
export interface StoredOffer extends Pick<Order, "travelNeeds"> {
  shown: Offer;
  offer: SellerOffer;
  party: PartyMember[];
  /** Where the seller's answer is cached. */
  pricesKey?: string;
}

type Caller = Pick<UserContext, "subject">;

/** For a cache key. Each caller has ids of their own, so another's is not found, whether or not it has expired. */
export const ownId = (id: string, { subject = "" }: Caller): string => `${subject}:${id}`;

/** Versioned, as a shared cache outlives the process that wrote to it. */
const offerKey = (id: string, caller: Caller) => `offer:3:${ownId(id, caller)}`;
const expiryKey = (id: string, caller: Caller) => `offer-expiry:2:${ownId(id, caller)}`;

export const newId = (prefix: string): string => `${prefix}_${randomCode(12).toLowerCase()}`;

/** The expiry is kept long after the offer, to tell one that is over from one that never was. */
export async function storeOffer(stored: StoredOffer, { cache, clock }: BookingPorts, caller: Caller): Promise<void> {
  const { id, expires } = stored.shown;
  await Promise.all([
    cache.set(offerKey(id, caller), stored, expires - clock()),
    cache.set(expiryKey(id, caller), expires, DAY),
  ]);
}

export async function liveOffer(id: string, { cache, clock }: BookingPorts, caller: Caller): Promise<StoredOffer> {
  const stored = await cache.get<StoredOffer>(offerKey(id, caller));
  const expires = stored?.shown.expires ?? (await cache.get<Instant>(expiryKey(id, caller)));
  if (expires !== undefined && expires <= clock()) throw offerExpired({ code: "offer_expired" });
  if (stored) return stored;
  throw offerNotFound(id);
}

/** While instances share no offers or limits, no new order is opened. */
export async function offerToBuy(id: string, ports: BookingPorts, caller: Caller): Promise<StoredOffer> {
  await ports.cache.shared.get(expiryKey(id, caller));
  return liveOffer(id, ports, caller);
}

/** Throws if its trains have left, are cancelled, or are no longer as they were priced. */
export async function refuseOvertaken(stored: StoredOffer, ports: BookingPorts, context: UserContext): Promise<void> {
  const { offer, travelNeeds } = stored;
  const { planner } = await ports.travel();
  let obstacle = obstacleTo(offer.journeys, ports.clock(), travelNeeds);
  for (const [way, journey] of offer.journeys.entries()) {
    obstacle ??= await planner.outdated(journey, travelNeeds?.[way], context);
  }
  obstacle ??= await cancellationOf(offer.journeys, planner, context);
  if (obstacle) throw offerExpired(obstacle);
}

/** Where the journey starts, and so where its traveller's clock is. */
export const zoneOf = ({ journeys }: SellerOffer): string => journeys[0]?.legs[0].from.stop.zone ?? "UTC";

export const journeysOf = ({ offer, travelNeeds }: StoredOffer): JudgedJourney[] =>
  offer.journeys.map((journey, way) => judged(journey, travelNeeds?.[way]));

export async function terms(offerId: string, ports: BookingPorts, caller: Caller): Promise<TermsReply> {
  const stored = await liveOffer(tidyId(offerId), ports, caller);
  const { shown, offer, party } = stored;
  const { lines, terms, phrasing } = offer;
  return {
    now: ports.clock(),
    zone: zoneOf(offer),
    credits: [],
    notes: [],
    offer: shown,
    party,
    lines,
    terms,
    phrasing,
    journeys: journeysOf(stored),
  };
}
