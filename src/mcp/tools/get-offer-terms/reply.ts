import { asPriced } from "../../../booking/offers/party.ts";
import type { TermsReply } from "../../../booking/offers/question.ts";
import { plainText, quoted } from "../../../lib/text.ts";
import { formatMoney } from "../../../model/money.ts";
import { present } from "../../../model/notice.ts";
import { shapeOffer } from "../../shapes/booking.ts";
import { shapeMoney } from "../../shapes/fields.ts";
import { riskNotes } from "../../shapes/row-notes.ts";
import { offerText, partyText, testNotes } from "../../text/booking.ts";
import { frameAt } from "../../text/times.ts";
import { indented } from "../../text/words.ts";

const MAX_TERM_LENGTH = 1500;

export function presentTerms({ offer, party, lines, terms, journeys, now, zone }: TermsReply) {
  const stated = (text: string | undefined) => (text && plainText(text, MAX_TERM_LENGTH)) || undefined;
  const shaped = {
    refund: stated(terms.refund),
    exchange: stated(terms.exchange),
    baggage: stated(terms.baggage),
    check_in: stated(terms.checkIn),
  };
  const fares = lines.map((line) => ({
    ...line,
    traveller: line.traveller === undefined ? undefined : line.traveller + 1,
  }));
  return {
    fields: {
      offer: shapeOffer(offer, zone),
      travellers: asPriced(party),
      breakdown: [
        ...fares.map(({ label, traveller, amount }) => ({
          label: plainText(label),
          traveller,
          amount: shapeMoney(amount),
        })),
        { label: "Service fee", amount: shapeMoney(offer.price.serviceFee) },
      ],
      terms: shaped,
    },
    lines: [
      ...offerText(offer, zone, frameAt(now, zone)),
      `Travellers: ${partyText(party)}.`,
      "",
      "Price:",
      ...indented([
        ...fares.map(
          ({ label, traveller, amount }) =>
            `${quoted(label)}${traveller ? `, traveller ${traveller}` : ""}: ${formatMoney(amount)}`,
        ),
        `Service fee: ${formatMoney(offer.price.serviceFee)}`,
        `Total: ${formatMoney(offer.price.total)}`,
      ]),
      "",
      "Terms, in the seller's words:",
      ...indented(
        Object.entries(shaped).map(([name, text]) => `${name}: ${text ? quoted(text, MAX_TERM_LENGTH) : "not stated"}`),
      ),
    ],
    rows: 1,
    notes: present([
      ...riskNotes(journeys.flatMap(({ connections }) => connections)),
      { code: "fee_kept" },
      ...testNotes(offer),
    ]),
  };
}
