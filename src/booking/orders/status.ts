import { arrivalOf, departureOf } from "../../model/journey.ts";
import type { BookingStatus, Order, Ticket } from "../../model/order.ts";
import type { TicketStatus } from "../../model/sale.ts";
import { type Instant, instantIn, isoDate, localDay } from "../../model/time.ts";
import { needsOperator } from "./transitions.ts";

/** An order's state in the words of the public surface. */
export function bookingStatus(order: Order): BookingStatus {
  if (needsOperator(order)) return "needs_attention";
  if (order.ending === "withdrawn") return "cancelled";
  const unpaid = order.ending === "expired" ? "expired" : "failed";
  switch (order.state) {
    case "details":
    case "holding":
    case "repriced":
    case "opening_payment":
    case "paying":
      return order.direct ? "processing" : "awaiting_payment";
    case "held":
    case "confirming":
    case "capturing":
    case "pending":
    case "withdrawing":
    case "issuing":
    case "cancelling":
      return "processing";
    case "repaying":
      return "refunding";
    case "unwinding":
      return order.paid ? "refunding" : unpaid;
    case "closed":
      return order.paid?.charged ? "refunded" : unpaid;
    case "confirmed":
      return afterRefunds(order);
  }
}

export const takesDetails = ({ state, expires }: Order, now: Instant): boolean => state === "details" && now < expires;

function afterRefunds(order: Order): BookingStatus {
  const refunded = order.tickets.filter((ticket) => ticket.refunded).length;
  if (refunded === 0) return "confirmed";
  if (refunded < order.tickets.length) return "partially_refunded";
  return repaid(order) > 0 ? "refunded" : "cancelled";
}

/** Minor units that have gone back to the buyer for tickets taken back. */
export const repaid = ({ refunds }: Order): number =>
  refunds.reduce(
    (sum, { stage, seller, amount }) => sum + (stage === "done" && seller.kind === "money" ? amount.minor : 0),
    0,
  );

export const travelEnds = ({ offer }: Order): Instant =>
  Math.max(...offer.journeys.map((journey) => arrivalOf(journey).planned));

/** Where the seller states no validity, a ticket counts from the first day of travel to the end of the last. */
export function ticketStatus(order: Order, ticket: Ticket, now: Instant): TicketStatus {
  if (ticket.refunded) return "refunded";
  const [out] = order.offer.journeys;
  const zone = out?.legs[0].from.stop.zone ?? "UTC";
  const midnight = (time: Instant, daysOn = 0) => instantIn(isoDate(localDay(time, zone) + daysOn), zone);
  if (now < (ticket.validFrom ?? midnight(out ? departureOf(out).planned : now))) return "not_yet_valid";
  return now > (ticket.validUntil ?? midnight(travelEnds(order), 1)) ? "expired" : "valid";
}
