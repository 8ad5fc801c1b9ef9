import type { TicketDocument } from "../../../model/sale.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { NAME, type Osdm } from "./api.ts";
import type { Document } from "./booking.ts";

const PDF = "application/pdf";
const MAX_REDIRECTS = 3;

/** Where a document's bytes are. Undefined for one that has none, as in ticketless travel. */
export const sourceOf = ({ content, rawData, downloadLink }: Document): string | undefined =>
  content || rawData || downloadLink || undefined;

export async function fetchDocument(osdm: Osdm, document: Document, context: RequestContext): Promise<TicketDocument> {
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

/** Only the provider's own host is sent credentials. The HTTP client caps the size. */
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
  const host = url.origin === api.origin ? osdm.host : osdm.connect({ name: `${NAME}'s ticket host`, url: url.origin });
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
