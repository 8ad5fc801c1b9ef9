import { bookingStatus } from "../../booking/orders/status.ts";
import { openQuote } from "../../booking/refunds/refunds.ts";
import { type ErrorCode, PerronError } from "../../model/errors.ts";
import type { Order } from "../../model/order.ts";
import { SECOND } from "../../model/time.ts";
import { type Call, refuse } from "./call.ts";
import { nudge } from "./nudge.ts";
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
function showLocked({ context, visit }: Call, note?: "oldLink"): Promise<Response> {
  visit.keepBrowser(["booking"]);
  const sent = context.req.query("sent") === undefined ? undefined : "sent";
  return visit.show(undefined, (view) => lockedPage(view, visit.reference, visit.bookingPath, note ?? sent));
}

/** For the browser that paid, or one that opened a mailed link. */
export const forBuyer =
  (handle: (call: Call, order: Order) => Promise<Response>) =>
  (call: Call): Promise<Response> => {
    const { context, visit, order, form } = call;
    if (!order || !visit.maySee(order)) return showLocked(call);
    if (context.req.method === "POST" && !visit.isOwnForm(form)) return refuse(visit, "forged");
    visit.keepBrowser(["booking"]);
    return handle(call, order);
  };

async function showOrder({ visit }: Call, order: Order, fault?: RefundFault): Promise<Response> {
  if (order.tickets.length > 0) return visit.show(order, (view) => bookingPage(view, order, fault), fault ? 409 : 200);
  if (bookingStatus(order) === "awaiting_payment") return visit.goTo(visit.linksTo(order).checkout);
  return visit.show(order, (view) => progressPage(view, order));
}

export const showBooking = forBuyer(showOrder);

export async function openMailedLink(call: Call): Promise<Response> {
  const { context, visit, order } = call;
  const key = context.req.param("secret") ?? "";
  if (order && visit.opens(order, key)) visit.keepKey(key);
  else if (!order || !visit.maySee(order)) return showLocked(call, "oldLink");
  return visit.goTo(visit.bookingPath);
}

export async function askForLink({ parts, visit, sales, form }: Call): Promise<Response> {
  if (!visit.isOwnForm(form)) return refuse(visit, "forged");
  await sales.mailLink(visit.reference);
  await nudge(parts, visit.reference);
  return visit.goTo(`${visit.bookingPath}?sent`);
}

export const quoteRefund = forBuyer(async (call, order) => {
  const { parts, visit, sales, form } = call;
  const tickets = form.getAll("ticket");
  if (tickets.length === 0) return showOrder(call, order, "noneChosen");
  try {
    const quote = await sales.quoteRefund(order.reference, tickets, AbortSignal.timeout(QUOTE_TIMEOUT));
    return visit.goTo(visit.linksTo(order).confirmRefund(quote.id));
  } catch (error) {
    const fault = error instanceof PerronError ? REFUND_FAULTS[error.code] : undefined;
    if (!fault) parts.log.warn({ error: (error as Error).name }, "could not quote a refund");
    return showOrder(call, order, fault ?? "unavailable");
  }
});

/** A quote that was taken up already leads to the booking, and one that no longer holds says so there. */
const withQuote = (handle: (call: Call, order: Order, quoteId: string) => Promise<Response>) =>
  forBuyer(async (call, order) => {
    const quoteId = call.context.req.param("quote") ?? "";
    if (order.refunds.some(({ id }) => id === quoteId)) return call.visit.goTo(call.visit.bookingPath);
    try {
      return await handle(call, order, quoteId);
    } catch (error) {
      if (error instanceof PerronError && error.code === "QUOTE_EXPIRED") return showOrder(call, order, "stale");
      throw error;
    }
  });

export const showRefund = withQuote(({ visit }, order, quoteId) => {
  const quote = openQuote(order, quoteId, visit.now);
  return visit.show(order, (view) => refundPage(view, order, quote));
});

export const confirmRefund = withQuote(async ({ parts, visit, sales }, order, quoteId) => {
  await sales.cancel(order.reference, quoteId);
  await nudge(parts, order.reference, ["cancelling", "repaying"]);
  return visit.goTo(visit.bookingPath);
});
