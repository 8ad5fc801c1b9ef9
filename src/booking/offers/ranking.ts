import { departureOf } from "../../model/journey.ts";
import type { Notice } from "../../model/notice.ts";
import type { Rate } from "../../model/order.ts";
import type { RequestContext } from "../../ports/context.ts";
import { convert } from "../checkout/price.ts";
import type { BookingPorts } from "../ports.ts";
import type { Found } from "./own-trains.ts";
import { within } from "./patience.ts";
import type { OffersQuestion } from "./question.ts";
import { recentRate } from "./recent-prices.ts";

/** Of the time that the sellers have left. An order is not worth losing the offers for. */
const RATES_SHARE = 0.3;

type Order = (a: Found, b: Found) => number;

/** The offers in order, with a note on how currencies were compared. */
export async function ranked(
  found: Found[],
  sort: OffersQuestion["sort"],
  ports: BookingPorts,
  context: RequestContext,
): Promise<{ offers: Found[]; notes: Notice[] }> {
  const currencies = [...new Set(found.map(currencyOf))].sort();
  const rates = await ratesAmong(currencies, ports, context);
  const cost = rates
    ? ({ offer }: Found) => convert(offer.fare, rates.get(offer.fare.currency)).minor
    : placings(found);
  const byPrice: Order = (a, b) => byCover(a, b) || cost(a) - cost(b) || currencyOf(a).localeCompare(currencyOf(b));
  const [first, second] = sort === "departure" ? [byDeparture, byPrice] : [byPrice, byDeparture];

  return {
    offers: found.toSorted((a, b) => first(a, b) || second(a, b)),
    notes: currencies.length > 1 ? [{ code: "several_currencies", isConverted: rates !== undefined }] : [],
  };
}

/** From each of the other currencies to the first. Undefined unless all are to be had. */
async function ratesAmong([common, ...others]: string[], ports: BookingPorts, context: RequestContext) {
  const rates = new Map<string, Rate>();
  if (common === undefined) return rates;
  for (const currency of others) {
    const rate = await within(RATES_SHARE, context, recentRate(currency, common, ports, context)).catch(
      () => undefined,
    );
    if (!rate) return undefined;
    rates.set(currency, rate);
  }
  return rates;
}

/** Each offer's place among its like, so that currencies that cannot be compared take turns. */
function placings(found: Found[]): (one: Found) => number {
  const taken = new Map<string, number>();
  const places = new Map<Found, number>();
  for (const one of found.toSorted((a, b) => a.offer.fare.minor - b.offer.fare.minor || byDeparture(a, b))) {
    const kind = `${currencyOf(one)} ${gapsOf(one)}`;
    const place = taken.get(kind) ?? 0;
    places.set(one, place);
    taken.set(kind, place + 1);
  }
  return (one) => places.get(one) ?? 0;
}

const currencyOf = ({ offer }: Found): string => offer.fare.currency;

const gapsOf = ({ offer }: Found): number => offer.uncovered?.length ?? 0;

/** A ticket for part of the way is no bargain beside one for all of it. */
const byCover: Order = (a, b) => gapsOf(a) - gapsOf(b);

const byDeparture: Order = (a, b) => leaves(a, 0) - leaves(b, 0) || leaves(a, 1) - leaves(b, 1);

export function leaves({ offer }: Found, way: number): number {
  const journey = offer.journeys[way];
  return journey ? departureOf(journey).planned : 0;
}
