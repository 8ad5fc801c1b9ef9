import type { Place } from "../../../model/place.ts";
import type { Clock } from "../../../model/time.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import type { Connect } from "../../http/http.ts";
import { reach } from "./api.ts";
import { confirm, findSale, hold, release } from "./hold.ts";
import { findOffers } from "./offers.ts";
import { isOwn, searchPlaces } from "./places.ts";
import { findRefund, quoteRefund, refund } from "./refunds.ts";
import { liesIn, type OsdmSettings } from "./settings.ts";
import { tickets } from "./tickets.ts";

/** One provider that speaks UIC's Open Sales and Distribution Model. */
export function osdmSeller(settings: OsdmSettings, { connect, clock }: { connect: Connect; clock: Clock }): Seller {
  const osdm = reach(settings, connect, clock);
  const isServed = (place: Place) => isOwn(place) || osdm.countries.some((country) => liesIn(place, country));
  return {
    name: "osdm",
    test: osdm.test,
    deduplicates: osdm.deduplicates,
    findsTrains: true,
    sells: (from, to) => isServed(from) && isServed(to),
    findPlaces: (name, context) => searchPlaces(osdm, { name }, context),
    // `GET /versions` would be lighter, but not every provider has it.
    check: async (context) => void (await searchPlaces(osdm, { name: "Central" }, context, 0)),
    offers: (query, context) => findOffers(osdm, query, context),
    hold: (offer, details, request) => hold(osdm, offer, details, request),
    release: (held, request) => release(osdm, held, request),
    confirm: (held, request) => osdm.host.doing(request, confirm(osdm, held, request)),
    findSale: (held, request) => findSale(osdm, held, request),
    tickets: (sale, context) => tickets(osdm, sale, context),
    quoteRefund: (sale, some, context) => quoteRefund(osdm, sale, some, context),
    refund: (sale, quote, request) => osdm.host.doing(request, refund(osdm, sale, quote, request)),
    findRefund: (sale, quote, request) => findRefund(osdm, sale, quote, request),
  };
}
