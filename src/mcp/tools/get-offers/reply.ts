import { asPriced } from "../../../booking/offers/party.ts";
import type { OffersReply } from "../../../booking/offers/question.ts";
import { shapeOffer } from "../../shapes/booking.ts";
import { shapeJourney } from "../../shapes/journey.ts";
import { journeysText, offerText, partyText, testNotes } from "../../text/booking.ts";
import { journeyAlertsText } from "../../text/journey.ts";
import { frameAt } from "../../text/times.ts";

export function presentOffers({ offers, journeys, party, now, zone }: OffersReply) {
  const today = frameAt(now, zone);
  const listed = offers.flatMap((offer, index) => {
    const [summary, ...details] = offerText(offer, zone, today);
    return [`${index + 1}. ${summary}`, ...details];
  });
  return {
    fields: {
      travellers: asPriced(party),
      offers: offers.map((offer) => shapeOffer(offer, zone)),
      journeys: journeys.map((journey) => shapeJourney(journey, false)),
    },
    lines: [
      `Travellers: ${partyText(party)}. Each price is for all of them. Nothing is reserved.`,
      "",
      ...(offers.length > 0 ? listed : ["No offer found."]),
      ...journeysText(journeys, today),
      ...journeyAlertsText(journeys, zone, false),
    ],
    rows: offers.length,
    notes: testNotes({ test: offers.some(({ test }) => test) }),
    onward: "More offers",
    viewMeta: { "perron/fare-names": Object.fromEntries(offers.map(({ id, farePhrasing }) => [id, farePhrasing])) },
  };
}
