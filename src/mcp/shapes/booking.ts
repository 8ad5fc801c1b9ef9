import type { Offer } from "../../booking/offers/question.ts";
import type { BookingSummary, RefundOffer, TicketsSummary } from "../../booking/orders/summary.ts";
import { plainText } from "../../lib/text.ts";
import { isoTime } from "../../model/time.ts";
import { say } from "../notices/say.ts";
import type * as Public from "./booking-schemas.ts";
import { optionalList, shapeMoney } from "./fields.ts";

export const shapeOffer = (offer: Offer, zone: string): Public.Offer => ({
  id: offer.id,
  journey_ids: offer.journeyIds,
  seller: offer.seller,
  test: offer.test || undefined,
  fare_name: plainText(offer.fareName),
  class: offer.class,
  accommodation: offer.accommodation,
  total: shapeMoney(offer.price.total),
  service_fee: shapeMoney(offer.price.serviceFee),
  refundable: offer.refundable,
  exchangeable: offer.exchangeable,
  uncovered_legs: optionalList(
    offer.uncovered.map(({ journeyId, leg, from, to }) => ({
      journey_id: journeyId,
      leg,
      from: plainText(from),
      to: plainText(to),
    })),
  ),
  expires_at: isoTime(offer.expires, zone),
});

export function shapeSummary({
  reference,
  status,
  nextStep,
  test,
  price,
  checkoutUrl,
}: BookingSummary): Public.BookingSummary {
  const { rate } = price;
  return {
    reference,
    status,
    next_step: say(nextStep),
    test: test || undefined,
    total: shapeMoney(price.total),
    service_fee: shapeMoney(price.serviceFee),
    exchange: rate && {
      fare: shapeMoney(price.fare),
      date: rate.date,
      rates: [rate.from, rate.to].map(({ currency, perEuro }) => ({ currency, per_euro: perEuro })),
    },
    checkout_url: checkoutUrl,
  };
}

export const shapeTicketsSummary = (summary: TicketsSummary): Public.TicketsSummary => ({
  ...shapeSummary(summary),
  tickets: summary.tickets,
  refunded: summary.repaid && shapeMoney(summary.repaid),
  booking_url: summary.bookingUrl,
});

export const shapeRefund = (refund: RefundOffer, zone: string): Public.Refund => ({
  quote_id: refund.id,
  ticket_ids: refund.ticketIds,
  amount: shapeMoney(refund.amount),
  penalty: shapeMoney(refund.penalty),
  kind: refund.kind,
  expires_at: isoTime(refund.expires, zone),
});
