import { isDeepStrictEqual } from "node:util";
import { arrivalOf, departureOf, ridesOf } from "../../../model/journey.ts";
import type { Phrasing } from "../../../model/offer.ts";
import { allNeeds, strictest, totalOf } from "../fares.ts";
import type { PhrasedOffer } from "../phrased.ts";
import type { Selection } from "./basket.ts";
import type { Single } from "./read-offers.ts";

export interface OfferToken {
  offerId: string;
  returnOfferId?: string;
  selections: Selection[];
}

/** For each way back, the cheapest offer that goes with `out`; as refundable as `out` if there is one. */
export function waysBack(out: Single, backs: Single[]): Single[] {
  const differs = (back: Single) => Number(back.refundable !== out.refundable);
  const fitting = backs
    .filter(
      (back) =>
        back.returnTags === out.returnTags &&
        back.class === out.class &&
        back.accommodation === out.accommodation &&
        back.fare.currency === out.fare.currency &&
        departureOf(back.journey).planned >= arrivalOf(out.journey).planned,
    )
    .sort((a, b) => differs(a) - differs(b) || a.fare.minor - b.fare.minor);
  const best = new Map<string, Single>();
  for (const back of fitting) {
    const way = JSON.stringify([ridesOf(back.journey).map(({ ref }) => ref.key), back.uncoveredLegs]);
    if (!best.has(way)) best.set(way, back);
  }
  return [...best.values()];
}

/** Both directions go into one booking, so they are sold as a whole. */
export function offerOf(out: Single, back?: Single): PhrasedOffer {
  const singles = back ? [out, back] : [out];
  const token: OfferToken = {
    offerId: out.selection.offerId,
    returnOfferId: back?.selection.offerId,
    selections: singles.map(({ selection }) => selection),
  };
  const uncovered = singles.flatMap(({ uncoveredLegs }, journey) => uncoveredLegs.map((leg) => ({ journey, leg })));
  const expiries = singles.flatMap(({ expires }) => expires ?? []);
  function term(kind: "refund" | "exchange"): Phrasing {
    const [there, home] = [out.terms[kind], back?.terms[kind] ?? []];
    if (!back || isDeepStrictEqual(there, home)) return there;
    return [
      ...(there.length > 0 ? [{ code: "for_outward" } as const, ...there] : []),
      ...(home.length > 0 ? [{ code: "for_return" } as const, ...home] : []),
    ];
  }
  return {
    token,
    journeys: singles.map(({ journey }) => journey),
    uncovered: uncovered.length > 0 ? uncovered : undefined,
    fareName: [...new Set(singles.flatMap(({ fareName, isNamed }) => (isNamed ? fareName : [])))].join(" / ") || {
      code: "ticket",
    },
    class: out.class,
    accommodation: out.accommodation,
    fare: totalOf(singles.map(({ fare }) => fare)),
    lines: singles.flatMap(({ lines }) => lines),
    refundable: strictest(singles.map(({ refundable }) => refundable)),
    exchangeable: strictest(singles.map(({ exchangeable }) => exchangeable)),
    terms: { refund: term("refund"), exchange: term("exchange") },
    needs: allNeeds(singles.map(({ needs }) => needs)),
    expires: expiries.length > 0 ? Math.min(...expiries) : undefined,
  };
}
