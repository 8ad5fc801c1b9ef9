import { randomUUID } from "node:crypto";
import { PerronError } from "../../../model/errors.ts";
import { departureOf } from "../../../model/journey.ts";
import type { Notice } from "../../../model/notice.ts";
import { distinctNotices } from "../../../model/notice.ts";
import type { SellerOffer } from "../../../model/offer.ts";
import { isoTime } from "../../../model/time.ts";
import type { Bound, OfferQuery } from "../../../ports/booking/seller.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import { type PhrasedOffer, worded } from "../phrased.ts";
import { call, type Osdm } from "./api.ts";
import { anonymousPassenger, passengerRef } from "./passengers.ts";
import { refOf, stationFor } from "./places.ts";
import { readOffers, type Single } from "./read-offers.ts";
import { offerOf, waysBack } from "./returns.ts";

const NOTHING_FOUND =
  /NO_RESULTS$|^(?:TRIP_NO_SEARCH_RESULT|OFFER_TRIP_NOT_FOUND|FULLY_BOOKED|BOOKING_ALREADY_CLOSED)$/;
const NOT_SERVED = /PLACE_UNKNOWN$|_SEARCH_CRITERIA_OUT|^BOOKING_NOT_YET_OPEN$/;
const CREDITS = [{ name: "osdm", attribution: "OSDM" }];

interface Search {
  osdm: Osdm;
  query: OfferQuery;
  context: RequestContext;
  notes: Notice[];
}

export async function findOffers(
  osdm: Osdm,
  query: OfferQuery,
  context: RequestContext,
): Promise<Answer<SellerOffer[]>> {
  if (query.bounds.length > 1 && osdm.quirks.includes("one_offer_per_booking")) {
    throw new PerronError("NOT_COVERED", { code: "returns_not_sold", seller: "OSDM" });
  }
  const notes: Notice[] = [];
  for (const card of query.party.flatMap(({ cards }) => cards)) {
    if (!osdm.cards[card]) notes.push({ code: "card_not_counted", seller: "OSDM", card, fault: "not_taken" });
  }
  const search = { osdm, query, context, notes };
  const [out, back] = await Promise.all(query.bounds.map((bound) => atOwnStations(search, bound)));
  const offers = out ? await (back ? returns(search, out, back) : singles(search, out)) : [];
  const value = offers.map((offer) => worded(offer, context.language));
  return { value, credits: CREDITS, notes: distinctNotices(notes) };
}

async function atOwnStations({ osdm, context, notes }: Search, bound: Bound): Promise<Bound> {
  async function own(end: "from" | "to") {
    const [place, station] = [bound[end], await stationFor(osdm, bound[end], context)];
    if (place.stations?.[1])
      notes.push({ code: "seller_station", seller: "OSDM", station: station.name, place: place.name });
    return station;
  }
  const [from, to] = await Promise.all([own("from"), own("to")]);
  return { from, to, time: bound.time };
}

const singles = async (search: Search, out: Bound) => (await ask(search, out)).map((single) => offerOf(single));

async function returns(search: Search, out: Bound, back: Bound): Promise<PhrasedOffer[]> {
  const found = await ask(search, out, { inwardReturnDate: searchTime(search.osdm, back) });
  const outs = found.filter(({ tagged }) => !tagged);
  if (outs.length < found.length) search.notes.push({ code: "offers_missing", seller: "OSDM", gap: "returns" });
  if (outs.length === 0) return [];
  const backs = await ask(search, back, { outwardOfferIds: outs.map(({ selection }) => selection.offerId) });
  return outs.flatMap((there) => waysBack(there, backs).map((home) => offerOf(there, home)));
}

function searchTime({ quirks }: Osdm, { from, time }: Bound): string {
  const local = isoTime(time, from.zone);
  return quirks.includes("search_time_offset") ? local : local.slice(0, 19);
}

/** Sends no filters, which some providers reject. Not shared between callers: an offer can be booked only once. */
async function ask(search: Search, bound: Bound, returnSearchParameters?: object): Promise<Single[]> {
  const { osdm, query, context, notes } = search;
  const { from, to, time } = bound;
  const { value: found, problem } = await call(
    osdm,
    {
      method: "POST",
      path: "/offers",
      idempotencyKey: randomUUID(),
      body: {
        tripSearchCriteria: {
          departureTime: searchTime(osdm, bound),
          origin: refOf(from),
          destination: refOf(to),
          returnSearchParameters,
        },
        anonymousPassengerSpecifications: query.party.map((member, index) => anonymousPassenger(osdm, member, index)),
        requestedFulfillmentOptions: [{ type: "ETICKET", media: "PDF_A4" }],
      },
      takes: ({ code }) => NOTHING_FOUND.test(code) || NOT_SERVED.test(code),
      read: (body) => readOffers(body, [from, to]),
    },
    context,
  );
  if (problem && NOT_SERVED.test(problem.code)) {
    throw new PerronError("NOT_COVERED", { code: "route_not_sold", seller: "OSDM" });
  }
  if (!found) return [];

  const forAll = found.singles.filter(({ selection }) =>
    query.party.every((_, position) => selection.passengerRefs.includes(passengerRef(position))),
  );
  if (forAll.length < found.singles.length)
    notes.push({ code: "offers_missing", seller: "OSDM", gap: "some_travellers" });
  if (found.unreadable > 0) notes.push({ code: "offers_missing", seller: "OSDM", gap: "unreadable" });
  if (found.warned) notes.push({ code: "offers_missing", seller: "OSDM", gap: "unknown" });
  const wanted = forAll.filter(
    (single) =>
      departureOf(single.journey).planned >= time &&
      single.class === (query.class ?? single.class) &&
      single.accommodation === (query.accommodation ?? single.accommodation),
  );
  for (const { fareName } of wanted.filter(({ lacksReservation }) => lacksReservation)) {
    notes.push({ code: "reservation_extra", seller: "OSDM", fare: fareName });
  }
  return wanted;
}
