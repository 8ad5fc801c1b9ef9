import * as z from "zod/v4";
import type { Token } from "../../../model/offer.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { bookingPath, call, isGone, type Osdm } from "./api.ts";
import { Id, list, maybe, Price, Reference, Text, Time } from "./fields.ts";

const Part = z.object({
  id: Id,
  status: Text,
  confirmableUntil: maybe(Time),
  validFrom: maybe(Time),
  validUntil: maybe(Time),
  passengerIds: list(z.string()),
});

const Document = z.object({ type: Text, medium: Text, format: Text, content: Text, rawData: Text, downloadLink: Text });
export type Document = z.infer<typeof Document>;

const Fulfillment = z.object({
  id: Id,
  status: Text,
  controlNumber: Text,
  bookingParts: list(Reference),
  fulfillmentDocuments: list(Document),
});
export type Fulfillment = z.infer<typeof Fulfillment>;

const Booking = z.object({
  id: Id,
  bookingCode: Text,
  externalRef: Text,
  passengers: list(z.object({ id: Id, externalRef: Text })),
  provisionalPrice: maybe(Price),
  confirmationTimeLimit: maybe(Time),
  confirmableUntil: maybe(Time),
  requestedInformation: Text,
  bookedOffers: list(z.object({ admissions: list(Part), reservations: list(Part), ancillaries: list(Part) })),
  fulfillments: list(Fulfillment),
  refundOffers: list(z.object({ id: Id, status: Text })),
});
export type Booking = z.infer<typeof Booking>;

/** Stands for a hold and for the sale that it becomes. */
const BookingToken = z.object({ bookingId: Id });
export const bookingIdOf = (token: Token): string => BookingToken.parse(token).bookingId;

export const readBooking = (body: unknown): Booking => z.object({ booking: Booking }).parse(body).booking;

/** Undefined if the provider says that there is none. Never shared: a look already under way may predate a change. */
export async function getBooking(osdm: Osdm, bookingId: string, context: RequestContext): Promise<Booking | undefined> {
  const request = { method: "GET", path: bookingPath(bookingId), read: readBooking, takes: isGone } as const;
  return (await call(osdm, request, context)).value;
}

export const partsOf = ({ bookedOffers }: Booking) =>
  bookedOffers.flatMap(({ admissions, reservations, ancillaries }) => [...admissions, ...reservations, ...ancillaries]);

export const liveFulfillments = ({ fulfillments }: Booking): Fulfillment[] =>
  fulfillments.filter(({ status }) => status !== "CANCELLED");

/** A booking has no status of its own. */
export function stateOf(booking: Booking): "held" | "sold" | "cancelled" | "unclear" {
  const parts = partsOf(booking);
  const allAre = (...statuses: string[]) =>
    parts.length > 0 && parts.every(({ status = "" }) => statuses.includes(status));
  if (allAre("CONFIRMED", "FULFILLED")) return "sold";
  if (allAre("PREBOOKED", "ON_HOLD")) return "held";
  return allAre("CANCELLED") && liveFulfillments(booking).length === 0 ? "cancelled" : "unclear";
}
