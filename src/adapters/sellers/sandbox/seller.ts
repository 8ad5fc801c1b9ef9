import { randomUUID } from "node:crypto";
import { wordingOf } from "../../../i18n/catalogue.ts";
import type { Details, SellerOffer, Token } from "../../../model/offer.ts";
import type { Hold, SellerQuote } from "../../../model/sale.ts";
import { type Clock, MINUTE } from "../../../model/time.ts";
import { type Faults, faultyStep, type Ledger } from "../../../ports/booking/sandbox.ts";
import type { Seller, Selling } from "../../../ports/booking/seller.ts";
import { areMet } from "../fares.ts";
import {
  type Booking,
  end,
  isSold,
  lapse,
  refundOutcome,
  refuseQuote,
  sell,
  sum,
  takeBack,
  withdraw,
} from "./books.ts";
import { answer, offersFor } from "./offers.ts";
import type { TicketFace } from "./pdf.ts";
import { type Purchase, purchaseOf, type QuoteToken, quoteFor } from "./purchase.ts";

export interface SandboxSellerOptions {
  ledger: Ledger;
  clock: Clock;
  faults?: Faults;
  /** Without it, a repeated `confirm` or `refund` is done again. */
  deduplicates?: boolean;
  /** Without it, there is no `findSale`. */
  canBeAsked?: boolean;
  makePdf?: (face: TicketFace) => Promise<Uint8Array>;
}

const HOLD_LASTS = 30 * MINUTE;
const DEARER = 1.1;

const lazyPdf = async (face: TicketFace) => (await import("./pdf.ts")).ticketPdf(face);

/** Sells invented tickets for any planned journey, and keeps books of its own as a real seller does. */
export function sandboxSeller(options: SandboxSellerOptions): Seller {
  const { ledger, clock, faults, deduplicates = true, canBeAsked = true, makePdf = lazyPdf } = options;

  const read = async ({ entry }: Purchase) => known(await ledger.read<Booking>(entry));
  const amend = (token: Token, change: (booking: Booking) => Booking) =>
    ledger.update<Booking>((token as Purchase).entry, (booking) => change(lapse(known(booking), clock())));
  const lapseQuote = (booking: Booking, { token, expires }: SellerQuote) =>
    clock() < expires ? booking : refuseQuote(booking, (token as QuoteToken).quote);

  const findSale: Seller["findSale"] = (hold, request) =>
    faultyStep(faults, "find_sale", request, async (verdict): Promise<Selling> => {
      return verdict ? { outcome: "unclear" } : sellingOf(hold, await amend(hold.token, (booking) => booking));
    });

  return {
    name: "sandbox",
    test: true,
    deduplicates,
    billsContract: true,
    sells: () => true,

    offers: (query, context) =>
      faultyStep(faults, "offers", context, async (verdict) =>
        verdict ? answer([]) : offersFor(query, clock(), context.language),
      ),

    hold: (offer, details, request) =>
      faultyStep(faults, "hold", request, async (verdict) => {
        if (verdict === "refuse" || verdict === "sold_out") return { outcome: "sold_out" };
        if (verdict === "bad_details" || !areComplete(details, offer)) return { outcome: "bad_details" };
        const purchase = purchaseOf(offer, details, deduplicates ? request.key : randomUUID());
        const fresh: Booking = {
          format: 1,
          currency: offer.fare.currency,
          prices: ticketPrices(offer).map((minor) => (verdict === "dearer" ? Math.round(minor * DEARER) : minor)),
          expires: clock() + HOLD_LASTS,
          sales: [],
          refunds: [],
          refusedQuotes: [],
        };
        const { prices, currency, expires } = await ledger.update<Booking>(purchase.entry, (held) => held ?? fresh);
        return { outcome: "held", hold: { token: purchase, fare: { minor: sum(prices), currency }, expires } };
      }),

    release: (hold, request) =>
      faultyStep(faults, "release", request, async (verdict) => {
        if (!verdict) await amend(hold.token, end);
      }),

    confirm: (hold, request) =>
      faultyStep(faults, "confirm", request, async (verdict) =>
        sellingOf(hold, await amend(hold.token, verdict ? end : (booking) => sell(booking, clock(), deduplicates))),
      ),

    async withdraw(sale) {
      await amend(sale, withdraw);
      return "withdrawn";
    },

    ...(canBeAsked && { findSale }),

    tickets: (sale, context) =>
      faultyStep(faults, "tickets", context, async (verdict) => {
        const purchase = sale as Purchase;
        const { sales, prices, currency } = await read(purchase);
        const issued = sales[0]?.at;
        if (verdict || issued === undefined) return undefined;
        const { validFrom, validUntil } = purchase;
        const { language } = wordingOf(context.language);
        return Promise.all(
          purchase.travellers.map(async ({ name, carrierReference }, traveller) => {
            const price = { minor: prices[traveller] ?? 0, currency };
            const pdf = await makePdf({ purchase, name, carrierReference, price, issued, language });
            const documents = [{ mediaType: "application/pdf", base64: Buffer.from(pdf).toString("base64"), language }];
            return { token: traveller, traveller, validFrom, validUntil, carrierReference, documents };
          }),
        );
      }),

    quoteRefund: (sale, tickets, context) =>
      faultyStep(faults, "quote_refund", context, async (verdict) =>
        verdict ? undefined : quoteFor(sale as Purchase, await read(sale as Purchase), tickets as number[], clock()),
      ),

    refund: (sale, quote, request) =>
      faultyStep(faults, "refund_tickets", request, async (verdict) => {
        const refund = { ...(quote.token as QuoteToken), minor: quote.amount.minor };
        const booking = await amend(sale, (latest) =>
          verdict ? refuseQuote(latest, refund.quote) : takeBack(lapseQuote(latest, quote), refund, deduplicates),
        );
        return refundOutcome(booking, refund.quote);
      }),

    findRefund: (sale, quote, request) =>
      faultyStep(faults, "find_refund", request, async (verdict) => {
        if (verdict) return "unclear";
        const booking = await amend(sale, (latest) => lapseQuote(latest, quote));
        return refundOutcome(booking, (quote.token as QuoteToken).quote);
      }),
  };
}

function known(booking: Booking | undefined): Booking {
  if (!booking) throw new Error("The sandbox seller has no such booking.");
  return booking;
}

const sellingOf = (hold: Hold, booking: Booking): Selling =>
  isSold(booking) ? { outcome: "sold", sale: hold.token } : { outcome: booking.ended ? "not_sold" : "open" };

function ticketPrices({ lines }: SellerOffer): number[] {
  const prices: number[] = [];
  for (const { traveller = 0, amount } of lines) prices[traveller] = (prices[traveller] ?? 0) + amount.minor;
  return prices;
}

const areComplete = ({ travellers }: Details, offer: SellerOffer): boolean =>
  travellers.length === ticketPrices(offer).length &&
  travellers.every(({ firstName, lastName }) => firstName && lastName) &&
  areMet(offer.needs, travellers);
