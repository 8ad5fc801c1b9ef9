import type { JudgedJourney, OfferedJourney } from "../../model/connection.ts";
import type { Accommodation, PartyMember, Phrasing, SellerOffer, TravelClass } from "../../model/offer.ts";
import type { Price } from "../../model/order.ts";
import type { Instant } from "../../model/time.ts";
import type { Bound } from "../../ports/booking/seller.ts";
import type { Reply } from "../../ports/reply.ts";

export const OFFER_ORDERS = ["price", "departure"] as const;

export interface OffersQuestion {
  journeyId?: string;
  from?: string;
  to?: string;
  time?: string;
  /** Every train from `time` until midnight, and not only the next few. */
  wholeDay?: boolean;
  returnJourneyId?: string;
  returnTime?: string;
  /** Without an `age`, one is priced as an adult unless they are known to be a child. */
  travellers?: { age?: number; isChild?: boolean; cards?: string[] }[];
  class?: TravelClass;
  accommodation?: Accommodation;
  refundable?: boolean;
  sort?: (typeof OFFER_ORDERS)[number];
  limit?: number;
  cursor?: string;
}

export interface Offer
  extends Pick<SellerOffer, "fareName" | "class" | "accommodation" | "refundable" | "exchangeable"> {
  id: string;
  /** If the name has words of ours. */
  farePhrasing?: Phrasing;
  /** Out, and back. */
  journeyIds: string[];
  seller: string;
  test: boolean;
  price: Price;
  uncovered: UncoveredLeg[];
  expires: Instant;
}

export interface UncoveredLeg {
  journeyId: string;
  /** A position in the journey's legs. */
  leg: number;
  from: string;
  to: string;
}

export interface OffersReply extends Reply {
  party: PartyMember[];
  offers: Offer[];
  journeys: OfferedJourney[];
  /** Leads to this same page, without asking the sellers again. */
  ownCursor: string;
  cursor?: string;
}

export interface DayQuestion
  extends Pick<OffersQuestion, "from" | "to" | "time" | "travellers" | "class" | "refundable"> {
  /** To keep within it, a train's dearer fares give way before any train does. */
  limit: number;
}

export interface DayReply extends Reply, Pick<OffersReply, "party" | "offers" | "journeys"> {
  /** As it was understood. */
  bound: Bound;
}

export interface TermsReply extends Reply, Pick<SellerOffer, "lines" | "terms" | "phrasing"> {
  journeys: JudgedJourney[];
  offer: Offer;
  party: PartyMember[];
}
