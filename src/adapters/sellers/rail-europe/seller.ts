import type { Place } from "../../../model/place.ts";
import type { Clock } from "../../../model/time.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import type { Connect } from "../../http/http.ts";
import { type Account, connectTo, SELLER } from "./api.ts";
import type { BookingToken } from "./booking.ts";
import { hold, release } from "./hold.ts";
import { suggest } from "./places.ts";
import { findRefund, quoteRefund, refund } from "./refunds.ts";
import { confirm, findSale } from "./sale.ts";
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

    hold: (offer, details, deed) => hold(api, offer, details, deed),
    release: (held, deed) => release(api, held, deed),
    confirm: (held, deed) => api.doing(deed, confirm(api, held, deed)),
    findSale: (held, deed) => findSale(api, held, deed),
    tickets: (sale, context) => tickets(api, download, sale as BookingToken, context),

    quoteRefund: (sale, _tickets, context) => quoteRefund(api, sale as BookingToken, context),
    refund: (sale, quote, deed) => api.doing(deed, refund(api, sale as BookingToken, quote, deed)),
    findRefund: (sale, quote, deed) => findRefund(api, sale as BookingToken, quote, clock(), deed),
  };
}
