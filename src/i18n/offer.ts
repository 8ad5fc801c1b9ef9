import { type OfferPhrasing, type Phrase, type Phrasing, type SellerOffer, TERMS, type Terms } from "../model/offer.ts";
import { consentLanguage, type Order } from "../model/order.ts";
import type { Wording } from "./catalogue.ts";

/* What pages, mail and tickets must say alike about what is bought. */

/** A seller's own words bring their language, where it is known and is not the reader's. */
export type Passage = string | { text: string; language: string };

/** Spaces go between its passages. */
export type Text = string | Passage[];

export const passagesOf = (text: Text): Passage[] => [text].flat();

export const unmarked = (text: Text): string =>
  passagesOf(text)
    .map((passage) => (typeof passage === "string" ? passage : passage.text))
    .join(" ");

type OfferTexts = Omit<OfferPhrasing, "labels"> & Pick<SellerOffer, "phrasing" | "language">;

export const fareNameIn = (offer: OfferTexts, wording: Wording): Passage[] =>
  say((offer.phrasing ?? offer).fareName, wording, offer.language);

export const linesIn = (offer: SellerOffer, wording: Wording) =>
  offer.lines.map((line, index) => ({
    ...line,
    label: say(offer.phrasing?.labels[index] ?? line.label, wording, offer.language),
  }));

/** Those that the offer states, in the order in which they are shown. */
export const termsIn = (offer: OfferTexts, wording: Wording): [keyof Terms, Passage[]][] =>
  TERMS.flatMap((term) => {
    const passages = say((offer.phrasing ?? offer).terms[term] ?? [], wording, offer.language);
    return passages.length > 0 ? [[term, passages]] : [];
  });

/** The fare's name and terms as this reader gets them, in plain text. */
export const fareIn = (offer: OfferTexts, wording: Wording): { name: string; terms: Terms } => ({
  name: unmarked(fareNameIn(offer, wording)),
  terms: Object.fromEntries(termsIn(offer, wording).map(([term, text]) => [term, unmarked(text)])),
});

/** The notice on separate contracts as it was agreed to, or in another language a translation that says that it is one. */
export function agreedNotice(order: Order, { language, pages, format }: Wording): string[] {
  if (!order.consent) return [];
  const agreedIn = consentLanguage(order);
  if (agreedIn === language) return [order.consent.notice];
  return [pages.checkout.contractsNotice, pages.checkout.translated(format.language(agreedIn))];
}

export function say(phrasing: Phrasing, wording: Wording, sellers?: string): Passage[] {
  return [phrasing]
    .flat()
    .filter(Boolean)
    .map((part) => {
      if (typeof part !== "string") return sayPhrase(part, wording);
      return sellers && sellers !== wording.language ? { text: part, language: sellers } : part;
    });
}

function sayPhrase(phrase: Phrase, { fares, common, format }: Wording): string {
  switch (phrase.code) {
    case "couchette":
    case "sleeper":
      return common.accommodations[phrase.code];
    case "refund_by_day":
      return fares.refund_by_day(format.percent(phrase.feePercent));
    case "tunnel_check_in":
      return fares.tunnel_check_in(phrase.minutes);
    case "after_sales_fee": {
      const { amount, per, zone } = phrase;
      const [from, until] = [phrase.from, phrase.until].map((time) =>
        time === undefined ? undefined : format.dateTime(time, zone),
      );
      return fares.after_sales_fee({ amount: format.money(amount), per, from, until });
    }
    default:
      return fares[phrase.code];
  }
}
