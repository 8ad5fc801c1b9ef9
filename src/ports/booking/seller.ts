import type { Journey } from "../../model/journey.ts";
import type { Accommodation, Details, Needs, PartyMember, SellerOffer, Token, TravelClass } from "../../model/offer.ts";
import type { Place } from "../../model/place.ts";
import type { Hold, SellerQuote, SellerTicket } from "../../model/sale.ts";
import type { Instant } from "../../model/time.ts";
import type { RequestContext } from "../context.ts";
import type { Answer } from "../reply.ts";
import type { IdempotentRequest } from "./request.ts";

/** One direction of what is to be priced. */
export interface Bound {
  from: Place;
  to: Place;
  time: Instant;
  /** If given, only offers for these very trains will do. Otherwise the seller picks its own, from `time` on. */
  journey?: Journey;
}

export interface OfferQuery {
  /** Out, and for a return also back. */
  bounds: Bound[];
  party: PartyMember[];
  class?: TravelClass;
  accommodation?: Accommodation;
}

export type Holding =
  | { outcome: "held"; hold: Hold }
  | { outcome: "sold_out" }
  /** The seller does not take the details as they are. With `needs`, it wants more than the offer said. */
  | { outcome: "bad_details"; needs?: Needs };

export type Selling =
  | { outcome: "sold"; sale: Token }
  /** Nothing is sold, and no request that is still on its way can change that. */
  | { outcome: "not_sold" }
  /** Still only held, or under way. */
  | { outcome: "open" }
  /** Partly sold, or in a state that we do not know. `sale` is what the operator can look for. */
  | { outcome: "unclear"; sale?: Token };

export type Withdrawal = "withdrawn" | "too_late";

export type Refunding = "refunded" | "refused" | "open" | "unclear";

/**
 * Somewhere that sells tickets. What a method returns is the seller's definite word. Whatever it throws means that the
 * outcome is unknown, and its message holds nothing personal.
 */
export interface Seller {
  /** As in `PERRON_SELLERS`. */
  readonly name: string;
  /** Its tickets are not valid for travel. */
  readonly test: boolean;
  /** A repeated `confirm` or `refund` with the same key is sure to be done only once. */
  readonly deduplicates: boolean;
  /** It takes a bound that has no `journey`. Any other seller is only asked about journeys that we have planned. */
  readonly findsTrains?: boolean;
  /** It can bill a sale to the operator's contract with no card, and has `withdraw`. */
  readonly billsContract?: boolean;

  /** Whether it is worth asking. Makes no request. */
  sells(from: Place, to: Place): boolean;
  /** For one that `findsTrains`: its own stations and cities of that name, best first. */
  findPlaces?(text: string, context: RequestContext): Promise<Place[]>;
  /** Tries its credentials without buying anything. Throws what is wrong. */
  check?(context: RequestContext): Promise<void>;
  /** Reserves nothing. A place that it has no station for is `NOT_COVERED`. */
  offers(query: OfferQuery, context: RequestContext): Promise<Answer<SellerOffer[]>>;

  /** `again` means that an earlier try with this key may have got through. A hold that is lost must lapse by itself. */
  hold(offer: SellerOffer, details: Details, request: IdempotentRequest & { again: boolean }): Promise<Holding>;
  /** Gives up a hold that was never confirmed, where the seller has a way to. */
  release(hold: Hold, request: IdempotentRequest): Promise<void>;

  confirm(hold: Hold, request: IdempotentRequest): Promise<Selling>;
  /** Undoes a sale that release 0.1.0 left pending, at no cost. Safe to repeat. */
  withdraw?(sale: Token, request: IdempotentRequest): Promise<Withdrawal>;
  /** What became of a `confirm`. Absent if the seller cannot be asked. */
  findSale?(hold: Hold, request: IdempotentRequest): Promise<Selling>;
  /** All the tickets of a sale, or undefined while they are still being issued. Safe to repeat. */
  tickets(sale: Token, context: RequestContext): Promise<SellerTicket[] | undefined>;

  /** Undefined if these tickets cannot be refunded, or not without the others. */
  quoteRefund(sale: Token, tickets: Token[], context: RequestContext): Promise<SellerQuote | undefined>;
  refund(sale: Token, quote: SellerQuote, request: IdempotentRequest): Promise<Refunding>;
  /** What became of a `refund`. `refused` only if no request that is still on its way can change that. */
  findRefund(sale: Token, quote: SellerQuote, request: IdempotentRequest): Promise<Refunding>;
}
