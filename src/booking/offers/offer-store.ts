import { tidyId } from "../../lib/text.ts";
import { type JudgedJourney, judged } from "../../model/connection.ts";
import { PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import type { PartyMember, SellerOffer } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";
import { DAY, type Instant, MINUTE } from "../../model/time.ts";
import { randomCode } from "../orders/secrets.ts";
import type { BookingPorts } from "../ports.ts";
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

/** Versioned, as a shared cache outlives the process that wrote to it. */
const offerKey = (id: string) => `offer:2:${id}`;
const expiryKey = (id: string) => `offer-expiry:1:${id}`;

export const newId = (prefix: string): string => `${prefix}_${randomCode(12).toLowerCase()}`;

/** The expiry is kept long after the offer, to tell one that is over from one that never was. */
export async function storeOffer(stored: StoredOffer, { cache, clock }: BookingPorts): Promise<void> {
  const { id, expires } = stored.shown;
  await Promise.all([cache.set(offerKey(id), stored, expires - clock()), cache.set(expiryKey(id), expires, DAY)]);
}

export async function liveOffer(id: string, { cache, clock }: BookingPorts): Promise<StoredOffer> {
  const stored = await cache.get<StoredOffer>(offerKey(id));
  const expires = stored?.shown.expires ?? (await cache.get<Instant>(expiryKey(id)));
  if (expires !== undefined && expires <= clock()) throw offerExpired({ code: "offer_expired" });
  if (stored) return stored;
  throw offerNotFound(id);
}

/** While instances share no offers or limits, no new order is opened. */
export async function offerToBuy(id: string, ports: BookingPorts): Promise<StoredOffer> {
  await ports.cache.shared.get(expiryKey(id));
  return liveOffer(id, ports);
}

export const offerExpired = (why: Notice) =>
  new PerronError("OFFER_EXPIRED", why, { notes: [{ code: "ask_for_offers" }] });

export const offerNotFound = (id: string) => new PerronError("OFFER_NOT_FOUND", { code: "offer_unknown", id });

/** Where the journey starts, and so where its traveller's clock is. */
export const zoneOf = ({ journeys }: SellerOffer): string => journeys[0]?.legs[0].from.stop.zone ?? "UTC";

export const journeysOf = ({ offer, travelNeeds }: StoredOffer): JudgedJourney[] =>
  offer.journeys.map((journey, way) => judged(journey, travelNeeds?.[way]));

export async function terms(offerId: string, ports: BookingPorts): Promise<TermsReply> {
  const stored = await liveOffer(tidyId(offerId), ports);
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
