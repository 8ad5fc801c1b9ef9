import { plainText } from "../../../lib/text.ts";
import type { Token } from "../../../model/offer.ts";
import type { SellerTicket } from "../../../model/sale.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { bookingPath, call, keyFor, type Osdm } from "./api.ts";
import {
  type Booking,
  bookingIdOf,
  type Document,
  type Fulfillment,
  getBooking,
  liveFulfillments,
  partsOf,
} from "./booking.ts";
import { fetchDocument, sourceOf } from "./documents.ts";
import { positionOf } from "./passengers.ts";

export interface TicketToken {
  fulfillmentId: string;
}

export const isIssued = ({ status }: Fulfillment): boolean => status === "FULFILLED" || status === "CHECKEDIN";

export async function tickets(osdm: Osdm, sale: Token, context: RequestContext): Promise<SellerTicket[] | undefined> {
  let booking = await getBooking(osdm, bookingIdOf(sale), context);
  if (booking && osdm.quirks.includes("finalize_tickets")) booking = await finalized(osdm, booking, context);
  if (!booking || !isComplete(booking)) return undefined;

  const seen = new Set<string>();
  const issued: SellerTicket[] = [];
  for (const fulfillment of liveFulfillments(booking)) {
    const documents = [];
    for (const document of fulfillment.fulfillmentDocuments) {
      const source = sourceOf(document);
      if (!source || seen.has(source)) continue;
      seen.add(source);
      documents.push(await fetchDocument(osdm, document, context));
    }
    issued.push({ ...ticketOf(booking, fulfillment), documents });
  }
  return issued;
}

async function finalized(osdm: Osdm, booking: Booking, context: RequestContext): Promise<Booking | undefined> {
  const waiting = booking.fulfillments.filter(({ status }) => status === "CONFIRMED" || status === "AVAILABLE");
  if (waiting.length === 0) return booking;
  const fulfillmentUpdates = waiting.map(({ id }) => id);
  const path = bookingPath(booking.id, "fulfillments");
  const idempotencyKey = keyFor(booking.id, `finalize ${fulfillmentUpdates}`);
  await call(osdm, { method: "PATCH", path, body: { fulfillmentUpdates }, idempotencyKey }, context);
  return getBooking(osdm, booking.id, context);
}

const isPaperwork = ({ type }: Document): boolean => type === "BOOKING_RECEIPT" || type === "INFORMATION";

/** Tickets may appear one by one, and their documents after them. */
function isComplete(booking: Booking): boolean {
  const fulfillments = liveFulfillments(booking);
  const named = fulfillments.flatMap(({ bookingParts }) => bookingParts.map(({ id }) => id));
  const admissions = booking.bookedOffers.flatMap((offer) => offer.admissions);
  const isUsable = ({ fulfillmentDocuments }: Fulfillment) =>
    fulfillmentDocuments.some(
      (document) => document.medium === "TICKETLESS" || (sourceOf(document) && !isPaperwork(document)),
    );
  return (
    fulfillments.length > 0 &&
    fulfillments.every((fulfillment) => isIssued(fulfillment) && isUsable(fulfillment)) &&
    admissions.every(({ id, status }) => (named.length > 0 ? named.includes(id) : status === "FULFILLED"))
  );
}

function ticketOf(booking: Booking, { id, controlNumber, bookingParts }: Fulfillment): Omit<SellerTicket, "documents"> {
  const parts = partsOf(booking).filter((part) => bookingParts.some((named) => named.id === part.id));
  const [passengerId, ...others] = new Set(parts.flatMap(({ passengerIds }) => passengerIds));
  const passenger = others.length === 0 ? booking.passengers.find((one) => one.id === passengerId) : undefined;
  const [starts, ends] = [
    parts.flatMap((part) => part.validFrom ?? []),
    parts.flatMap((part) => part.validUntil ?? []),
  ];
  const token: TicketToken = { fulfillmentId: id };
  return {
    token,
    traveller: positionOf(passenger?.externalRef),
    validFrom: starts.length > 0 ? Math.min(...starts) : undefined,
    validUntil: ends.length > 0 && ends.length === parts.length ? Math.max(...ends) : undefined,
    carrierReference: plainText(booking.bookingCode ?? controlNumber ?? "", 60) || undefined,
  };
}
