import type { PurchaseReply } from "../../../../booking/orders/booking.ts";
import { formatMoney } from "../../../../model/money.ts";
import { bookingReferenceOf } from "../ids.ts";
import { outward, uncoveredOf } from "./journey.ts";

/** What a session and a booking's status share. */
export const shapeSummary = ({ reference, status, checkoutUrl, journeys, uncovered, test }: PurchaseReply) => ({
  booking_reference: bookingReferenceOf(reference),
  status: status === "awaiting_payment" ? "PENDING" : status.toUpperCase(),
  checkout_url: checkoutUrl,
  uncovered_legs: uncoveredOf(outward(journeys), uncovered),
  test: test || undefined,
});

export const notesOn = ({ notes, nextStep, reference, price: { rate, fare }, journeys }: PurchaseReply): string[] => [
  ...notes,
  nextStep,
  `The traveller's pages and mail call this booking ${reference}, which is taken here too.`,
  ...(rate
    ? [`The fare of ${formatMoney(fare)} is converted at the European Central Bank's rate of ${rate.date}.`]
    : []),
  ...(journeys.length > 1 ? ["The booking and its price also cover a return, which is not shown here."] : []),
];
