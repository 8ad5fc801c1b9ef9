import type { Order, Ticket } from "../../model/order.ts";
import type { TicketDocument } from "../../model/sale.ts";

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
