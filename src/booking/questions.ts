import type { JudgedJourney, OfferedJourney } from "../model/connection.ts";
import type { Journey } from "../model/journey.ts";
import type { Money } from "../model/money.ts";
import type { Accommodation, PartyMember, SellerOffer, TravelClass } from "../model/offer.ts";
import type { Price, Quote } from "../model/order.ts";
import type { Instant } from "../model/time.ts";
import type { Asker } from "../ports/booking/planner.ts";
import type { Passage, TicketStatus } from "../ports/booking/seller.ts";
import type { OfferLink } from "../ports/inquiry.ts";
import type { Reply } from "../ports/reply.ts";
import type { Ticketing } from "./direct/questions.ts";
import type { BookingStatus } from "./orders/status.ts";

/** The booking use cases. But for `ticketFiles`, what they return holds no token, person or carrier's reference. */
export interface Shop extends Ticketing {
  offers(question: OffersQuestion, customer: Customer): Promise<OffersReply>;
  /** One way, from `time` to the end of its day, by departure. */
  dayOffers(question: DayQuestion, customer: Customer): Promise<DayReply>;
  terms(offerId: string): Promise<TermsReply>;
  checkout(question: CheckoutQuestion, customer: Customer): Promise<CheckoutReply>;
  booking(question: BookingQuestion, customer: Customer): Promise<BookingReply>;
  purchase(reference: string, customer: Customer): Promise<PurchaseReply>;
  cancel(question: CancelQuestion, customer: Customer): Promise<CancelReply>;
}

export interface Customer extends Asker {
  progress(step: string): void;
  /** Who is signed in. */
  subject?: string;
  /** Absent where the client cannot open a link. */
  offerLink?: OfferLink;
}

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
  travellers?: { age?: number; cards?: string[] }[];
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
  passage: Passage;
}

export interface TermsReply extends Reply, Pick<SellerOffer, "lines" | "terms"> {
  journeys: JudgedJourney[];
  offer: Offer;
  party: PartyMember[];
}

export interface CheckoutQuestion {
  offerId: string;
  currency?: string;
  idempotencyKey?: string;
  /** Whom the caller means to buy for. An offer that was priced for others is refused. */
  headcount?: Headcount;
}

export interface Headcount {
  adults: number;
  children: number;
  childAges?: number[];
}

/** How an order stands. */
export interface Standing extends Reply {
  reference: string;
  status: BookingStatus;
  nextStep: string;
  test: boolean;
  price: Price;
  /** While payment is awaited. */
  checkoutUrl?: string;
}

export interface CheckoutReply extends Standing {
  expires: Instant;
}

export interface BookingQuestion {
  reference: string;
  refundQuote?: boolean;
  ticketIds?: string[];
}

export interface RefundOffer extends Pick<Quote, "id" | "ticketIds" | "amount" | "penalty"> {
  kind: Quote["seller"]["kind"];
  expires: Instant;
}

export interface TicketsStanding extends Standing {
  tickets: { id: string; status: TicketStatus }[];
  /** What has gone back for tickets taken back, if anything. */
  repaid?: Money;
  bookingUrl: string;
}

export interface BookingReply extends TicketsStanding {
  journeys: OfferedJourney[];
  expires?: Instant;
  refund?: RefundOffer;
}

/** What an order is for, and how it stands. */
export interface PurchaseReply extends TicketsStanding, Pick<SellerOffer, "class" | "accommodation" | "uncovered"> {
  /** As they were offered, so only their planned times still hold. */
  journeys: Journey[];
  party: PartyMember[];
  created: Instant;
  /** At `bookingUrl`. */
  hasTickets: boolean;
  /** What the gateway has charged, whatever has gone back since. */
  charged?: Money;
}

export interface CancelQuestion {
  reference: string;
  quoteId: string;
}

export interface CancelReply extends TicketsStanding {
  /** `declined` is the person's no, and `refused` the seller's. */
  outcome: "needs_confirmation" | "declined" | "pending" | "cancelled" | "refused";
  refund: RefundOffer;
  confirmUrl?: string;
}
