import { type Context, Hono } from "hono";
import { tidyReference } from "../../booking/orders/secrets.ts";
import { stackWithoutMessage } from "../../lib/stack.ts";
import { PerronError } from "../../model/errors.ts";
import { heldBackFor } from "../access/page-limits.ts";
import { askForLink, confirmRefund, openMailedLink, quoteRefund, showBooking, showRefund } from "./booking.ts";
import { type Call, refuse } from "./call.ts";
import { returnFromGateway, showCheckout, submitCheckout } from "./checkout.ts";
import { sendCalendar, sendDocument, sendReceipt } from "./downloads.ts";
import { bodyOf, isCrossSite, privateHeaders } from "./guards.ts";
import { nudge } from "./nudge.ts";
import { type PageParts, visitOf } from "./visit.ts";

const LARGEST_FORM = 64 * 1024;
const LARGEST_CALLBACK = 1024 * 1024;

/** The buyer's pages, at the addresses of `linksOf`, and the gateway's own routes. */
export function createPages(parts: PageParts): Hono {
  const { gateway, log } = parts;
  const pages = new Hono();
  const areas = ["/checkout/*", "/booking/*", `/payments/${gateway.name}/*`];
  for (const area of areas) pages.use(area, privateHeaders(gateway.origins));

  pages.use(async (context, next) => {
    const seconds = heldBackFor(context.req.raw);
    if (!seconds) return next();
    context.header("retry-after", seconds);
    return refuse(visitOf(context, parts), "tooOften");
  });

  const page =
    (handle: (call: Call) => Promise<Response>, { fromAnywhere = false } = {}) =>
    async (context: Context) => {
      const { req } = context;
      const reference = req.param("reference") ?? "";
      if (tidyReference(reference) !== reference) return refuse(visitOf(context, parts), "notFound");
      const visit = visitOf(context, parts, reference);
      const hasForm = req.method === "POST" && !fromAnywhere;
      if (hasForm && isCrossSite(req.raw, parts.baseUrl())) return refuse(visit, "forged");
      const body = hasForm ? await bodyOf(req.raw, LARGEST_FORM) : "";
      if (body === undefined) return refuse(visit, "tooLarge");
      const sales = await parts.sales();
      const form = new URLSearchParams(body.toString());
      return handle({ context, parts, visit, sales, form, order: await sales.find(reference) });
    };

  pages.on(["GET", "POST"], "/checkout/:reference/return", page(returnFromGateway, { fromAnywhere: true }));
  pages.get("/checkout/:reference/:secret", page(showCheckout));
  pages.post("/checkout/:reference/:secret", page(submitCheckout));

  pages.get("/booking/:reference", page(showBooking));
  pages.post("/booking/:reference", page(quoteRefund));
  pages.get("/booking/:reference/link", page(showBooking));
  pages.post("/booking/:reference/link", page(askForLink));
  pages.get("/booking/:reference/key/:secret", page(openMailedLink));
  pages.get("/booking/:reference/refund/:quote", page(showRefund));
  pages.post("/booking/:reference/refund/:quote", page(confirmRefund));
  pages.get("/booking/:reference/tickets/:ticket/:document", page(sendDocument));
  pages.get("/booking/:reference/receipt", page(sendReceipt));
  pages.get("/booking/:reference/calendar", page(sendCalendar));

  async function notify(reference: string): Promise<void> {
    await (await parts.sales()).prompt(reference);
    await nudge(parts, reference);
  }

  pages.all(`/payments/${gateway.name}/*`, async (context, next) => {
    if (!gateway.serve) return next();
    const { url, method, headers } = context.req.raw;
    const body = await bodyOf(context.req.raw, LARGEST_CALLBACK);
    if (!body) return refuse(visitOf(context, parts), "tooLarge");
    return gateway.serve(new Request(url, { method, headers, body: body.length > 0 ? body : undefined }), notify);
  });

  for (const area of areas) pages.all(area, (context) => refuse(visitOf(context, parts), "notFound"));
  pages.onError((error, context) => {
    if (error instanceof PerronError && error.retryable) {
      log.warn({ code: error.code }, "a page could not be shown");
      return refuse(visitOf(context, parts), "failed", 503);
    }
    // Neither the address nor the message, which may hold a secret or what someone typed.
    log.error({ error: error.name, stack: stackWithoutMessage(error) }, "a page failed");
    return refuse(visitOf(context, parts), "failed");
  });
  return pages;
}
