import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import type { SellerQuote } from "../../../model/sale.ts";
import { MINUTE } from "../../../model/time.ts";
import type { Refunding } from "../../../ports/booking/seller.ts";
import {
  type Conversation,
  Currency,
  Id,
  isRejection,
  jsonOf,
  listOf,
  Rappen,
  REJECTIONS,
  send,
  UNCACHED,
} from "./api.ts";
import { unlessTurnedAway } from "./book.ts";
import { readBooking, ticketsIn } from "./booking.ts";

const QUOTE_LASTS = 20 * MINUTE;
/** For SBB's clock, and for a refund that it began at the last moment. */
const GRACE = 3 * MINUTE;
/** Not used, and returned before its first day. Another reason may claim something that we do not know. */
const PLAIN_REASONS = ["NICHT_BENUTZT", "RUECKGABE_VOR_1GELTUNGSTAG"];

/** Both are comma lists. */
interface QuoteToken {
  refundOfferIds: string;
  ticketIds: string;
}

const Reasons = z.array(
  z.object({
    ticketId: z.coerce.string(),
    refundReasons: z.array(z.object({ reasonId: z.string(), onlyIndividuallyRefundable: z.boolean().optional() })),
  }),
);

const RefundOffers = z.object({
  refundOfferPackage: z.object({
    refundOffers: z.array(
      z.object({ refundOfferId: Id, originalPrice: Rappen, refundableAmount: Rappen, currency: Currency }),
    ),
  }),
});

const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + amount, 0);

export async function quoteRefund(
  conversation: Conversation,
  bookingId: string,
  ids: string[],
): Promise<SellerQuote | undefined> {
  const tickets = ticketsIn(await readBooking(conversation, bookingId), ids);
  if (!tickets || tickets.some(({ state }) => state === "refunded" || state === "unknown")) return undefined;
  const ticketIds = tickets.filter(({ price }) => price > 0).map(({ ticketId }) => ticketId);
  const refundReasonId = ticketIds.length > 0 && (await reasonFor(conversation, bookingId, ticketIds));
  if (!refundReasonId) return undefined;

  const asked = conversation.clock();
  const offers = await send(conversation, {
    method: "GET",
    path: "/api/refund-offers",
    query: { ticketIds, refundReasonId },
    read: (reply) => (reply.status === 204 ? [] : RefundOffers.parse(jsonOf(reply)).refundOfferPackage.refundOffers),
  });
  const currency = offers[0]?.currency;
  const paid = sum(tickets.map(({ price }) => price));
  const back = sum(offers.map(({ refundableAmount }) => refundableAmount));
  // An offer does not name its tickets. Only its price shows that it is for these, and for no others.
  const isForThese = sum(offers.map(({ originalPrice }) => originalPrice)) === paid && back <= paid;
  const isSound = offers.every((offer) => offer.refundableAmount > 0 && offer.currency === currency);
  if (!currency || !isForThese || !isSound) return undefined;
  const token: QuoteToken = {
    refundOfferIds: offers.map(({ refundOfferId }) => refundOfferId).join(","),
    ticketIds: ticketIds.join(","),
  };
  return {
    token,
    amount: { minor: back, currency },
    penalty: { minor: paid - back, currency },
    kind: "money",
    expires: asked + QUOTE_LASTS,
  };
}

async function reasonFor(conversation: Conversation, bookingId: string, ids: string[]): Promise<string | undefined> {
  const listed = await send(conversation, {
    method: "GET",
    path: `/api/bookings/${bookingId}/refund-reasons`,
    readOnly: UNCACHED,
    read: (reply) => Reasons.parse(listOf(reply)),
  });
  const reasons = ids.map((id) => listed.find(({ ticketId }) => ticketId === id)?.refundReasons ?? []);
  const shared = (reasons[0] ?? [])
    .map(({ reasonId }) => reasonId)
    .filter((id) => reasons.every((ofTicket) => ofTicket.some(({ reasonId }) => reasonId === id)));
  const reason = PLAIN_REASONS.find((id) => shared.includes(id)) ?? (shared.length === 1 ? shared[0] : undefined);
  const isOneByOne = reason
    ? reasons
        .flat()
        .some(({ reasonId, onlyIndividuallyRefundable }) => reasonId === reason && onlyIndividuallyRefundable)
    : shared.length === 0 && reasons.every((ofTicket) => ofTicket.length > 0);
  if (isOneByOne && ids.length > 1) {
    throw new PerronError("NOT_REFUNDABLE", { code: "refund_one_by_one", seller: "SBB" });
  }
  return reason;
}

export async function refund(conversation: Conversation, quote: SellerQuote): Promise<Refunding> {
  const { refundOfferIds } = quote.token as QuoteToken;
  const made = await send(conversation, {
    method: "POST",
    path: "/api/refunds",
    body: `{"refundOfferIds":[${refundOfferIds}]}`,
    expect: REJECTIONS,
    read: (reply) => (isRejection(reply) ? undefined : z.array(z.object({ savTicketId: Id })).parse(jsonOf(reply))),
  }).catch(unlessTurnedAway);
  if (!made) return "refused";
  return made.length >= refundOfferIds.split(",").length ? "refunded" : "open";
}

export async function findRefund(
  conversation: Conversation,
  bookingId: string,
  quote: SellerQuote,
): Promise<Refunding> {
  const hasLapsed = conversation.clock() >= quote.expires + GRACE;
  const tickets = ticketsIn(
    await readBooking(conversation, bookingId),
    (quote.token as QuoteToken).ticketIds.split(","),
  );
  if (tickets?.every(({ state }) => state === "refunded")) return "refunded";
  if (!tickets?.every(({ state }) => state === "live" || state === "expired")) return "unclear";
  if (!hasLapsed) return "open";
  // How SBB marks a refunded ticket is not documented, so only one that it would still refund is surely untouched.
  return tickets.every(({ refundable }) => refundable) ? "refused" : "unclear";
}
