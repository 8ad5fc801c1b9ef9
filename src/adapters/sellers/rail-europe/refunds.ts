import * as z from "zod/v4";
import type { SellerQuote } from "../../../model/sale.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import type { Refunding } from "../../../ports/booking/seller.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient } from "../../http/http.ts";
import { totalOf } from "../fares.ts";
import { ask, attempt, Id, Moment, NAME, Price, PriceAndFees } from "./api.ts";
import { type BookingToken, pathOf, readBooking } from "./booking.ts";

/** For a confirmation that arrived just before its quote lapsed, and for clocks that differ. */
const GRACE = 5 * MINUTE;

const Eligibility = z.object({
  bookingItems: z.tuple([
    z.object({ cancelationEligibility: z.object({ eligible: z.boolean().nullish() }).nullish() }),
  ]),
});

const RefundType = z.enum(["MONETARY", "VOUCHER"]).nullish();

const Operation = z
  .object({
    id: Id,
    status: z.string(),
    expirationDate: Moment,
    refundType: RefundType,
    balancePrices: PriceAndFees,
    items: z.array(
      z.object({ penaltyPrices: Price.nullish(), delayed: z.boolean().nullish(), refundType: RefundType }),
    ),
  })
  .transform(({ id, status, expirationDate, refundType, balancePrices: { price, fees }, items }) => {
    // Which sign a fee for refunding has is not specified. Either way it does not come back.
    const nothing = { ...price, minor: 0 };
    const charges = fees.map((fee) => ({ ...fee, minor: Math.abs(fee.minor) }));
    const isVoucher = refundType === "VOUCHER" || items.some((item) => item.refundType === "VOUCHER");
    const quote: SellerQuote = {
      token: { operationId: id },
      amount: { ...price, minor: price.minor - totalOf([nothing, ...charges]).minor },
      penalty: totalOf([nothing, ...charges, ...items.flatMap(({ penaltyPrices }) => penaltyPrices ?? [])]),
      kind: isVoucher ? "voucher" : "money",
      expires: expirationDate,
    };
    return { status, quote, isDelayed: items.some(({ delayed }) => delayed) };
  });
type Operation = z.infer<typeof Operation>;

export async function quoteRefund(api: HttpClient, { bookingId, itemId }: BookingToken, context: RequestContext) {
  const { bookingItems } = await readBooking(api, bookingId, Eligibility, context);
  if (bookingItems[0].cancelationEligibility?.eligible === false) return undefined;
  const json = { type: "REFUND", items: [{ id: itemId }] };
  const reply = await attempt(api, { method: "POST", path: `${pathOf(bookingId)}/refunds`, json }, Operation, context);
  if (reply === "declined") return undefined;
  if (reply === "invalid" || reply.status !== "QUOTED") throw new Error(`${NAME} gave no refund quote.`);
  return reply.quote.amount.minor >= 0 ? reply.quote : undefined;
}

const operationPath = ({ bookingId }: BookingToken, { token }: SellerQuote): string =>
  `${pathOf(bookingId)}/refunds/${(token as { operationId: string }).operationId}`;

export async function refund(api: HttpClient, sale: BookingToken, quote: SellerQuote, context: RequestContext) {
  const path = operationPath(sale, quote);
  const reply = await attempt(api, { method: "POST", path: `${path}/confirm`, json: {} }, Operation, context);
  if (typeof reply !== "string") return refundingOf(reply, quote);
  const operation = await ask(api, { method: "GET", path }, Operation, context);
  return operation.status === "QUOTED" ? "refused" : refundingOf(operation, quote);
}

export async function findRefund(
  api: HttpClient,
  sale: BookingToken,
  quote: SellerQuote,
  now: Instant,
  context: RequestContext,
): Promise<Refunding> {
  const operation = await ask(api, { method: "GET", path: operationPath(sale, quote) }, Operation, context);
  const hasLapsed = operation.status === "QUOTED" && now > operation.quote.expires + GRACE;
  return hasLapsed ? "refused" : refundingOf(operation, quote);
}

function refundingOf({ status, isDelayed, quote }: Operation, agreed: SellerQuote): Refunding {
  if (status === "QUOTED" || status === "WAITING_CHECK_FRAUD") return "open";
  const isAsAgreed =
    quote.kind === agreed.kind &&
    quote.amount.minor === agreed.amount.minor &&
    quote.amount.currency === agreed.amount.currency;
  if (status !== "CONFIRMED" || !isAsAgreed) return "unclear";
  return isDelayed ? "open" : "refunded";
}
