import type { SellerOffer } from "../../model/offer.ts";
import type { UserContext } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";
import type { Found } from "./own-trains.ts";
import type { DayQuestion, DayReply } from "./question.ts";
import { type Extent, keyOf, midnightAfter, search } from "./search.ts";

/** Ever fewer fares for each train: the cheapest of each kind. */
const THINNINGS: { kindOf(offer: SellerOffer): unknown[]; what: string }[] = [
  {
    kindOf: (offer) => [offer.class, offer.accommodation, offer.refundable, offer.exchangeable],
    what: "fare for each class and set of terms",
  },
  { kindOf: (offer) => [offer.class, offer.accommodation], what: "fare for each class" },
  { kindOf: () => [], what: "fare" },
];

export async function dayOffers(question: DayQuestion, ports: BookingPorts, context: UserContext): Promise<DayReply> {
  const extent: Extent = { until: midnightAfter, keep: (offers) => thinned(offers, question.limit) };
  const { question: _question, ...found } = await search({ ...question, sort: "departure" }, ports, context, extent);
  return { ...found, now: ports.clock() };
}

/** `offers` are by departure, and then by price. */
function thinned(offers: Found[], limit: number): ReturnType<Extent["keep"]> {
  let kept = offers;
  let note: string | undefined;
  for (const { kindOf, what } of THINNINGS) {
    if (kept.length <= limit) break;
    const cheapest = new Map<string, Found>();
    for (const one of kept) {
      const kind = JSON.stringify([one.offer.journeys.map(keyOf), kindOf(one.offer)]);
      if (!cheapest.has(kind)) cheapest.set(kind, one);
    }
    kept = [...cheapest.values()];
    note = `Each train has only its cheapest ${what}. For others, ask with \`class\` or \`refundable\`.`;
  }
  if (kept.length <= limit) return { kept, note };
  return {
    kept: kept.slice(0, limit),
    note: `Only the first ${limit} trains are listed, each with its cheapest fare. For the rest, give a later \`time\`.`,
  };
}
