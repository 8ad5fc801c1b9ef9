import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { SellerTicket, TicketDocument } from "../../../model/sale.ts";
import { type Conversation, Currency, Id, jsonOf, Rappen, send, UNCACHED } from "./api.ts";
import type { TicketFacts } from "./prebook.ts";

export interface SaleToken {
  conversationId: string;
  bookingId: string;
  tickets: { id: string; facts: TicketFacts }[];
}

const STATES = new Map<string, "live" | "expired" | "refunded">([
  ["ZUKUNFT_GUELTIG", "live"],
  ["GUELTIG", "live"],
  ["ABGELAUFEN", "expired"],
  ["RUECKERSTATTET", "refunded"],
]);

const Ticket = z
  .object({
    ticketId: Id,
    externalTicketReference: z.string(),
    status: z.string(),
    price: Rappen,
    currency: Currency.optional(),
    refundData: z.object({ refundReasons: z.array(z.unknown()) }).optional(),
  })
  .transform(({ status, refundData, ...ticket }) => ({
    ...ticket,
    state: STATES.get(status) ?? ("unknown" as const),
    refundable: Boolean(refundData?.refundReasons.length),
  }));

const Booking = z.object({ status: z.string().optional(), bookings: z.array(Ticket) });
export type Booking = z.infer<typeof Booking>;

export const bookingPath = (bookingId: string): string => `/api/v2/bookings/${bookingId}`;

/** Undefined if SBB does not know it. */
export const readBooking = (conversation: Conversation, bookingId: string): Promise<Booking | undefined> =>
  send(conversation, {
    method: "GET",
    path: bookingPath(bookingId),
    readOnly: UNCACHED,
    read: (reply) => (reply.status === 204 ? undefined : Booking.parse(jsonOf(reply))),
  });

/** Undefined unless the booking has every one of them. */
export function ticketsIn(booking: Booking | undefined, ids: string[]): Booking["bookings"] | undefined {
  const tickets = ids.flatMap((id) => booking?.bookings.find(({ ticketId }) => ticketId === id) ?? []);
  return tickets.length === ids.length ? tickets : undefined;
}

/** A 404 is what a booking that is already committed gets. */
export const commit = (conversation: Conversation, bookingId: string): Promise<void> =>
  send(conversation, {
    method: "PATCH",
    path: bookingPath(bookingId),
    body: JSON.stringify({ status: "COMMITTED" }),
    expect: [404],
    read: () => undefined,
  });

export interface TicketToken {
  ticketId: string;
}

const PDF = "application/pdf";

/** Undefined until the booking is committed and every ticket is in a state known to be good. */
export async function fetchTickets(conversation: Conversation, sale: SaleToken): Promise<SellerTicket[] | undefined> {
  let booking = await readBooking(conversation, sale.bookingId);
  if (booking?.status === "PENDING") {
    await commit(conversation, sale.bookingId);
    booking = await readBooking(conversation, sale.bookingId);
  }
  const ids = sale.tickets.map(({ id }) => id);
  const tickets = ticketsIn(booking, ids);
  if ((booking?.status ?? "COMMITTED") !== "COMMITTED") return undefined;
  if (!tickets?.every(({ state }) => state === "live" || state === "expired")) return undefined;
  return Promise.all(
    tickets.map(async ({ ticketId, externalTicketReference }, index) => ({
      token: { ticketId } satisfies TicketToken,
      ...sale.tickets[index]?.facts,
      carrierReference: plainText(externalTicketReference, 40),
      documents: [await download(conversation, sale.bookingId, ticketId)],
    })),
  );
}

const download = (conversation: Conversation, bookingId: string, ticketId: string): Promise<TicketDocument> =>
  send(conversation, {
    method: "GET",
    path: `${bookingPath(bookingId)}/tickets/${ticketId}`,
    headers: { accept: PDF },
    read({ bytes }) {
      if (bytes.toString("latin1", 0, 5) !== "%PDF-") throw new Error("Not a PDF.");
      return { mediaType: PDF, base64: bytes.toString("base64") };
    },
  });
