import { quoted } from "../lib/text.ts";
import { departureOf, lastLeg } from "../model/journey.ts";
import type { SellerOffer } from "../model/offer.ts";
import { isoTime } from "../model/time.ts";
import type { UserContext } from "../ports/context.ts";

/** Whether the person was asked and did not agree. It throws as `Elicit` does. */
export const refuses = ({ elicit }: UserContext, label: string, message: string): boolean =>
  elicit !== undefined && elicit({ kind: "confirm", label, message }) === undefined;

export const journeysText = ({ journeys }: SellerOffer): string =>
  journeys
    .map((journey) => {
      const { stop } = journey.legs[0].from;
      const leaves = isoTime(departureOf(journey).planned, stop.zone).slice(0, 16).replace("T", " ");
      return `${quoted(stop.name)} to ${quoted(lastLeg(journey).to.stop.name)}, ${leaves}`;
    })
    .join(" and ");
