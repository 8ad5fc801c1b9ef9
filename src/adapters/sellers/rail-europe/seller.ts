import type { Place } from "../../../model/place.ts";
import type { Clock } from "../../../model/time.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import type { Connect } from "../../http/http.ts";
import { type Account, connectTo, SELLER } from "./api.ts";
import type { BookingToken } from "./booking.ts";
import { confirm, findSale, hold, release } from "./hold.ts";
import { suggest } from "./places.ts";
import { findRefund, quoteRefund, refund } from "./refunds.ts";
import { search } from "./search.ts";
import { downloader, tickets } from "./tickets.ts";

const mayBeServed = ({ kind, zone }: Place) => (kind === "stop" || kind === "city") && zone.startsWith("Europe/");

export function railEuropeSeller(
  account: Account & { test: boolean },
  { connect, clock }: { connect: Connect; clock: Clock },
): Seller {
  const api = connectTo(account, connect, clock);
  const download = downloader(connect, account.url);
  return {
    name: SELLER,
    test: account.test,
    deduplicates: false,
    findsTrains: true,

    sells: (from, to) => mayBeServed(from) && mayBeServed(to),
    findPlaces: async (text, context) => (await suggest(api, text, context)).map(({ place }) => place),
    async check(context) {
      await suggest(api, "check", context, 0);
    },
    offers: (query, context) => search(api, query, context),

    hold: (offer, details, request) => hold(api, offer, details, request),
    release: (held, request) => release(api, held, request),
    confirm: (held, request) => api.doing(request, confirm(api, held, request)),
    findSale: (held, request) => findSale(api, held, request),
    tickets: (sale, context) => tickets(api, download, sale as BookingToken, context),

    quoteRefund: (sale, _tickets, context) => quoteRefund(api, sale as BookingToken, context),
    refund: (sale, quote, request) => api.doing(request, refund(api, sale as BookingToken, quote, request)),
    findRefund: (sale, quote, request) => findRefund(api, sale as BookingToken, quote, clock(), request),
  };
}
