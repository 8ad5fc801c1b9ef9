import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { SellerTicket, TicketDocument } from "../../../model/sale.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect, HttpClient } from "../../http/http.ts";
import { attempt, listOf, NAME } from "./api.ts";
import { type BookingToken, pathOf, readBooking } from "./booking.ts";

const MAX_DOCUMENTS = 100;
const WALLET_PASS = "application/vnd.apple.pkpass";

const Printed = z.object({
  bookingItems: z.tuple([
    z.object({
      valueDocuments: listOf(z.object({ url: z.string().nullish() })).refine(({ length }) => length <= MAX_DOCUMENTS),
      ticketsCollectionReferences: listOf(z.string()),
      ticketingOptionSelected: z.object({ code: z.string() }).nullish(),
      supplierOrder: z.object({ supplierReferences: listOf(z.object({ pnr: z.string().nullish() })) }).nullish(),
    }),
  ]),
});

type Download = (link: string, context: RequestContext) => Promise<TicketDocument>;

/** One ticket for the whole booking, as Rail Europe does not say which document is whose. */
export async function tickets(
  api: HttpClient,
  download: Download,
  sale: BookingToken,
  context: RequestContext,
): Promise<SellerTicket[] | undefined> {
  const reply = await attempt(api, { method: "POST", path: `${pathOf(sale.bookingId)}/print` }, Printed, context);
  // It may refuse to print twice.
  const printed = typeof reply === "string" ? await readBooking(api, sale.bookingId, Printed, context) : reply;
  const [{ valueDocuments, ticketsCollectionReferences: codes, ticketingOptionSelected, supplierOrder }] =
    printed.bookingItems;
  const pnrs = supplierOrder?.supplierReferences.flatMap(({ pnr }) => pnr || []) ?? [];
  const links = valueDocuments.flatMap(({ url }) => url || []);
  const hasProof = { TOD: codes, TICKETLESS: pnrs }[ticketingOptionSelected?.code ?? ""]?.length;
  if (links.length < valueDocuments.length || !(links.length > 0 || hasProof)) return undefined;

  const documents = await Promise.all(links.map((link) => download(link, context)));
  const carrierReference = plainText([...new Set(codes.length > 0 ? codes : pnrs)].join(", ")) || undefined;
  return [{ token: sale, carrierReference, documents }];
}

/** Each link gets a client of its own, which has no credentials, follows no redirect and caps the size. */
export const downloader =
  (connect: Connect, apiUrl: string): Download =>
  async (link, { signal }) => {
    const url = URL.parse(link);
    const isElsewhere = url?.origin !== new URL(apiUrl).origin;
    if (isElsewhere && url?.protocol !== "https:") {
      throw new Error(`${NAME} gave a ticket link that is not https.`);
    }
    return connect({ name: `${NAME}'s ticket store`, url: link, publicOnly: isElsewhere }).send({
      method: "GET",
      path: "",
      signal,
      read({ bytes, headers }) {
        const isPdf = bytes.subarray(0, 1024).includes("%PDF-");
        if (!isPdf && headers.get("content-type") !== WALLET_PASS) throw new Error("Not a ticket.");
        return { mediaType: isPdf ? "application/pdf" : WALLET_PASS, base64: bytes.toString("base64") };
      },
    });
  };
