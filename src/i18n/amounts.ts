import type { Order, Quote, Rate, Refund } from "../model/order.ts";
import { type Wording, wordingOf } from "./catalogue.ts";

/* What pages, emails and gateways must say alike about money. */

/** Where a refund goes, as the words name it. */
export const wayBack = ({ direct }: Order, { seller }: Quote) =>
  direct && seller.kind === "money" ? "contract" : seller.kind;

/** A refund can bounce after the gateway reported it as done. The order does not say which, so the last is doubted. */
export const isRepaid = ({ attention, refunds, state }: Order, refund: Refund): boolean =>
  refund.stage === "done" &&
  !(state === "confirmed" && attention?.trouble === "repayment_refused" && refund === refunds.at(-1));

/** As published, against the euro: a rounded cross rate would not give the amount that was charged. */
export function rateText({ from, to, date }: Rate, { pages, format }: Wording): string {
  const quotes = [from, to]
    .filter(({ currency }) => currency !== "EUR")
    .map(({ currency, perEuro }) => `${format.number(Number(perEuro))} ${currency}`);
  return pages.price.rate(["1 EUR", ...quotes].join(" = "), format.date(Date.parse(date), "UTC"));
}

/** What a gateway's page calls the purchase. It names no person. */
export const purchaseTitle = ({ reference, language }: Pick<Order, "reference" | "language">): string =>
  `${wordingOf(language).common.tickets} ${reference}`;
