import { bookingStatus } from "../../booking/orders/status.ts";
import { openQuote } from "../../booking/refunds/refunds.ts";
import { type ErrorCode, PerronError } from "../../model/errors.ts";
import type { Order } from "../../model/order.ts";
import { SECOND } from "../../model/time.ts";
import { nudge } from "./nudge.ts";
import { type PageRequest, refuse } from "./request.ts";
import { bookingPage, type RefundFault } from "./views/booking.ts";
import { lockedPage } from "./views/locked.ts";
import { progressPage } from "./views/progress.ts";
import { refundPage } from "./views/refund.ts";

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
export const forBuyer =
  (handle: (request: PageRequest, order: Order) => Promise<Response>) =>
  (request: PageRequest): Promise<Response> => {
    const { context, visit, order, form } = request;
    if (!order || !visit.maySee(order)) return showLocked(request);
    if (context.req.method === "POST" && !visit.isOwnForm(form)) return refuse(visit, "forged");
    visit.keepBrowser(["booking"]);
    return handle(request, order);
  };

async function showOrder({ visit }: PageRequest, order: Order, fault?: RefundFault): Promise<Response> {
  if (order.tickets.length > 0) return visit.show(order, (view) => bookingPage(view, order, fault), fault ? 409 : 200);
  if (bookingStatus(order) === "awaiting_payment") return visit.goTo(visit.linksTo(order).checkout);
  return visit.show(order, (view) => progressPage(view, order));
}

export const showBooking = forBuyer(showOrder);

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
