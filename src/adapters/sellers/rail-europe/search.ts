import type { Notice } from "../../../model/notice.ts";
import { distinctNotices } from "../../../model/notice.ts";
import type { SellerOffer } from "../../../model/offer.ts";
import { isoTime } from "../../../model/time.ts";
import type { OfferQuery } from "../../../ports/booking/seller.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { HttpClient } from "../../http/http.ts";
import { ask, NAME, type RailEuropeRequest } from "./api.ts";
import { offersOf, Page } from "./offers.ts";
import { ownPlace, placeRef } from "./places.ts";
import { searchParty } from "./travellers.ts";

const SEARCHES = "/offers/point-to-point/searches";
/** Searches are charged for above a share of the bookings, so later trains are fetched only if there are too few. */
const ENOUGH_TRAINS = 3;
const MAX_PAGES = 3;

export async function search(
  api: HttpClient,
  query: OfferQuery,
  context: RequestContext,
): Promise<Answer<SellerOffer[]>> {
  const legs = await Promise.all(
    query.bounds.map(async ({ from, to, time }) => {
      const [origin, destination] = await Promise.all([ownPlace(api, from, context), ownPlace(api, to, context)]);
      const departure = isoTime(time, origin.zone).slice(0, 19);
      return { origin: placeRef(origin), destination: placeRef(destination), departure, directOnly: false };
    }),
  );
  const post = (call: Omit<RailEuropeRequest, "method">) =>
    ask(api, { method: "POST", budget: "looking", ...call }, Page, context);
  // A place's code begins with its country: `FR:paris`.
  const countries = legs.flatMap(({ origin, destination }) =>
    [origin, destination].map(({ code }) => code.slice(0, 2)),
  );
  const party = searchParty(query.party, countries);
  const json = { legs, travelers: party.travelers, multiProviderEnabled: true };
  const first = await post({ path: SEARCHES, json, readOnly: { cacheMs: 0 } });
  const pages = [first];
  const notes: Notice[] = [...party.notes, { code: "booking_fee_possible", seller: NAME }];

  let offers = offersOf(pages, query);
  while (pages.length < MAX_PAGES && trainsIn(offers) < ENOUGH_TRAINS) {
    const known = solutionsIn(pages);
    try {
      pages.push(await post({ path: `${SEARCHES}/${first.id}`, query: { page: "next" } }));
    } catch (error) {
      if (offers.length === 0) throw error;
      notes.push({ code: "offers_missing", seller: NAME, gap: "later_trains" });
    }
    if (solutionsIn(pages) === known) break;
    offers = offersOf(pages, query);
  }
  const offered = new Set(offers.flatMap(({ journeys }) => journeys));
  const trains = pages.flatMap((page) => page.trains).filter(({ journey }) => offered.has(journey));
  notes.push(...distinctNotices(trains.flatMap(({ warnings }) => warnings)));
  if (pages.some(({ isPartial }) => isPartial)) notes.push({ code: "offers_missing", seller: NAME, gap: "unknown" });
  return { value: offers, credits: [{ name: NAME, attribution: NAME }], notes };
}

const trainsIn = (offers: SellerOffer[]): number =>
  new Set(offers.map(({ journeys }) => journeys[0]?.legs[0].from.departure.planned)).size;

const solutionsIn = (pages: Page[]): number => new Set(pages.flatMap(({ trains }) => trains.map(({ id }) => id))).size;
