import { bookingsOf, isSold, sum } from "../books.ts";

/** What the seller's books say of every hold on one offer. Each search gives new offers. Amounts are minor units. */
export async function auditSales(ledger, offer) {
  const bookings = await ledger.entries(bookingsOf(offer.token.id));
  const refunds = bookings.flatMap((booking) => booking.refunds);
  return {
    holds: bookings.length,
    /** Neither sold nor given up. One that nobody has asked about since it lapsed still counts. */
    openHolds: bookings.filter((booking) => !booking.ended && !isSold(booking)).length,
    sales: sum(bookings.map(({ sales }) => sales.length)),
    sold: sum(bookings.map(({ sales, prices }) => sales.length * sum(prices))),
    refunds: refunds.length,
    refunded: sum(refunds.map(({ minor }) => minor)),
    /** Positions in the party, once for each time that the ticket came back. */
    refundedTickets: refunds.flatMap(({ tickets }) => tickets),
  };
}
