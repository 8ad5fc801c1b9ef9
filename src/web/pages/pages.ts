import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { tidyReference } from "../../booking/orders/secrets.ts";
import { stackWithoutMessage } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import { heldBackFor } from "../access/access-control.ts";
import {
  askForLink,
  chooseLanguage,
  confirmRefund,
  openMailedLink,
  quoteRefund,
  sendCalendar,
  sendDocument,
  sendReceipt,
  showBooking,
  showRefund,
} from "./booking.ts";
import { returnFromGateway, showCheckout, submitCheckout } from "./checkout.ts";
import { isCrossSite, privateHeaders } from "./guards.ts";
import { nudge, type PageParts, type PageRequest, refuse, visitOf } from "./visit.ts";

const LARGEST_FORM = 64 * 1024;
const LARGEST_CALLBACK = 1024 * 1024;

type Handle = (request: PageRequest) => Promise<Response>;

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

  const referenceIn = ({ req }: Context) => req.param("reference") ?? "";
  const visitIn = (context: Context) => visitOf(context, parts, referenceIn(context));

  const tidy: MiddlewareHandler = async (context, next) =>
    tidyReference(referenceIn(context)) === referenceIn(context) ? next() : refuse(visitOf(context, parts), "notFound");
  const sameSite: MiddlewareHandler = async (context, next) =>
    isCrossSite(context.req.raw, parts.baseUrl()) ? refuse(visitIn(context), "forged") : next();
  const formLimit = bodyLimit({ maxSize: LARGEST_FORM, onError: (context) => refuse(visitIn(context), "tooLarge") });

  async function request(context: Context, body = ""): Promise<PageRequest> {
    const visit = visitIn(context);
    const orderService = await parts.orderService();
    const order = await orderService.find(referenceIn(context));
    return { context, parts, visit, orderService, form: new URLSearchParams(body), order };
  }

  const page = (path: string, handle: Handle, methods = ["GET"]) =>
    pages.on(methods, path, tidy, async (context) => handle(await request(context)));
  const form = (path: string, handle: Handle) =>
    pages.post(path, tidy, sameSite, formLimit, async (context) =>
      handle(await request(context, await context.req.text())),
    );

  // A gateway may send the buyer back with a form of its own, which is not read.
  page("/checkout/:reference/return", returnFromGateway, ["GET", "POST"]);
  page("/checkout/:reference/:secret", showCheckout);
  form("/checkout/:reference/:secret", submitCheckout);

  page("/booking/:reference", showBooking);
  form("/booking/:reference", quoteRefund);
  page("/booking/:reference/language", showBooking);
  form("/booking/:reference/language", chooseLanguage);
  page("/booking/:reference/link", showBooking);
  form("/booking/:reference/link", askForLink);
  page("/booking/:reference/key/:secret", openMailedLink);
  page("/booking/:reference/refund/:quote", showRefund);
  form("/booking/:reference/refund/:quote", confirmRefund);
  page("/booking/:reference/tickets/:ticket/:document", sendDocument);
  page("/booking/:reference/receipt", sendReceipt);
  page("/booking/:reference/calendar", sendCalendar);

  async function notify(reference: string): Promise<void> {
    await (await parts.orderService()).prompt(reference);
    await nudge(parts, reference);
  }

  const serve = gateway.serve?.bind(gateway);
  if (serve) {
    pages.all(
      `/payments/${gateway.name}/*`,
      bodyLimit({ maxSize: LARGEST_CALLBACK, onError: (context) => refuse(visitOf(context, parts), "tooLarge") }),
      ({ req }) => serve(req.raw, notify),
    );
  }

  for (const area of areas) pages.all(area, (context) => refuse(visitOf(context, parts), "notFound"));
  pages.onError((error, context) => {
    if (error instanceof PerronError && (error.retryable || error.code === "SERVICE_UNAVAILABLE")) {
      log.warn({ code: error.code }, "a page could not be shown");
      return refuse(visitOf(context, parts), "failed", 503);
    }
    // Neither the address nor the message, which may hold a secret or what someone typed.
    log.error({ error: error.name, stack: stackWithoutMessage(error) }, "a page failed");
    return refuse(visitOf(context, parts), "failed");
  });
  return pages;
}
