import * as z from "zod/v4";
import { Money } from "./schemas.ts";

const text = z.string();
const test = z.boolean().optional().describe("Not valid for travel, and no real money moves");
const flexibility = text.describe("Such as yes, with_fee, no, unknown");

export const Party = z.array(z.object({ age: z.number(), cards: z.array(text) }));

export const Offer = z.object({
  id: text,
  journey_ids: z.array(text),
  seller: text,
  test,
  fare_name: text,
  class: text,
  accommodation: text,
  total: Money.describe("For the whole party, with all fees"),
  service_fee: Money,
  refundable: flexibility,
  exchangeable: flexibility,
  uncovered_legs: z
    .array(z.object({ journey_id: text, leg: z.number().describe("Counted from 0"), from: text, to: text }))
    .optional()
    .describe("Rides that need a ticket of their own"),
  expires_at: text,
});

export const BookingSummary = z.object({
  reference: text,
  status: text.describe("Only confirmed means booked"),
  next_step: text,
  test,
  total: Money,
  service_fee: Money,
  exchange: z
    .object({ fare: Money, date: text, rates: z.array(z.object({ currency: text, per_euro: text })) })
    .optional(),
  checkout_url: text.optional(),
});

export const TicketsSummary = BookingSummary.extend({
  tickets: z.array(z.object({ id: text, status: text })),
  refunded: Money.optional(),
  booking_url: text,
});

export const Refund = z.object({
  quote_id: text,
  ticket_ids: z.array(text),
  amount: Money,
  penalty: Money,
  kind: text.describe("Such as money, voucher"),
  expires_at: text,
});

export type Offer = z.output<typeof Offer>;
export type BookingSummary = z.output<typeof BookingSummary>;
export type TicketsSummary = z.output<typeof TicketsSummary>;
export type Refund = z.output<typeof Refund>;
