import { randomUUID } from "node:crypto";
import type { Token } from "../../../model/offer.ts";
import type { Clock } from "../../../model/time.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect } from "../../http/http.ts";
import { signedIn } from "../signed-in.ts";
import { type Conversation, NAME } from "./api.ts";
import { type BookingStatus, book, withdraw } from "./book.ts";
import { fetchTickets, type SaleToken, type TicketToken } from "./booking.ts";
import { findOffers } from "./offers.ts";
import { type HoldToken, prebook } from "./prebook.ts";
import { findRefund, quoteRefund, refund } from "./refunds.ts";
import { findStations, mayBeSwiss } from "./stations.ts";

export interface SwissMobilitySettings {
  url: string;
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope: string;
  contractId: string;
  bookingStatus: BookingStatus;
  test: boolean;
}

/** SBB's partner API (B2P). */
export function swissMobilitySeller(
  settings: SwissMobilitySettings,
  { connect, clock }: { connect: Connect; clock: Clock },
): Seller {
  const whenRefused = "Check PERRON_SWISS_MOBILITY_CLIENT_ID, _CLIENT_SECRET, _SCOPE and _CONTRACT_ID.";
  const http = signedIn(
    connect({ name: "SBB", url: settings.url, headers: { "x-contract-id": settings.contractId }, whenRefused }),
    {
      tokens: connect({ name: "SBB's sign-in", url: settings.tokenUrl, whenRefused }),
      form: { client_id: settings.clientId, client_secret: settings.clientSecret, scope: settings.scope },
      clock,
    },
  );
  const conversation = (id: string, { signal, language }: RequestContext): Conversation => ({
    http,
    clock,
    id,
    signal,
    language,
  });
  const about = (token: Token, context: RequestContext) =>
    conversation((token as HoldToken | SaleToken).conversationId, context);
  const bookingIdOf = (sale: Token) => (sale as SaleToken).bookingId;
  // The id is part of what tells cached requests apart, so all look-ups of stations share one.
  const lookupId = randomUUID();
  const lookup = ({ signal }: RequestContext) => conversation(lookupId, { signal });

  return {
    name: NAME,
    test: settings.test,
    deduplicates: false,
    findsTrains: true,
    billsContract: true,

    sells: (from, to) => mayBeSwiss(from) && mayBeSwiss(to),
    findPlaces: (text, context) => findStations(lookup(context), text),
    check: async (context) => void (await findStations(conversation(randomUUID(), context), "Bern", 0)),
    offers: (query, context) => findOffers(conversation(randomUUID(), context), lookup(context), query),

    hold: (offer, details, request) => prebook(conversation(request.key, request), offer, details),
    // There is no call for it: a prebooking lapses.
    release: async () => {},
    confirm: (hold, request) => http.doing(request, book(about(hold.token, request), hold, settings.bookingStatus)),
    withdraw: (sale, request) => withdraw(about(sale, request), bookingIdOf(sale)),
    tickets: (sale, context) => fetchTickets(about(sale, context), sale as SaleToken),

    quoteRefund(sale, tickets, context) {
      const ids = (tickets as TicketToken[]).map(({ ticketId }) => ticketId);
      return quoteRefund(about(sale, context), bookingIdOf(sale), ids);
    },
    refund: (sale, quote, request) => http.doing(request, refund(about(sale, request), quote)),
    findRefund: (sale, quote, request) => findRefund(about(sale, request), bookingIdOf(sale), quote),
  };
}
