import * as z from "zod/v4";
import { Provenance } from "../../translation.ts";
import { Connections } from "../schemas.ts";

const text = z.string().optional();
const centimes = z.int().describe("In the currency's smallest unit: 2200 is CHF 22.00");

export const Price = z.object({
  offerId: z.string(),
  passengerId: text.describe("Absent for a charge on the whole party"),
  price: centimes,
  currency: z.string(),
  productName: z.string(),
  productId: z.int().optional(),
  superSaver: z.boolean().optional(),
  travelClass: z.int(),
});

export const Offer = Price.omit({ passengerId: true, price: true }).extend({
  totalPrice: centimes,
  serviceFee: centimes,
  refundable: z.string(),
  exchangeable: z.string(),
  notCovered: z.array(z.object({ from: z.string(), to: z.string() })).optional(),
  connections: Connections,
  notes: z.array(z.string()).optional(),
  payment: z.string().describe("Such as contract, checkout_page"),
  requiredFields: z.array(z.string()).optional(),
  validUntil: z.string(),
  test: z.boolean().optional(),
});

export const OfferDetails = Offer.extend({
  prices: z.array(Price),
  terms: z.object({ refund: text, exchange: text, baggage: text, checkIn: text }),
});

export const Ticket = z.object({
  ticketId: z.string(),
  status: z.string().describe("Such as ZUKUNFT_GUELTIG, GUELTIG, ABGELAUFEN, RUECKERSTATTET"),
  passengerNumber: z.int().optional().describe("From 1, in the order of pricing"),
  price: centimes.optional(),
  travelDate: text,
  refundData: z.object({ refundable: z.string(), terms: text }).optional(),
});

export const Booking = Provenance.extend({
  bookingId: z.string(),
  status: z.string().describe("Such as PENDING, COMMITTED, DELETED, PROCESSING, AWAITING_PAYMENT, FAILED"),
  nextStep: z.string(),
  totalPrice: centimes,
  serviceFee: centimes,
  refunded: centimes.optional(),
  currency: z.string(),
  commitsAt: text,
  expiresAt: text.describe("When a PENDING booking lapses, unless it is committed"),
  checkoutUrl: text,
  bookingUrl: text,
  test: z.boolean().optional(),
});

export const Change = Booking.extend({
  outcome: z.string().describe("Such as needs_confirmation, declined, pending, cancelled, refused"),
  tickets: z.array(Ticket),
});

export const RefundOption = z.object({
  refundOfferId: z.string(),
  ticketIds: z.array(z.string()),
  refundableAmount: centimes,
  fee: centimes,
  currency: z.string(),
  kind: z.string().describe("Such as money, voucher"),
  validUntil: z.string(),
});
