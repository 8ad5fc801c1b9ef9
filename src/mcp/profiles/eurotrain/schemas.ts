import * as z from "zod/v4";
import { Provenance } from "../translation.ts";

const text = z.string();
const maybe = { text: text.optional(), flag: z.boolean().optional(), number: z.number().optional() };
const amount = z.number();
const Money = z.object({ amount, currency: text });
const Passengers = z.object({ adults: z.number(), children: z.number() });
const Train = z.object({ operator: maybe.text, train_number: text, changes: maybe.number });
const Uncovered = z
  .array(z.object({ from: text, to: text }))
  .optional()
  .describe("Rides that need a ticket of their own");

const Connections = z
  .array(
    z.object({ station: text, status: text, minutes: z.number(), needed_minutes: z.number(), warning: maybe.text }),
  )
  .optional()
  .describe("Each change, with a status such as ok, tight, unknown");

const { demo, notes, sources } = Provenance.shape;
const Envelope = z.object({
  success: z.boolean(),
  demo,
  test: maybe.flag.describe("Not valid for travel"),
  notes,
  sources,
  trace_id: text,
});

const Offer = Train.extend({
  offer_ref: text,
  origin: maybe.text.describe("Where it is not the route's"),
  destination: maybe.text,
  departure: text,
  arrival: text,
  departure_datetime: text,
  arrival_datetime: text,
  duration_minutes: z.number(),
  price: Money.extend({ average: maybe.flag }).describe("For one passenger, before the service fee"),
  total_price: amount.describe("For all passengers, with the service fee"),
  comfort_class: text,
  accommodation: maybe.text,
  seats_available: z.boolean(),
  is_refundable: maybe.flag,
  is_exchangeable: maybe.flag,
  fee_applies_to: z.array(text).optional(),
  connections: Connections,
  uncovered_legs: Uncovered,
  offer_expires_at: text,
});

export const Search = Envelope.extend({
  search_id: text,
  route: z.object({ origin: text, destination: text }),
  date: text,
  passengers: Passengers,
  offers: z.array(Offer),
  offers_count: z.number(),
  search_expires_at: maybe.text,
});

const TravelClass = z.object({ name: text, code: text, fare_name: text, accommodation: maybe.text });
const charges = { ticket_price: amount, service_fee: amount, currency: text };
const shares = { per_passenger: amount, per_passenger_is_average: maybe.flag };

export const Details = Envelope.extend({
  offer_ref: text,
  journey: z.object({
    origin: text,
    destination: text,
    origin_code: text,
    destination_code: text,
    date: text,
    departure: text,
    arrival: text,
    departure_datetime: text,
    arrival_datetime: text,
    duration_minutes: z.number(),
    date_formatted: text,
    departure_formatted: text,
    arrival_formatted: text,
    legs: z.array(Train.extend({ origin: text, destination: text, departure: text, arrival: text })).optional(),
  }),
  train: Train.extend({ operator_name: maybe.text, train_type: maybe.text }),
  class_info: TravelClass,
  class: TravelClass,
  refund_policy: z.object({ refundable: maybe.flag, conditions: maybe.text }),
  exchange_policy: z.object({ exchangeable: maybe.flag, conditions: maybe.text }),
  fee_applies_to: z.array(text).optional(),
  baggage: z.object({ included: maybe.text }),
  boarding: z.object({
    check_in_minutes: maybe.number,
    check_in_station: maybe.text,
    boarding_info: z.array(text).optional(),
  }),
  rules: z.object({
    is_refundable: maybe.flag,
    is_exchangeable: maybe.flag,
    refund_conditions: maybe.text,
    exchange_conditions: maybe.text,
    baggage: maybe.text,
  }),
  price_breakdown: z.object({ ...charges, ...shares, total: amount, passengers: z.number() }),
  pricing: z.object({ ...charges, ...shares, ticket_total: amount, total_price: amount, passenger_count: z.number() }),
  connections: Connections,
  uncovered_legs: Uncovered,
  offer_valid_until: text,
  offer_expires_at: text,
});

export const Session = Envelope.extend({
  session_token: text,
  booking_reference: text,
  status: text,
  checkout_url: maybe.text.describe("Absent once paid"),
  price_summary: z.object({
    ticket_total: amount,
    service_fee: amount,
    grand_total: amount,
    currency: text,
    passengers: z.number(),
  }),
  pricing_summary: z.object({ ...charges, total_price: amount, passengers: text }),
  journey_summary: Train.extend({ route: text, date: text, time: text, class: text, accommodation: maybe.text }),
  connections: Connections,
  uncovered_legs: Uncovered,
  session_expires_at: text,
  remaining_seconds: z.number(),
  next_steps: z.array(text),
});

export const Status = Envelope.extend({
  booking_reference: text,
  status: text.describe("Only CONFIRMED means booked"),
  journey: Train.extend({
    route: text,
    date: text,
    departure_time: text,
    origin: text,
    destination: text,
    departure: text,
    arrival: text,
  }),
  connections: Connections,
  uncovered_legs: Uncovered,
  travelers: z.array(z.object({ type: text })),
  pricing: z.object({ ...charges, total_price: amount, total_paid: maybe.number, refunded: maybe.number }),
  tickets_available: z.boolean(),
  download_url: maybe.text,
  ticket_url: maybe.text,
  checkout_url: maybe.text,
  next_action: text.nullable(),
  created_at: text,
});
