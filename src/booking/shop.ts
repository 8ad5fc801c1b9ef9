import type { Customer } from "../ports/context.ts";
import { type CheckoutQuestion, type CheckoutReply, checkout } from "./checkout/checkout.ts";
import { createTicketing, type Ticketing } from "./direct/ticketing.ts";
import { dayOffers } from "./offers/day-offers.ts";
import { offers } from "./offers/offers.ts";
import type { DayQuestion, DayReply, OffersQuestion, OffersReply, TermsReply } from "./offers/question.ts";
import { terms } from "./offers/shelf.ts";
import { type BookingQuestion, type BookingReply, booking, type PurchaseReply } from "./orders/booking.ts";
import { purchase } from "./orders/purchase.ts";
import type { ShopPorts } from "./ports.ts";
import { type CancelQuestion, type CancelReply, cancel } from "./refunds/cancel.ts";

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

export const createShop = (ports: ShopPorts): Shop => ({
  ...createTicketing(ports),
  offers: (question, customer) => offers(question, ports, customer),
  dayOffers: (question, customer) => dayOffers(question, ports, customer),
  terms: (offerId) => terms(offerId, ports),
  checkout: (question, customer) => checkout(question, ports, customer),
  booking: (question, customer) => booking(question, ports, customer),
  purchase: (reference, customer) => purchase(reference, ports, customer),
  cancel: (question, customer) => cancel(question, ports, customer),
});
