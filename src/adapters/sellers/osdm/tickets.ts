import { plainText } from "../../../lib/text.ts";
import type { Token } from "../../../model/offer.ts";
import type { SellerTicket, TicketDocument } from "../../../model/sale.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { bookingPath, call, keyFor, NAME, type Osdm } from "./api.ts";
import {
  type Booking,
  bookingIdOf,
  type Document,
  type Fulfillment,
  getBooking,
  liveFulfillments,
  partsOf,
} from "./booking.ts";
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

const PDF = "application/pdf";
const MAX_REDIRECTS = 3;

/** Where a document's bytes are. Undefined for one that has none, as in ticketless travel. */
const sourceOf = ({ content, rawData, downloadLink }: Document): string | undefined =>
  content || rawData || downloadLink || undefined;

async function fetchDocument(osdm: Osdm, document: Document, context: RequestContext): Promise<TicketDocument> {
  const { format = "", medium = "", downloadLink = "" } = document;
  const inline = document.content || document.rawData;
  const bytes = inline
    ? Buffer.from(inline, inline.startsWith("%PDF-") ? "latin1" : "base64")
    : await download(osdm, downloadLink, osdm.url, context);
  const isPdf = bytes.subarray(0, 1024).includes("%PDF-");
  if (bytes.length === 0 || (!isPdf && /pdf/i.test(format || medium))) {
    throw new Error("The provider's ticket is not the document that it should be.");
  }
  const stated = /^[\w.+-]+\/[\w.+-]+$/.test(format) ? format : "application/octet-stream";
  return { mediaType: isPdf ? PDF : stated, base64: bytes.toString("base64") };
}

/** Only the provider's own host is sent credentials, or may be a private one. The HTTP client caps the size. */
async function download(
  osdm: Osdm,
  link: string,
  base: string,
  context: RequestContext,
  redirects = 0,
): Promise<Buffer> {
  const [url, api] = [URL.parse(link, base), new URL(osdm.url)];
  if (!url || (url.protocol !== "https:" && url.protocol !== api.protocol) || redirects > MAX_REDIRECTS) {
    throw new Error("The provider's ticket link is not safe to follow.");
  }
  const host =
    url.origin === api.origin
      ? osdm.host
      : osdm.connect({ name: `${NAME}'s ticket host`, url: url.origin, publicOnly: true });
  const { bytes, next } = await host.send({
    method: "GET",
    // As it was given: a signature may cover the query's spelling.
    path: url.pathname + url.search,
    signal: context.signal,
    expect: [301, 302, 303, 307, 308],
    read: ({ status, headers, bytes }) => ({ bytes, next: status < 300 ? undefined : (headers.get("location") ?? "") }),
  });
  return next === undefined ? bytes : download(osdm, next, url.href, context, redirects + 1);
}
