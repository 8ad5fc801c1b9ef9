import type { Notice, NoticeOf } from "../../model/notice.ts";
import type { SellerOffer } from "../../model/offer.ts";
import type { UserContext } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";
import { keyOf } from "./match.ts";
import type { Found } from "./own-trains.ts";
import type { DayQuestion, DayReply } from "./question.ts";
import { type Extent, midnightAfter, search } from "./search.ts";

/** Ever fewer fares for each train: the cheapest of each kind. */
const THINNINGS: { kindOf(offer: SellerOffer): unknown[]; by: NoticeOf<"fares_thinned">["kept"] }[] = [
  {
    kindOf: (offer) => [offer.class, offer.accommodation, offer.refundable, offer.exchangeable],
    by: "terms",
  },
  { kindOf: (offer) => [offer.class, offer.accommodation], by: "class" },
  { kindOf: () => [], by: "train" },
];

export async function dayOffers(question: DayQuestion, ports: BookingPorts, context: UserContext): Promise<DayReply> {
  const extent: Extent = { until: midnightAfter, keep: (offers) => thinned(offers, question.limit) };
  const { question: _question, ...found } = await search(
    { ...question, sort: "departure", wholeDay: true },
    ports,
    context,
    extent,
  );
  return { ...found, now: ports.clock() };
}

/** `offers` are by departure, and then by price. */
function thinned(offers: Found[], limit: number): ReturnType<Extent["keep"]> {
  let kept = offers;
  let note: Notice | undefined;
  for (const { kindOf, by } of THINNINGS) {
    if (kept.length <= limit) break;
    const cheapest = new Map<string, Found>();
    for (const one of kept) {
      const kind = JSON.stringify([one.offer.journeys.map(keyOf), kindOf(one.offer)]);
      if (!cheapest.has(kind)) cheapest.set(kind, one);
    }
    kept = [...cheapest.values()];
    note = { code: "fares_thinned", kept: by };
  }
  if (kept.length <= limit) return { kept, note };
  return {
    kept: kept.slice(0, limit),
    note: { code: "trains_cut", kept: limit },
  };
}
