import { fileTypeOf, usableDocuments } from "../../booking/orders/documents.ts";
import { bookingStatus } from "../../booking/orders/status.ts";
import { openQuote } from "../../booking/refunds/refunds.ts";
import { calendarOf } from "../../email/calendar.ts";
import { type Attachment, receiptOf } from "../../email/receipt.ts";
import { CATALOGUES } from "../../i18n/catalogue.ts";
import { type ErrorCode, PerronError } from "../../model/errors.ts";
import type { Order } from "../../model/order.ts";
import { SECOND } from "../../model/time.ts";
import { bookingPage, lockedPage, type RefundFault, refundPage } from "./views/booking.ts";
import { progressPage } from "./views/progress.ts";
import { holdLanguage, nudge, type PageRequest, refuse } from "./visit.ts";

const QUOTE_TIMEOUT = 20 * SECOND;

const REFUND_FAULTS: Partial<Record<ErrorCode, RefundFault>> = {
  NOT_REFUNDABLE: "notRefundable",
  QUOTE_EXPIRED: "stale",
  // The page that the tickets were chosen on is older than a refund.
  INVALID_INPUT: "stale",
};

/** The same whether or not there is such a booking. */
function showLocked({ context, visit }: PageRequest, note?: "oldLink"): Promise<Response> {
  visit.keepBrowser(["booking"]);
  const sent = context.req.query("sent") === undefined ? undefined : "sent";
  return visit.show(undefined, (view) => lockedPage(view, visit.reference, visit.bookingPath, note ?? sent));
}

/** For the browser that paid, or one that opened a mailed link. */
const forBuyer =
  (handle: (request: PageRequest, order: Order) => Promise<Response>) =>
  async (request: PageRequest): Promise<Response> => {
    const { context, visit, order, form } = request;
    if (!order || !visit.maySee(order)) return showLocked(request);
    if (context.req.method === "POST") {
      if (!visit.isOwnForm(form)) return refuse(visit, "forged");
      await holdLanguage(request, order);
    }
    visit.keepBrowser(["booking"]);
    return handle(request, order);
  };

async function showOrder({ visit }: PageRequest, order: Order, fault?: RefundFault): Promise<Response> {
  if (order.tickets.length > 0) return visit.show(order, (view) => bookingPage(view, order, fault), fault ? 409 : 200);
  if (bookingStatus(order) === "awaiting_payment") return visit.goTo(visit.linksTo(order).checkout);
  return visit.show(order, (view) => progressPage(view, order));
}

export const showBooking = forBuyer(showOrder);

/** Any form of the buyer's sets the language, so this one only has to lead back. */
export const chooseLanguage = forBuyer(async ({ visit, form }, order) => {
  const { booking, confirmRefund } = visit.linksTo(order);
  return visit.goTo(
    order.quotes.map(({ id }) => confirmRefund(id)).find((path) => path === form.get("back")) ?? booking,
  );
});

export async function openMailedLink(request: PageRequest): Promise<Response> {
  const { context, visit, order } = request;
  const key = context.req.param("secret") ?? "";
  if (order && visit.opens(order, key)) visit.keepKey(key);
  else if (!order || !visit.maySee(order)) return showLocked(request, "oldLink");
  return visit.goTo(visit.bookingPath);
}

export async function askForLink({ parts, visit, orderService, form }: PageRequest): Promise<Response> {
  if (!visit.isOwnForm(form)) return refuse(visit, "forged");
  await orderService.mailLink(visit.reference);
  await nudge(parts, visit.reference);
  return visit.goTo(`${visit.bookingPath}?sent`);
}

export const quoteRefund = forBuyer(async (request, order) => {
  const { parts, visit, orderService, form } = request;
  const tickets = form.getAll("ticket");
  if (tickets.length === 0) return showOrder(request, order, "noneChosen");
  try {
    const quote = await orderService.quoteRefund(order.reference, tickets, AbortSignal.timeout(QUOTE_TIMEOUT));
    return visit.goTo(visit.linksTo(order).confirmRefund(quote.id));
  } catch (error) {
    const fault = error instanceof PerronError ? REFUND_FAULTS[error.code] : undefined;
    if (!fault) parts.log.warn({ error: (error as Error).name }, "could not quote a refund");
    return showOrder(request, order, fault ?? "unavailable");
  }
});

/** A quote that was taken up already leads to the booking, and one that no longer holds says so there. */
const withQuote = (handle: (request: PageRequest, order: Order, quoteId: string) => Promise<Response>) =>
  forBuyer(async (request, order) => {
    const quoteId = request.context.req.param("quote") ?? "";
    if (order.refunds.some(({ id }) => id === quoteId)) return request.visit.goTo(request.visit.bookingPath);
    try {
      return await handle(request, order, quoteId);
    } catch (error) {
      if (error instanceof PerronError && error.code === "QUOTE_EXPIRED") return showOrder(request, order, "stale");
      throw error;
    }
  });

export const showRefund = withQuote(({ visit }, order, quoteId) => {
  const quote = openQuote(order, quoteId, visit.now);
  return visit.show(order, (view) => refundPage(view, order, quote));
});

export const confirmRefund = withQuote(async ({ parts, visit, orderService }, order, quoteId) => {
  await orderService.cancel(order.reference, quoteId);
  await nudge(parts, order.reference, ["cancelling", "repaying"]);
  return visit.goTo(visit.bookingPath);
});

const filesFor = ({ visit }: PageRequest, order: Order) => CATALOGUES[visit.languageFor(order)].pages.booking.files;

const send = ({ context }: PageRequest, { name, mediaType, bytes }: Attachment): Response =>
  context.body(new Uint8Array(bytes), 200, {
    "content-type": mediaType,
    "content-disposition": `attachment; filename="${name}"`,
  });

export const sendDocument = forBuyer(async (request, order) => {
  const { req } = request.context;
  const { tickets } = await request.orderService.withTicketsIn(order, request.visit.languageFor(order));
  const ticket = tickets.find(({ id }) => id === req.param("ticket"));
  const number = Number(req.param("document"));
  const document = ticket && usableDocuments(order, ticket)[number - 1];
  if (!document) return refuse(request.visit, "notFound");
  const { mediaType, extension } = fileTypeOf(document);
  const name = `${filesFor(request, order).ticket}-${order.reference}-${ticket.id}${number > 1 ? `-${number}` : ""}.${extension}`;
  return send(request, { name, mediaType, bytes: Buffer.from(document.base64, "base64") });
});

export const sendReceipt = forBuyer(async (request, order) => {
  if (order.tickets.length === 0) return refuse(request.visit, "notFound");
  const language = request.visit.languageFor(order);
  return send(request, receiptOf({ ...order, language }, request.parts.operator));
});

export const sendCalendar = forBuyer(async (request, order) => {
  if (order.tickets.length === 0) return refuse(request.visit, "notFound");
  const bytes = Buffer.from(calendarOf({ ...order, language: request.visit.languageFor(order) }));
  const name = `${filesFor(request, order).journey}-${order.reference}.ics`;
  return send(request, { name, mediaType: "text/calendar; charset=utf-8", bytes });
});
