import { PerronError } from "../../model/errors.ts";
import type { SellerOffer } from "../../model/offer.ts";
import type { Place } from "../../model/place.ts";
import { DAY } from "../../model/time.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import type { RequestContext, SellerPlaces } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";
import { noAnswerFrom, within } from "./patience.ts";

/** Of the time left. The rest is for the other end, and for prices. */
const NAMES_SHARE = 0.5;

/** Versioned, as a shared cache outlives the process that wrote to it. */
const placeKey = (id: string) => `seller-place:1:${id}`;

/** Undefined if no seller has places of its own. */
export function sellerPlaces(ports: BookingPorts): SellerPlaces | undefined {
  const sellers = ports.sellers.filter((seller) => seller.findPlaces);
  if (sellers.length === 0) return undefined;
  return {
    names: sellers.map(({ name }) => name),
    byId: async (id) => (sellers.some((seller) => isOwn(seller, id)) ? ports.cache.get(placeKey(id)) : undefined),
    async byName(text, context) {
      const answers = await Promise.all(sellers.map((seller) => placesOf(seller, text, context)));
      const places = answers.flatMap((answer) => (answer instanceof PerronError ? [] : answer));
      await remember(places, ports);
      const failure = answers.find((answer) => answer instanceof PerronError);
      return { places, failure };
    },
  };
}

async function placesOf(seller: Seller, text: string, { signal, language, deadline }: RequestContext) {
  const context = { signal, language, deadline };
  try {
    return (
      (await within(NAMES_SHARE, context, seller.findPlaces?.(text, context) ?? Promise.resolve([]))) ??
      noAnswerFrom(seller)
    );
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof PerronError)) return noAnswerFrom(seller);
    return error.code === "NOT_COVERED" ? [] : error;
  }
}

/** A seller cannot be asked what one of its ids means, so those that a reply may show are kept. */
export function rememberStops(seller: Seller, offers: readonly SellerOffer[], ports: BookingPorts): Promise<void> {
  const legs = offers.flatMap(({ journeys }) => journeys).flatMap((journey) => journey.legs);
  const stops = legs.flatMap(({ from, to }) => [from.stop, to.stop]).filter(({ id }) => isOwn(seller, id));
  return remember(stops, ports);
}

async function remember(places: readonly Place[], { cache }: BookingPorts): Promise<void> {
  const byId = new Map(places.map((place) => [place.id, place]));
  await Promise.all([...byId].map(([id, place]) => cache.set(placeKey(id), place, DAY)));
}

const isOwn = ({ name }: Seller, id: string): boolean => id.startsWith(`${name}:`);
