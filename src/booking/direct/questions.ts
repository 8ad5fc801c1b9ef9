import type { Connection } from "../../model/connection.ts";
import type { Money } from "../../model/money.ts";
import type { SellerOffer, TravelClass } from "../../model/offer.ts";
import type { Instant } from "../../model/time.ts";
import type { TicketDocument } from "../../ports/booking/seller.ts";
import type { Reply } from "../../ports/reply.ts";
import type { CancelReply, Customer, Offer, RefundOffer, TicketsStanding } from "../questions.ts";

/**
 * Selling to named passengers. With direct booking, these book, cancel and hand out tickets on the operator's
 * contract. Without it, and for any order that is paid by card, they change nothing and lead to the pages.
 */
export interface Ticketing {
  fares(question: FaresQuestion, customer: Customer): Promise<FaresReply>;
  fare(offerId: string): Promise<FaresReply>;
  /** Has no booking if the person declined. */
  book(question: BookQuestion, customer: Customer): Promise<Statement | undefined>;
  statement(reference: string, customer: Customer): Promise<Statement>;
  /** Deletes a pending booking. */
  withdraw(reference: string, customer: Customer): Promise<Statement & { outcome: WithdrawOutcome }>;
  refund(question: { reference: string; quoteId?: string }, customer: Customer): Promise<RefundReply>;
  /** Has no files where only the booking page gives them. */
  ticketFiles(question: { reference: string; ticketId?: string }, customer: Customer): Promise<FilesReply>;
}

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

/** As the caller typed it. Personal. */
export interface Passenger {
  id: string;
  firstName: string;
  lastName: string;
  birthDate?: string;
  email?: string;
  phone?: string;
  countryOfResidence?: string;
}

export interface BookQuestion {
  offerId: string;
  passengers: Passenger[];
  pending: boolean;
}

export interface Statement extends TicketsStanding, Pick<SellerOffer, "refundable" | "terms"> {
  direct: boolean;
  /** How far the sale itself has got. Absent before it is known to be made, and if it never is. */
  sale?: "pending" | "committed" | "withdrawn";
  /** While it is pending. */
  commits?: Instant;
  departure?: Instant;
  tickets: (TicketsStanding["tickets"][number] & { traveller?: number; price?: Money })[];
}

export type WithdrawOutcome = Exclude<CancelReply["outcome"], "refused">;

export interface RefundReply extends Statement, Pick<CancelReply, "outcome" | "confirmUrl"> {
  refund?: RefundOffer;
}

export interface FilesReply extends Statement {
  files?: (TicketDocument & { ticketId: string })[];
}
