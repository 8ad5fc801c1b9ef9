import type { UserContext } from "../ports/context.ts";
import { type CheckoutQuestion, type CheckoutReply, checkout } from "./checkout/checkout.ts";
import { createTicketing, type Ticketing } from "./direct/ticketing.ts";
import { dayOffers } from "./offers/day-offers.ts";
import { terms } from "./offers/offer-store.ts";
import { offers } from "./offers/offers.ts";
import type { DayQuestion, DayReply, OffersQuestion, OffersReply, TermsReply } from "./offers/question.ts";
import { type BookingQuestion, type BookingReply, booking, type PurchaseReply, purchase } from "./orders/booking.ts";
import type { BookingPorts } from "./ports.ts";
import { type CancelQuestion, type CancelReply, cancel } from "./refunds/cancel.ts";

/** The booking use cases. But for `ticketFiles`, what they return holds no token, person or carrier's reference. */
export interface BookingService extends Ticketing {
  offers(question: OffersQuestion, context: UserContext): Promise<OffersReply>;
  /** One way, from `time` to the end of its day, by departure. */
  dayOffers(question: DayQuestion, context: UserContext): Promise<DayReply>;
  terms(offerId: string, context: UserContext): Promise<TermsReply>;
  checkout(question: CheckoutQuestion, context: UserContext): Promise<CheckoutReply>;
  booking(question: BookingQuestion, context: UserContext): Promise<BookingReply>;
  purchase(reference: string, context: UserContext): Promise<PurchaseReply>;
  cancel(question: CancelQuestion, context: UserContext): Promise<CancelReply>;
}

export const createBookingService = (ports: BookingPorts): BookingService => ({
  ...createTicketing(ports),
  offers: (question, context) => offers(question, ports, context),
  dayOffers: (question, context) => dayOffers(question, ports, context),
  terms: (offerId, context) => terms(offerId, ports, context),
  checkout: (question, context) => checkout(question, ports, context),
  booking: (question, context) => booking(question, ports, context),
  purchase: (reference, context) => purchase(reference, ports, context),
  cancel: (question, context) => cancel(question, ports, context),
});
