import { randomUUID } from "node:crypto";
import { percentOf } from "../../../model/money.ts";
import type { SellerQuote } from "../../../model/sale.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import { anyRefunded, type Booking, sum } from "./books.ts";
import type { Purchase } from "./purchase.ts";
import { REFUND_FEE_PERCENT } from "./tariff.ts";

export interface QuoteToken {
  quote: string;
  /** Positions in the party. */
  tickets: number[];
}

const QUOTE_LASTS = 30 * MINUTE;

export function quoteFor(
  purchase: Purchase,
  booking: Booking,
  tickets: number[],
  now: Instant,
): SellerQuote | undefined {
  const prices = booking.prices.filter((_, index) => tickets.includes(index));
  const areOpen = tickets.length > 0 && prices.length === tickets.length && !anyRefunded(booking, tickets);
  if (!areOpen || purchase.refundable === "no" || now >= purchase.departs) return undefined;

  const { currency } = booking;
  const isFree = now < purchase.validFrom;
  // Ticket by ticket, so that the fee is the same whether they come back together or alone.
  const fee = isFree ? 0 : sum(prices.map((minor) => percentOf({ minor, currency }, REFUND_FEE_PERCENT).minor));
  return {
    token: { quote: randomUUID(), tickets } satisfies QuoteToken,
    amount: { minor: sum(prices) - fee, currency },
    penalty: { minor: fee, currency },
    kind: "money",
    expires: Math.min(now + QUOTE_LASTS, isFree ? purchase.validFrom : purchase.departs),
  };
}
