import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Journey } from "../../../model/journey.ts";
import type { Accommodation, Flexibility, Phrase } from "../../../model/offer.ts";
import type { Place } from "../../../model/place.ts";
import { rowsOf } from "../../http/lenient.ts";
import { statedFlexibility, strictest, totalOf } from "../fares.ts";
import type { PhrasedOffer } from "../phrased.ts";
import { basketOf, type Selection } from "./basket.ts";
import { list, maybe, Text } from "./fields.ts";
import { Offer, type Part } from "./offer-schema.ts";
import { needsOf } from "./passengers.ts";
import { legsCovered, readTrip } from "./trips.ts";

const BEDS: Record<string, Accommodation> = { COUCHETTE: "couchette", BERTH: "sleeper" };

const Offers = z.object({
  offers: list(z.unknown()),
  trips: list(z.looseObject({ id: Text })),
  problems: list(z.unknown()),
  warnings: maybe(z.object({ warnings: list(z.unknown()) })).catch(undefined),
});

/** The provider's offer for one direction. */
export interface Single extends Omit<PhrasedOffer, "token" | "journeys" | "uncovered" | "terms"> {
  fareName: string;
  /** `fareName` is the provider's, and no stand-in of ours. */
  isNamed: boolean;
  terms: Record<"refund" | "exchange", (string | Phrase)[]>;
  selection: Selection;
  journey: Journey;
  uncoveredLegs: number[];
  /** The other direction must bear the same. */
  returnTags: string;
  /** Its other direction would need a search of its own. */
  tagged: boolean;
  /** The ticket is valid only with a reservation, and the offer shows none that comes with it. */
  lacksReservation: boolean;
}

export interface Found {
  singles: Single[];
  unreadable: number;
  /** The reply came with notices. They are not shown, as they may quote the request. */
  warned: boolean;
}

export function readOffers(body: unknown, stations: [Place, Place]): Found {
  const { offers, trips, problems, warnings } = Offers.parse(body);
  const tripsById = new Map(trips.map((trip) => [trip.id, trip]));
  const { rows, unreadable } = rowsOf(offers, (offer) => singleOf(Offer.parse(offer), tripsById, stations));
  return { singles: rows.flat(), unreadable, warned: problems.length + (warnings?.warnings.length ?? 0) > 0 };
}

function singleOf(offer: Offer, trips: Map<unknown, unknown>, stations: [Place, Place]): Single[] {
  // A reservation alone is no ticket.
  if (offer.admissionOfferParts.length === 0) return [];
  const { admissions, extras, fees, lines, selection, lacksReservation } = basketOf(offer);
  const parts = [...admissions, ...extras];
  const coverages = [offer, ...admissions].flatMap(({ tripCoverage }) => tripCoverage ?? []);
  const [tripId, ...otherTrips] = new Set(coverages.map(({ coveredTripId }) => coveredTripId));
  if (!tripId || otherTrips.length > 0) throw new Error("The offer is not for one trip.");

  const legs = readTrip(trips.get(tripId), stations);
  const rides = legs.filter(({ ride }) => ride);
  const [first, ...rest] = rides.flatMap(({ ride }) => ride ?? []);
  const isCovered = (leg: (typeof legs)[number]) =>
    legsCovered(legs, offer.tripCoverage).includes(leg) &&
    admissions.some(({ tripCoverage }) => legsCovered(legs, tripCoverage).includes(leg));
  const uncoveredLegs = rides.flatMap((leg, position) => (isCovered(leg) ? [] : position));
  if (!first || uncoveredLegs.length === rides.length) throw new Error("The offer covers no ride.");
  if ([first, ...rest].some(({ cancelled }) => cancelled)) return [];

  const productsOf = (some: typeof parts) =>
    offer.products.filter(({ id }) => some.some((part) => part.products.some(({ productId }) => productId === id)));
  const fares = productsOf(admissions);
  const stated = offer.offerSummary?.overallTravelClass;
  const classes = stated ? [stated] : fares.map(({ travelClass }) => travelClass);
  const included = admissions.flatMap(({ includedReservations }) => includedReservations);
  const places = [...extras, ...included].flatMap(({ availablePlaces }) => availablePlaces.slice(0, 1));
  const berths = [offer.offerSummary?.overallAccommodationType, ...places.map((place) => place.accommodationType)];
  const paid = [...extras, ...fees].filter(({ price }) => price.minor > 0);
  const names = [...new Set(fares.flatMap(({ summary }) => summary || []))].join(" + ");
  return [
    {
      selection,
      journey: { legs: [first, ...rest] },
      uncoveredLegs,
      returnTags: JSON.stringify([...new Set(parts.flatMap(({ returnTags }) => returnTags))].sort()),
      tagged: parts.some(({ offerTag }) => offerTag?.isMandatory),
      lacksReservation,
      fareName: plainText(names || offer.summary || "Ticket"),
      isNamed: Boolean(names || offer.summary),
      class: classes.includes("FIRST") && !classes.includes("SECOND") ? "first" : "second",
      accommodation: berths.map((type = "") => BEDS[type]).find(Boolean) ?? "seat",
      fare: totalOf(lines.map(({ amount }) => amount)),
      lines,
      refundable: flexibilityOf(
        admissions.map(({ refundable }) => refundable),
        paid.map(({ refundable }) => refundable),
      ),
      exchangeable: flexibilityOf(
        admissions.map(({ exchangeable }) => exchangeable),
        extras.filter(({ price }) => price.minor > 0).map(({ exchangeable }) => exchangeable),
      ),
      terms: {
        refund: termOf("REFUND", productsOf(parts), parts, first.from.stop.zone),
        exchange: termOf("EXCHANGE", productsOf(parts), parts, first.from.stop.zone),
      },
      needs: needsOf(parts.map(({ requestedInformation }) => requestedInformation)),
      expires: offer.preBookableUntil,
    },
  ];
}

/** The admissions decide. A paid extra that does not come back is in effect a fee. */
function flexibilityOf(admissions: (string | undefined)[], paidExtras: (string | undefined)[]): Flexibility {
  const fare = strictest(admissions.map(statedFlexibility));
  return fare === "yes" && paidExtras.some((stated) => stated !== "YES") ? "with_fee" : fare;
}

/** The products' own words, then the fees that the parts list. */
function termOf(kind: "REFUND" | "EXCHANGE", products: Offer["products"], parts: Part[], zone: string) {
  const words = products.flatMap(({ conditions }) => conditions.filter(({ type }) => type === kind));
  const fees = parts.flatMap(({ summary, afterSalesConditions, afterSaleConditions }) =>
    [...afterSalesConditions, ...afterSaleConditions].flatMap(
      ({ condition, afterSaleFee: amount, validFrom: from, validUntil: until }): Phrase[] =>
        condition === kind && amount
          ? [{ code: "after_sales_fee", amount, per: plainText(summary ?? "") || undefined, from, until, zone }]
          : [],
    ),
  );
  const own = plainText([...new Set(words.map(({ description }) => description))].join(" "), 1000);
  return [...(own ? [own] : []), ...new Map(fees.map((fee) => [JSON.stringify(fee), fee])).values()];
}
