import type { Dialog, Way } from "../model/dialog.ts";
import { departureOf, lastLeg } from "../model/journey.ts";
import type { SellerOffer } from "../model/offer.ts";
import type { UserContext } from "../ports/context.ts";

/** Whether the person was asked and did not agree. It throws as `Elicit` does. */
export const refuses = ({ elicit }: UserContext, dialog: Dialog, language: string): boolean =>
  elicit !== undefined && elicit({ kind: "confirm", dialog, language }) === undefined;

export const waysOf = ({ journeys }: SellerOffer): Way[] =>
  journeys.map((journey) => {
    const { name, zone } = journey.legs[0].from.stop;
    return { from: name, to: lastLeg(journey).to.stop.name, leaves: departureOf(journey).planned, zone };
  });
