import { tidyId } from "../../lib/text.ts";
import type { CancelDialog } from "../../model/dialog.ts";
import type { CancellationOutcome } from "../../model/notices/bookings.ts";
import type { Order, Quote, Refund } from "../../model/order.ts";
import type { UserContext } from "../../ports/context.ts";
import { linksOf } from "../checkout/links.ts";
import { sumsOf } from "../checkout/price.ts";
import { refuses, waysOf } from "../dialog.ts";
import {
  findOrder,
  type RefundOffer,
  refundOffer,
  type TicketsSummary,
  upToDate,
  withTickets,
} from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { openQuote } from "./refunds.ts";

const OUTCOMES: Record<Refund["stage"], CancelReply["outcome"]> = {
  asked: "pending",
  cancelled: "cancelled",
  done: "cancelled",
  refused: "refused",
};

export interface CancelQuestion {
  reference: string;
  quoteId: string;
}

export interface CancelReply extends TicketsSummary {
  outcome: CancellationOutcome;
  refund: RefundOffer;
  confirmUrl?: string;
}

const buyerCanBeAsked = ({ buyer }: Order, { user, elicit }: UserContext): boolean =>
  user !== undefined && user === buyer && elicit !== undefined;

/** Unless `mayCancel` says more, only the buyer's own answer cancels: in their client's dialog, or on the booking page. */
export async function cancel(
  question: CancelQuestion,
  ports: BookingPorts,
  context: UserContext,
  mayCancel = buyerCanBeAsked,
): Promise<CancelReply> {
  const order = await findOrder(question.reference, ports, context);
  const quoteId = tidyId(question.quoteId);
  const takenUp = ({ refunds }: Order) => refunds.find(({ id }) => id === quoteId);
  const quote = takenUp(order) ?? openQuote(order, quoteId, ports.clock());
  const reply = async (latest: Order, outcome = OUTCOMES[takenUp(latest)?.stage ?? "asked"]) => ({
    ...(await withTickets(latest, ports)),
    outcome,
    refund: refundOffer(quote),
  });
  if (takenUp(order)) return reply(order);

  if (!mayCancel(order, context)) {
    const confirmUrl = linksOf(await ports.baseUrl(), order).confirmRefund(quote.id);
    return { ...(await reply(order, "needs_confirmation")), confirmUrl };
  }
  if (refuses(context, dialogFor(order, quote), order.language)) return reply(order, "declined");

  context.signal.throwIfAborted();
  context.progress?.("Cancelling the tickets");
  const cancelling = await (await ports.orderService()).cancel(order.reference, quote.id);
  return reply(await upToDate(cancelling, ports, context));
}

function dialogFor({ reference, offer, price, tickets, test, direct }: Order, quote: Quote): CancelDialog {
  const { amount, penalty } = sumsOf(quote);
  return {
    code: "cancel_tickets",
    reference,
    ways: waysOf(offer),
    total: price.total,
    isTest: test,
    quoteId: quote.id,
    ticketIds: quote.ticketIds,
    ticketCount: tickets.length,
    amount,
    penalty,
    isVoucher: quote.seller.kind === "voucher",
    serviceFee: direct ? undefined : price.serviceFee,
  };
}
