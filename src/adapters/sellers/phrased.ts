import { wordingOf } from "../../i18n/catalogue.ts";
import { fareIn, say, unmarked } from "../../i18n/offer.ts";
import { formatMoney } from "../../model/money.ts";
import type { FareLine, OfferPhrasing, Phrasing, SellerOffer } from "../../model/offer.ts";
import { isoTime } from "../../model/time.ts";

export interface PhrasedLine extends Omit<FareLine, "label"> {
  label: Phrasing;
}

/** An offer whose texts may hold phrases of ours. */
export interface PhrasedOffer extends Omit<SellerOffer, "fareName" | "lines" | "terms">, Omit<OfferPhrasing, "labels"> {
  lines: PhrasedLine[];
}

/** Words it for a tool's reply, and keeps the phrases for a buyer who reads another language. */
export function worded({ fareName, lines, terms, ...rest }: PhrasedOffer, language?: string): SellerOffer {
  const wording = wordingOf(language);
  // A model gets amounts and times as everywhere else in a reply.
  const forModel = { ...wording, format: { ...wording.format, money: formatMoney, dateTime: isoTime } };
  const phrasing = { fareName, labels: lines.map(({ label }) => label), terms };
  const fare = fareIn(phrasing, forModel);
  return {
    ...rest,
    fareName: fare.name,
    lines: lines.map((line) => ({ ...line, label: unmarked(say(line.label, forModel)) })),
    terms: fare.terms,
    phrasing,
  };
}
