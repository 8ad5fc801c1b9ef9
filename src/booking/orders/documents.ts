import type { Order, Ticket } from "../../model/order.ts";
import type { TicketDocument } from "../../model/sale.ts";
import { SECOND } from "../../model/time.ts";
import type { OrderPorts } from "./ports.ts";
import { logName } from "./records.ts";

/** Those that no browser runs as a page of ours. */
const SAFE_TYPES = new Map([
  ["application/pdf", "pdf"],
  ["application/vnd.apple.pkpass", "pkpass"],
  ["image/png", "png"],
  ["image/jpeg", "jpg"],
  ["image/gif", "gif"],
  ["text/plain", "txt"],
]);

export function fileTypeOf(document: TicketDocument): { mediaType: string; extension: string } {
  const mediaType = document.mediaType.replace(/;.*/s, "").trim().toLowerCase();
  const extension = SAFE_TYPES.get(mediaType);
  return extension ? { mediaType, extension } : { mediaType: "application/octet-stream", extension: "bin" };
}

/** None of a cancelled ticket's, unless a ticket that is left may be sharing them. */
export function usableDocuments({ tickets }: Order, ticket: Ticket): TicketDocument[] {
  const mayBeShared = tickets.some(({ refunded, documents }) => !refunded && documents.length === 0);
  return ticket.refunded && !mayBeShared ? [] : ticket.documents;
}

/** Leaves a mail the time to be sent within the worker's lease. */
const REPRINT_TIMEOUT = 3 * SECOND;

/** The tickets as they were issued are as valid, so they serve whenever the seller gives no others. */
export async function withTicketsIn(order: Order, language: string, { sellers, log }: OrderPorts): Promise<Order> {
  const printedIn = order.tickets[0]?.documents[0]?.language ?? language;
  if (printedIn === language) return order;
  const reprinted = await sellers
    .find(({ name }) => name === order.seller)
    ?.tickets(order.sale, { signal: AbortSignal.timeout(REPRINT_TIMEOUT), language })
    .catch((error: Error) => log.warn({ order: logName(order), error: error.name }, "could not reprint tickets"));
  const tickets = order.tickets.map((ticket, index) => ({
    ...ticket,
    documents: reprinted?.[index]?.documents ?? ticket.documents,
  }));
  return { ...order, tickets };
}
