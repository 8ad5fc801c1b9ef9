import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Order, Quote } from "../../model/order.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { convert, nextShare } from "../checkout/price.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { change } from "../orders/records.ts";
import { randomCode } from "../orders/secrets.ts";
import { bookingStatus } from "../orders/status.ts";
import { to } from "../orders/transitions.ts";

const QUOTE_LASTS = 20 * MINUTE;
const QUOTES_KEPT = 10;

const canRefund = (order: Order) =>
  ["confirmed", "partially_refunded"].includes(bookingStatus(order)) &&
  order.tickets.every(({ token }) => token !== undefined);

export async function quoteRefund(
  ports: OrderPorts,
  order: Order,
  wanted: string[] | undefined,
  signal: AbortSignal,
): Promise<Quote> {
  const seller = ports.sellers.find(({ name }) => name === order.seller);
  if (!canRefund(order) || !seller) {
    throw new PerronError("NOT_REFUNDABLE", { code: "nothing_to_refund" });
  }
  const tickets = chosenTickets(order, wanted);
  const quoting = seller.quoteRefund(
    order.sale,
    tickets.map(({ token }) => token),
    { signal, language: order.language },
  );
  const offered = await quoting.catch((error) => {
    if (error instanceof PerronError) throw error;
    throw new PerronError("SERVICE_UNAVAILABLE", { code: "no_refund_quote" });
  });
  if (!offered || offered.amount.currency !== order.price.fare.currency) {
    throw new PerronError("NOT_REFUNDABLE", { code: "no_refund_offered", isPartial: wanted !== undefined });
  }

  const before = order.refunds.reduce(
    (sum, { stage, seller }) => sum + (stage === "done" ? seller.amount.minor : 0),
    0,
  );
  const quote: Quote = {
    id: `q_${randomCode(12).toLowerCase()}`,
    ticketIds: tickets.map(({ id }) => id),
    seller: { ...offered, expires: Math.min(offered.expires, ports.clock() + QUOTE_LASTS) },
    amount: nextShare(order.price, before, offered.amount.minor),
    penalty: convert(offered.penalty, order.price.rate),
  };
  const kept = await change(ports, order.reference, (latest) =>
    latest.turn === order.turn ? { ...latest, quotes: [...latest.quotes.slice(1 - QUOTES_KEPT), quote] } : undefined,
  );
  if (kept) return quote;
  throw new PerronError("QUOTE_EXPIRED", { code: "quote_stale", hasChanged: true });
}

function chosenTickets({ tickets }: Order, wanted: string[] | undefined) {
  const left = tickets.filter((ticket) => !ticket.refunded);
  const ids = wanted?.map((id) => id.trim().toUpperCase());
  const unknown = ids?.find((id) => !left.some((ticket) => ticket.id === id));
  if (unknown === undefined) return ids?.length ? left.filter(({ id }) => ids.includes(id)) : left;

  throw invalidInput({ code: "ticket_not_refundable", text: unknown, choices: left.map(({ id }) => id) });
}

/** The quote, if it can still be taken up. */
export function openQuote(order: Order, quoteId: string, now: Instant): Quote {
  const quote = order.quotes.find(({ id }) => id === quoteId);
  if (quote && now < quote.seller.expires && canRefund(order)) return quote;
  throw new PerronError("QUOTE_EXPIRED", { code: "quote_stale", hasChanged: false });
}

export const acceptQuote = (quoteId: string) => (order: Order, now: Instant) => {
  if (order.refunds.some(({ id }) => id === quoteId)) return undefined;
  const quote = openQuote(order, quoteId, now);
  // The other quotes were worked out for tickets and sums that this refund changes.
  return to("cancelling", { quotes: [], refunds: [...order.refunds, { ...quote, stage: "asked" }] })(order, now);
};
