import * as z from "zod/v4";
import { arrivalOf, departureOf } from "../../../model/journey.ts";
import type { SellerOffer, TravelClass } from "../../../model/offer.ts";
import type { OfferQuery } from "../../../ports/booking/seller.ts";
import { rowsOf } from "../../http/lenient.ts";
import { allNeeds, totalOf } from "../fares.ts";
import { type PhrasedLine, worded } from "../phrased.ts";
import { Id, listOf, Moment, Price } from "./api.ts";
import { conditionsOf, Product } from "./products.ts";
import { journeyOf, Solution, warningsOf } from "./trains.ts";

export interface OfferToken {
  /** Out, and back. */
  locations: string[];
}

const Offer = z.object({
  id: z.string(),
  location: z.string(),
  legSolution: z.string(),
  prices: Price,
  expirationDate: Moment.nullish(),
  comfortCategory: z.object({ code: z.enum(["STANDARD", "COMFORT", "PREMIER"]) }),
  globalRoundTripPrice: z.boolean().nullish(),
  compatibleOffers: z.array(z.string()).nullish(),
  fareOffers: z
    .array(z.object({ fares: z.array(z.object({ productCode: z.string(), segments: z.array(z.string()) })) }))
    .min(1),
});

const Rows = listOf(z.unknown());

/** One reply to a search. A train or an offer that cannot be read is left out. */
export const Page = z
  .object({
    id: Id,
    legs: z.array(z.object({ solutions: Rows })),
    offers: Rows,
    products: listOf(Product),
    errors: Rows,
  })
  .transform(({ id, legs, products, errors, ...page }) => {
    const solutions = legs.flatMap(({ solutions }, direction) => solutions.map((row) => ({ row, direction })));
    const trains = rowsOf(solutions, ({ row, direction }) => {
      const solution = Solution.parse(row);
      const { id, travelerInformationRequired: needs } = solution;
      return { id, direction, journey: journeyOf(solution), needs, warnings: warningsOf(solution) };
    });
    const offers = rowsOf(page.offers, (row) => Offer.parse(row));
    const isPartial = errors.length + trains.unreadable + offers.unreadable > 0;
    return { id, trains: trains.rows, offers: offers.rows, products, isPartial };
  });
export type Page = z.infer<typeof Page>;

/** An offer for one direction, with its train and its fares. */
type Half = ReturnType<typeof halvesOf>[number];

export function offersOf(pages: Page[], query: OfferQuery): SellerOffer[] {
  const halves = halvesOf(pages).filter((half) => half.class === (query.class ?? half.class));
  const [outs = [], backs] = query.bounds.map(({ time }, index) =>
    halves.filter(({ direction, journey }) => direction === index && departureOf(journey).planned >= time),
  );
  const offers = backs
    ? outs.flatMap((out) => backs.filter((back) => goTogether(out, back)).map((back) => offerOf(out, back)))
    : outs.map((out) => offerOf(out));
  const wanted = offers.filter(
    ({ fare, accommodation }) => fare.minor > 0 && accommodation === (query.accommodation ?? accommodation),
  );
  return backs ? cheapestOfEachKind(wanted) : wanted;
}

function halvesOf(pages: Page[]) {
  const trains = new Map(pages.flatMap((page) => page.trains).map((train) => [train.id, train]));
  const catalogue = new Map(pages.flatMap((page) => page.products).map((product) => [product.code, product]));
  // A later page may repeat the earlier ones.
  const offers = new Map(pages.flatMap((page) => page.offers).map((offer) => [offer.id, offer]));
  return [...offers.values()].flatMap((offer) => {
    const train = trains.get(offer.legSolution);
    if (!train) return [];
    const fares = offer.fareOffers
      .flatMap((fareOffer) => fareOffer.fares)
      .map(({ productCode: code, segments }) => ({ segments, product: catalogue.get(code) ?? { code } }));
    // A seat reservation is no ticket.
    const covered = fares.flatMap(({ segments, product }) => (product.type?.includes("reservation") ? [] : segments));
    const uncovered = train.journey.legs.flatMap((leg, index) =>
      leg.kind === "ride" && !covered.includes(leg.ref.key) ? { journey: train.direction, leg: index } : [],
    );
    const travelClass: TravelClass = offer.comfortCategory.code === "STANDARD" ? "second" : "first";
    const products: Product[] = fares.map(({ product }) => product);
    return covered.length > 0 ? { ...train, ...offer, class: travelClass, products, uncovered } : [];
  });
}

function goTogether(out: Half, back: Half): boolean {
  // A way back costs nothing only with a way out whose price is for both.
  const isPricedAlike = Boolean(out.globalRoundTripPrice) === (back.prices.minor === 0);
  const isAllowed =
    out.compatibleOffers?.some((other) => other === back.id || other === back.location) ?? isPricedAlike;
  const isInTime = departureOf(back.journey).planned > arrivalOf(out.journey).planned;
  return isAllowed && isInTime && out.class === back.class && out.prices.currency === back.prices.currency;
}

function offerOf(out: Half, back?: Half): SellerOffer {
  const halves = back ? [out, back] : [out];
  const fare = totalOf(halves.map(({ prices }) => prices));
  const ends = halves.flatMap(({ expirationDate }) => expirationDate ?? []);
  const uncovered = halves.flatMap((half) => half.uncovered);
  // Some carriers put the price of both ways on the way out.
  const lines: PhrasedLine[] = back?.prices.minor
    ? [
        { label: { code: "outward" }, amount: out.prices },
        { label: { code: "return" }, amount: back.prices },
      ]
    : [{ label: { code: back ? "both_ways" : "fare" }, amount: fare }];
  return worded({
    token: { locations: halves.map(({ location }) => location) } satisfies OfferToken,
    journeys: halves.map(({ journey }) => journey),
    uncovered: uncovered.length > 0 ? uncovered : undefined,
    class: out.class,
    fare,
    lines,
    ...conditionsOf(halves.flatMap(({ products }) => products)),
    needs: allNeeds(halves.map(({ needs }) => needs)),
    expires: ends.length > 0 ? Math.min(...ends) : undefined,
    // No other is asked for, since the conditions are sorted by their English headings.
    language: "en",
  });
}

/** Most pairs of fares only cost more than another pair with the same trains and rights. */
function cheapestOfEachKind(offers: SellerOffer[]): SellerOffer[] {
  const kinds = new Map<string, SellerOffer>();
  for (const offer of offers.toSorted((a, b) => a.fare.minor - b.fare.minor)) {
    const trains = offer.journeys.map(({ legs }) => legs.map(({ from }) => from.departure.planned));
    const { accommodation, refundable, exchangeable, uncovered } = offer;
    const kind = JSON.stringify([trains, offer.class, accommodation, refundable, exchangeable, uncovered]);
    if (!kinds.has(kind)) kinds.set(kind, offer);
  }
  return [...kinds.values()];
}
