import { PerronError } from "../../model/errors.ts";
import type { Money } from "../../model/money.ts";
import type { Notice } from "../../model/notice.ts";
import { answersTo, type BookingStatus, type Order, type Price, type Quote } from "../../model/order.ts";
import type { TicketStatus } from "../../model/sale.ts";
import type { Instant } from "../../model/time.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import { linksOf } from "../checkout/links.ts";
import { sumsOf } from "../checkout/price.ts";
import { zoneOf } from "../offers/offer-store.ts";
import { within } from "../offers/patience.ts";
import type { BookingPorts } from "../ports.ts";
import { nextStep } from "./next-step.ts";
import { logName } from "./records.ts";
import { tidyReference } from "./secrets.ts";
import { bookingStatus, repaid, ticketStatus } from "./status.ts";

/** Of the call's time. A step that takes longer goes on without the caller. */
const ADVANCING_SHARE = 0.3;

/** How an order stands. */
export interface BookingSummary extends Reply {
  reference: string;
  status: BookingStatus;
  nextStep: Notice[];
  test: boolean;
  price: Price;
  /** While payment is awaited. */
  checkoutUrl?: string;
}

export interface RefundOffer extends Pick<Quote, "id" | "ticketIds" | "amount" | "penalty"> {
  kind: Quote["seller"]["kind"];
  expires: Instant;
}

export interface TicketsSummary extends BookingSummary {
  tickets: { id: string; status: TicketStatus }[];
  /** What has gone back for tickets taken back, if anything. */
  repaid?: Money;
  bookingUrl: string;
}

/** Someone else's order is not told from one that does not exist. */
export async function findOrder(text: string, ports: BookingPorts, context: UserContext): Promise<Order> {
  const reference = tidyReference(text);
  const order = reference && (await (await ports.orderService()).find(reference));
  if (order && answersTo(order, context)) return upToDate(order, ports, context);
  throw new PerronError("BOOKING_NOT_FOUND", { code: "booking_unknown" });
}

/** The order once the work that is due on it has had a moment. */
export async function upToDate(order: Order, ports: BookingPorts, context: UserContext): Promise<Order> {
  if (order.due === undefined || order.due > ports.clock()) return order;
  const orderService = await ports.orderService();
  const advancing = orderService
    .advance(order.reference)
    .catch((error: Error) => ports.log.error({ order: logName(order), error: error.name }, "an order did not advance"));
  await within(ADVANCING_SHARE, context, advancing);
  return (await orderService.find(order.reference)) ?? order;
}

export async function summaryOf(order: Order, { baseUrl, clock }: BookingPorts): Promise<BookingSummary> {
  const status = bookingStatus(order);
  return {
    now: clock(),
    zone: zoneOf(order.offer),
    credits: [],
    notes: [],
    reference: order.reference,
    status,
    nextStep: nextStep(order),
    test: order.test,
    price: order.price,
    checkoutUrl: status === "awaiting_payment" ? linksOf(await baseUrl(), order).checkout : undefined,
  };
}

export async function withTickets(order: Order, ports: BookingPorts): Promise<TicketsSummary> {
  const summary = await summaryOf(order, ports);
  const minor = repaid(order);
  return {
    ...summary,
    tickets: order.tickets.map((ticket) => ({ id: ticket.id, status: ticketStatus(order, ticket, summary.now) })),
    repaid: minor > 0 ? { ...order.price.total, minor } : undefined,
    bookingUrl: linksOf(await ports.baseUrl(), order).booking,
  };
}

export function refundOffer(quote: Quote): RefundOffer {
  const { id, ticketIds, seller } = quote;
  const { amount, penalty } = sumsOf(quote);
  return { id, ticketIds, amount, penalty, kind: seller.kind, expires: seller.expires };
}
