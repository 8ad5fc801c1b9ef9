import * as z from "zod/v4";
import { arrivalOf, departureOf } from "../../../model/journey.ts";
import type { OfferQuery } from "../../../ports/booking/seller.ts";
import { ServiceError } from "../../http/failure.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Conversation, listOf, Rappen, send, UNCACHED } from "./api.ts";
import { passengersOf } from "./party.ts";
import type { SbbTrip } from "./trips.ts";

/** SBB counts requests for offers against bookings, so one search makes no more than this many. */
const MOST_ASKED = 3;

const Price = z.object({ tripId: z.string(), passengerId: z.string().optional(), price: Rappen });

/**
 * The trips, out and perhaps back, that are worth asking offers for. The first of each direction is always among
 * them, as that is the one a traveller has picked. The others are the cheapest.
 */
export async function shortlist(
  conversation: Conversation,
  ways: SbbTrip[][],
  query: OfferQuery,
): Promise<SbbTrip[][]> {
  if (ways.some((trips) => trips.length === 0)) return [];
  const [outward = [], back] = ways;
  const [first, ...others] = outward.flatMap((out) =>
    back ? back.filter((home) => follows(home, out)).map((home) => [out, home]) : [[out]],
  );
  if (!first || others.length === 0) return first ? [first] : [];

  const prices = await cheapestPrices(conversation, ways.flat(), query).catch((error) => {
    if (error instanceof ServiceError) return new Map<string, number>();
    throw error;
  });
  const cost = (trips: SbbTrip[]) => trips.reduce((sum, { id }) => sum + (prices.get(id) ?? Infinity), 0);
  const priced = others.filter((trips) => cost(trips) < Infinity).sort((a, b) => cost(a) - cost(b));
  return [first, ...priced].slice(0, MOST_ASKED);
}

const follows = (home: SbbTrip, out: SbbTrip) => departureOf(home.journey).planned >= arrivalOf(out.journey).planned;

/** For the whole party, by trip id. */
export async function cheapestPrices(
  conversation: Conversation,
  trips: Pick<SbbTrip, "id">[],
  { party, class: travelClass }: OfferQuery,
): Promise<Map<string, number>> {
  const prices = await send(conversation, {
    method: "POST",
    path: "/api/v2/prices",
    body: JSON.stringify({
      tripIds: trips.map(({ id }) => id),
      passengers: passengersOf(party),
      qualityOfService: travelClass === "first" ? 1 : 2,
    }),
    readOnly: UNCACHED,
    read: (reply) => rowsOf(listOf(reply), (row) => Price.parse(row)).rows,
  });
  const totals = new Map<string, number>();
  const counted = new Set<string>();
  for (const { tripId, passengerId, price } of prices.toSorted((a, b) => a.price - b.price)) {
    if (counted.has(`${passengerId} ${tripId}`)) continue;
    counted.add(`${passengerId} ${tripId}`);
    totals.set(tripId, (totals.get(tripId) ?? 0) + price);
  }
  return totals;
}
