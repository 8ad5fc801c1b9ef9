import { plainText } from "../../../lib/text.ts";
import type { Notice } from "../../../model/notice.ts";
import { distinctNotices } from "../../../model/notice.ts";
import type { Flexibility, PartyMember, SellerOffer, TravellerField } from "../../../model/offer.ts";
import type { OfferQuery } from "../../../ports/booking/seller.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { Conversation } from "./api.ts";
import { spokenLanguage } from "./api.ts";
import { type Bundle, findBundles, fingerprintOf, requiredOf } from "./bundles.ts";
import { cardNotes, passengerId } from "./party.ts";
import { shortlist } from "./shortlist.ts";
import { stationCode } from "./stations.ts";
import { findTrips, type SbbTrip } from "./trips.ts";

/** What it takes to find the bundle again. */
export interface OfferToken {
  tripIds: string[];
  fingerprint: string;
  /** Of the search, as a route's description is part of the fingerprint. */
  language?: string;
}

/** Offers have no mark of their own, so only the one product that is known to be one is called a supersaver. */
const SUPERSAVER = 4004;

const credits = [{ name: "SBB", attribution: "SBB Swiss Mobility API" }];

/** `lookup` is for finding stations, whose replies are shared between searches. */
export async function findOffers(
  search: Conversation,
  lookup: Conversation,
  query: OfferQuery,
): Promise<Answer<SellerOffer[]>> {
  const { bounds, party, accommodation = "seat" } = query;
  if (accommodation !== "seat") return { value: [], credits, notes: [{ code: "no_berths", seller: "SBB" }] };

  const ways = await Promise.all(
    bounds.map(async ({ from, to, time }) => {
      const codes = await Promise.all([stationCode(lookup, from), stationCode(lookup, to)]);
      return findTrips(search, ...codes, time);
    }),
  );
  const asked = (await shortlist(search, ways, query)).map(async (trips) => {
    const bundles = await findBundles(search, idsOf(trips), party);
    return bundles.map((bundle) => ({ trips, bundle }));
  });
  const found = (await Promise.all(asked))
    .flat()
    .filter(({ bundle }) => bundle.class === (query.class ?? bundle.class));

  const notes = found.flatMap(({ bundle }): Notice[] => [
    ...(bundle.totalPrice === 0 ? [{ code: "nothing_to_charge", seller: "SBB", class: bundle.class } as const] : []),
    ...bundle.notifications.flatMap(({ description }): Notice | [] =>
      description ? { code: "seller_says", seller: "SBB", text: description } : [],
    ),
  ]);
  return {
    value: found
      .filter(({ bundle }) => bundle.totalPrice > 0)
      .map(({ trips, bundle }) => offerOf(bundle, trips, party, search.language)),
    credits,
    notes: [...cardNotes(party), ...distinctNotices(notes)],
  };
}

const idsOf = (trips: SbbTrip[]) => trips.map(({ id }) => id);

function offerOf(bundle: Bundle, trips: SbbTrip[], party: PartyMember[], language?: string): SellerOffer {
  const { offers, currency } = bundle;
  const paid = offers.filter(({ price }) => price > 0);
  const wantsCountry = offers.some((offer) => requiredOf(offer).length > 0);
  const fields: TravellerField[] = wantsCountry ? ["birthDate", "countryOfResidence"] : ["birthDate"];
  return {
    token: { tripIds: idsOf(trips), fingerprint: fingerprintOf(bundle), language } satisfies OfferToken,
    journeys: trips.map(({ journey }) => journey),
    fareName: plainText([...new Set(paid.map(({ title }) => title))].join(" + ")),
    productIds: [...new Set(paid.map(({ productId }) => productId))],
    supersaver: paid.some(({ productId }) => productId === SUPERSAVER) || undefined,
    class: bundle.class,
    accommodation: "seat",
    fare: { minor: bundle.totalPrice, currency },
    lines: offers.map((offer) => ({
      label: plainText(offer.title),
      traveller: party.findIndex((_, position) => passengerId(position) === offer.passengerId),
      amount: { minor: offer.price, currency },
    })),
    refundable: ofAll(paid.map(({ refundable }) => refundable)),
    exchangeable: ofAll(paid.map(({ exchangeable }) => exchangeable)),
    terms: {},
    language: spokenLanguage(language),
    needs: { lead: fields, others: fields },
  };
}

function ofAll(stated: (boolean | undefined)[]): Flexibility {
  if (stated.includes(false)) return "no";
  return stated.includes(undefined) ? "unknown" : "yes";
}
