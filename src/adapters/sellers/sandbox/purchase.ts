import { createHash, randomUUID } from "node:crypto";
import { ridesOf } from "../../../model/journey.ts";
import { serviceName } from "../../../model/line.ts";
import { percentOf } from "../../../model/money.ts";
import type { Details, SellerOffer } from "../../../model/offer.ts";
import type { SellerQuote } from "../../../model/sale.ts";
import { DAY, HOUR, type Instant, isoTime, localDay, MINUTE, offsetAt } from "../../../model/time.ts";
import type { Call, Moment } from "../../../model/trip.ts";
import { anyRefunded, type Booking, bookingsOf, sum } from "./books.ts";
import type { OfferToken } from "./offers.ts";
import { REFUND_FEE_PERCENT } from "./tariff.ts";

/** The token of a hold and of its sale. It carries what the ledger must not hold, since orders are stored encrypted. */
export interface Purchase
  extends Pick<SellerOffer, "fareName" | "class" | "accommodation" | "refundable" | "terms" | "phrasing"> {
  /** The key in the ledger. */
  entry: string;
  travellers: { name: string; carrierReference: string }[];
  /** Out, and back. */
  directions: { service: string; from: PrintedStop; to: PrintedStop }[][];
  /** Midnight before the first departure. */
  validFrom: Instant;
  departs: Instant;
  validUntil: Instant;
}

export interface PrintedStop {
  name: string;
  /** Local: `2027-03-28 22:00`. */
  time: string;
}

/** Leaves room for a delay. */
const VALID_AFTER_ARRIVAL = 3 * HOUR;

const digest = (...parts: string[]) => createHash("sha256").update(parts.join("\n")).digest("hex");

/** The same `seed` gives the same entry and references, and neither can be worked out from the other. */
export function purchaseOf(offer: SellerOffer, details: Details, seed: string): Purchase {
  const { fareName, accommodation, refundable, terms, phrasing } = offer;
  const directions = offer.journeys.map(ridesOf);
  const [first, last] = [directions.at(0)?.at(0), directions.at(-1)?.at(-1)];
  if (!first || !last) throw new Error("The offer has no ride.");
  return {
    entry: bookingsOf((offer.token as OfferToken).id) + digest("entry", seed).slice(0, 32),
    fareName,
    class: offer.class,
    accommodation,
    refundable,
    terms,
    phrasing,
    travellers: details.travellers.map(({ firstName, lastName }, index) => ({
      name: `${firstName} ${lastName}`,
      carrierReference: `SBX${digest("reference", seed, String(index)).slice(0, 8).toUpperCase()}`,
    })),
    directions: directions.map((rides) =>
      rides.map(({ line, number, from, to }) => ({
        service: serviceName({ line, number }),
        from: printedStop(from, from.departure),
        to: printedStop(to, to.arrival),
      })),
    ),
    validFrom: midnightBefore(first.from.departure.planned, first.from.stop.zone),
    departs: first.from.departure.planned,
    validUntil: last.to.arrival.planned + VALID_AFTER_ARRIVAL,
  };
}

const printedStop = ({ stop }: Call, { planned }: Moment): PrintedStop => ({
  name: stop.name,
  time: isoTime(planned, stop.zone).slice(0, 16).replace("T", " "),
});

function midnightBefore(instant: Instant, zone: string): Instant {
  const wallClock = localDay(instant, zone) * DAY;
  return wallClock - offsetAt(wallClock - offsetAt(wallClock, zone), zone);
}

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
