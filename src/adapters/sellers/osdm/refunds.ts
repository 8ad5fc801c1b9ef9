import { randomUUID } from "node:crypto";
import * as z from "zod/v4";
import type { Token } from "../../../model/offer.ts";
import type { SellerQuote } from "../../../model/sale.ts";
import { MINUTE } from "../../../model/time.ts";
import type { IdempotentRequest } from "../../../ports/booking/request.ts";
import type { Refunding } from "../../../ports/booking/seller.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { totalOf } from "../fares.ts";
import { bookingPath, call, isGone, keyFor, type Osdm } from "./api.ts";
import { bookingIdOf, getBooking } from "./booking.ts";
import { Id, list, maybe, Price, Reference, Text, Time } from "./fields.ts";
import { isIssued, type TicketToken } from "./tickets.ts";

const NOT_REFUNDABLE =
  /^(?:NO_RESULTS|OPERATION_NOT_PERMITTED|BOOKING_(?:BOOKING_ALREADY_CANCELLED|MODIFICATION_NOT_ALLOWED))$/;
/** For the provider's clock, and for a request that it took at the last moment. */
const GRACE = 2 * MINUTE;

const RefundOffer = z.object({
  id: Id,
  status: Text,
  validUntil: Time,
  fulfillments: list(Reference),
  refundableAmount: Price,
  refundFee: Price,
  issuedVouchers: list(z.unknown()),
  reimbursementMethod: maybe(z.object({ paymentMethod: Text })),
});
type RefundOffer = z.infer<typeof RefundOffer>;
const RefundOffers = z.object({ refundOffers: list(RefundOffer) });
const RefundStatus = z.object({ refundOffer: z.object({ status: z.string() }) });

interface QuoteToken {
  refundOfferId: string;
  /** Where the provider splits one refund into several. */
  furtherIds: string[];
  fulfillmentIds: string[];
}

const offerIdsOf = ({ token }: SellerQuote): string[] => {
  const { refundOfferId, furtherIds } = token as QuoteToken;
  return [refundOfferId, ...furtherIds];
};

const isVoucher = ({ issuedVouchers, reimbursementMethod }: RefundOffer): boolean =>
  issuedVouchers.length > 0 || reimbursementMethod?.paymentMethod === "VOUCHER";

export async function quoteRefund(
  osdm: Osdm,
  sale: Token,
  tickets: Token[],
  context: RequestContext,
): Promise<SellerQuote | undefined> {
  const bookingId = bookingIdOf(sale);
  const fulfillmentIds = (tickets as TicketToken[]).map(({ fulfillmentId }) => fulfillmentId);
  const { value = [] } = await call(
    osdm,
    {
      method: "POST",
      path: bookingPath(bookingId, "refund-offers"),
      body: { fulfillmentIds },
      idempotencyKey: randomUUID(),
      takes: ({ code }) => NOT_REFUNDABLE.test(code),
      read: (body) => RefundOffers.parse(body).refundOffers,
    },
    context,
  );
  const proposed = value.filter(({ status }) => status === "PROPOSED");
  const money = proposed.filter((offer) => !isVoucher(offer));
  const chosen = covering(fulfillmentIds, money) ?? covering(fulfillmentIds, proposed.filter(isVoucher)) ?? [];
  const [first, ...further] = chosen;
  if (!first) return undefined;
  const token: QuoteToken = { refundOfferId: first.id, furtherIds: further.map(({ id }) => id), fulfillmentIds };
  return {
    token,
    amount: totalOf(chosen.map(({ refundableAmount }) => refundableAmount)),
    penalty: totalOf(chosen.map(({ refundFee }) => refundFee)),
    kind: isVoucher(first) ? "voucher" : "money",
    expires: Math.min(...chosen.map(({ validUntil }) => validUntil)),
  };
}

/** Several offers may be alternatives or shares. These take back each of the tickets once, and no other. */
function covering(fulfillmentIds: string[], offers: RefundOffer[]): RefundOffer[] | undefined {
  const left = new Set(fulfillmentIds);
  const widestFirst = offers.toSorted(
    (a, b) => b.fulfillments.length - a.fulfillments.length || b.refundableAmount.minor - a.refundableAmount.minor,
  );
  const chosen: RefundOffer[] = [];
  for (const offer of widestFirst) {
    if (offer.fulfillments.length === 0 || !offer.fulfillments.every(({ id }) => left.has(id))) continue;
    for (const { id } of offer.fulfillments) left.delete(id);
    chosen.push(offer);
  }
  return left.size === 0 ? chosen : undefined;
}

export async function refund(
  osdm: Osdm,
  sale: Token,
  quote: SellerQuote,
  request: IdempotentRequest,
): Promise<Refunding> {
  for (const id of offerIdsOf(quote)) {
    const path = bookingPath(bookingIdOf(sale), "refund-offers", id);
    const { value: status, problem } = await call(
      osdm,
      {
        method: "PATCH",
        path,
        body: { status: "CONFIRMED" },
        idempotencyKey: keyFor(request.key, id),
        takes: () => true,
        read: (body) => RefundStatus.parse(body).refundOffer.status,
      },
      request,
    );
    if (status === "CONFIRMED") continue;
    const found = await findRefund(osdm, sale, quote, request);
    if (found !== "open" || !problem || !(isGone(problem) || NOT_REFUNDABLE.test(problem.code))) return found;
    // With the offer dropped, nothing that is still on its way can confirm it.
    await call(
      osdm,
      { method: "DELETE", path, idempotencyKey: keyFor(request.key, `drop ${id}`), takes: isGone },
      request,
    );
    return look(osdm, sale, quote, request, "refused");
  }
  return "refunded";
}

export const findRefund = (
  osdm: Osdm,
  sale: Token,
  quote: SellerQuote,
  request: IdempotentRequest,
): Promise<Refunding> => look(osdm, sale, quote, request, osdm.clock() > quote.expires + GRACE ? "refused" : "open");

async function look(
  osdm: Osdm,
  sale: Token,
  quote: SellerQuote,
  request: IdempotentRequest,
  ifUntouched: Refunding,
): Promise<Refunding> {
  const bookingId = bookingIdOf(sale);
  // The tickets first, so that a refund which lands between the two looks is seen as ours.
  const booking = await getBooking(osdm, bookingId, request);
  const statuses: (string | undefined)[] = [];
  for (const id of offerIdsOf(quote)) {
    const path = bookingPath(bookingId, "refund-offers", id);
    const read = (body: unknown) => RefundStatus.parse(body).refundOffer.status;
    const listed = booking?.refundOffers.find((offer) => offer.id === id)?.status;
    statuses.push(
      listed === "CONFIRMED" ? listed : (await call(osdm, { method: "GET", path, read, takes: isGone }, request)).value,
    );
  }
  if (statuses.every((status) => status === "CONFIRMED")) return "refunded";
  const isUntouched =
    statuses.every((status = "PROPOSED") => status === "PROPOSED") &&
    (quote.token as QuoteToken).fulfillmentIds.every((id) =>
      booking?.fulfillments.some((fulfillment) => fulfillment.id === id && isIssued(fulfillment)),
    );
  return isUntouched ? ifUntouched : "unclear";
}
