import type { Instant } from "../../../model/time.ts";

/** One hold and all that came of it. It names no person, place or carrier reference. Amounts are minor units. */
export interface Booking {
  format: 1;
  currency: string;
  /** Of each traveller's ticket. */
  prices: number[];
  expires: Instant;
  /** Released, refused or lapsed: it can no longer be sold. */
  ended?: boolean;
  /** More than one means that it was sold twice. */
  sales: { at: Instant }[];
  refunds: { quote: string; tickets: number[]; minor: number }[];
  refusedQuotes: string[];
}

/** The ledger keys of an offer's bookings begin with this. */
export const bookingsOf = (offerId: string): string => `sandbox-booking:${offerId}:`;

export const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

export const isSold = ({ sales }: Booking): boolean => sales.length > 0;

/** What is sold stays sold. */
export const end = (booking: Booking): Booking => (isSold(booking) ? booking : { ...booking, ended: true });

/** Written down, so that a process whose clock is behind cannot sell what another has called lapsed. */
export const lapse = (booking: Booking, now: Instant): Booking => (now < booking.expires ? booking : end(booking));

export function sell(booking: Booking, now: Instant, deduplicates: boolean): Booking {
  if (booking.ended || (deduplicates && isSold(booking))) return booking;
  return { ...booking, sales: [...booking.sales, { at: now }] };
}

export const withdraw = (booking: Booking): Booking => ({ ...booking, sales: [], ended: true });

export const anyRefunded = ({ refunds }: Booking, tickets: number[]): boolean =>
  refunds.some((refund) => refund.tickets.some((ticket) => tickets.includes(ticket)));

export function refundOutcome({ refunds, refusedQuotes }: Booking, quote: string) {
  if (refunds.some((refund) => refund.quote === quote)) return "refunded";
  return refusedQuotes.includes(quote) ? "refused" : "open";
}

export const refuseQuote = (booking: Booking, quote: string): Booking =>
  refundOutcome(booking, quote) === "open" ? { ...booking, refusedQuotes: [...booking.refusedQuotes, quote] } : booking;

export function takeBack(booking: Booking, refund: Booking["refunds"][number], deduplicates: boolean): Booking {
  const outcome = refundOutcome(booking, refund.quote);
  if (outcome === "refused" || (outcome === "refunded" && deduplicates)) return booking;
  if (outcome === "open" && anyRefunded(booking, refund.tickets)) return refuseQuote(booking, refund.quote);
  return { ...booking, refunds: [...booking.refunds, refund] };
}
