import { plainText } from "../../../lib/text.ts";
import type { SellerTicket, TicketDocument } from "../../../model/sale.ts";
import { type Conversation, send } from "./api.ts";
import { bookingPath, commit, readBooking, type SaleToken, ticketsIn } from "./booking.ts";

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
