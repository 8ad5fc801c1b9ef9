import type { CheckoutReply } from "../../booking/checkout/checkout.ts";
import type { Offer } from "../../booking/offers/question.ts";
import type { BookingReply } from "../../booking/orders/booking.ts";
import type { BookingSummary, RefundOffer, TicketsSummary } from "../../booking/orders/summary.ts";
import { quoted } from "../../lib/text.ts";
import type { OfferedJourney } from "../../model/connection.ts";
import { lastLeg } from "../../model/journey.ts";
import { formatMoney } from "../../model/money.ts";
import type { Notice } from "../../model/notice.ts";
import type { Flexibility, PartyMember } from "../../model/offer.ts";
import type { Price } from "../../model/order.ts";
import { say } from "../notices/say.ts";
import { journeyText } from "./journey.ts";
import { clockText, dateText, dateTimeText, type Frame, frameAt } from "./times.ts";
import { indented, joined } from "./words.ts";

export const partyText = (party: PartyMember[]): string =>
  party.map(({ age, cards }) => joined([`age ${age}`, cards.join(" and ")], " with ")).join("; ");

function flexibilityText(flexibility: Flexibility, word: string): string {
  return { yes: word, with_fee: `${word} for a fee`, no: `not ${word}`, unknown: `not known to be ${word}` }[
    flexibility
  ];
}

const totalText = ({ total, serviceFee }: Price): string =>
  `${formatMoney(total)} (includes service fee ${formatMoney(serviceFee)})`;

export function offerText(offer: Offer, zone: string, today: Frame): string[] {
  const summary = joined([
    totalText(offer.price),
    quoted(offer.fareName),
    `${offer.class} class ${offer.accommodation}`,
    flexibilityText(offer.refundable, "refundable"),
    flexibilityText(offer.exchangeable, "exchangeable"),
  ]);
  const sale = joined([
    `journey ${offer.journeyIds.join(" and back ")}`,
    `seller ${offer.seller}${offer.test ? " (TEST)" : ""}`,
    `expires ${clockText(offer.expires, zone, today)}`,
  ]);
  const gaps = offer.uncovered.map(
    ({ from, to }) => `NOT COVERED: the ride from ${quoted(from)} to ${quoted(to)} needs a ticket of its own.`,
  );
  return [`${summary} [offer ${offer.id}]`, ...indented([sale, ...gaps])];
}

/** Each with its own date, since a ticket for the wrong day is money lost. */
export const journeysText = (journeys: OfferedJourney[], today: Frame): string[] =>
  journeys.flatMap((journey) => {
    const { stop, departure } = journey.legs[0].from;
    const { day } = frameAt(departure.planned, stop.zone);
    const { summary, steps } = journeyText(journey, { ...today, day }, false);
    const route = `${quoted(stop.name)} to ${quoted(lastLeg(journey).to.stop.name)}`;
    return ["", `${route}, ${dateText(day)} ${summary}`, ...indented(steps)];
  });

export function summaryText({ reference, status, nextStep, price, checkoutUrl }: BookingSummary): string[] {
  const { rate, fare } = price;
  const rates = rate ? [rate.from, rate.to].filter(({ currency }) => currency !== "EUR") : [];
  const perEuro = rates.map(({ perEuro, currency }) => `${perEuro} ${currency}`).join(" = ");
  return [
    `Reference ${reference}: ${status}`,
    say(nextStep),
    `Total: ${totalText(price)}`,
    ...(rate ? [`The fare of ${formatMoney(fare)} is converted at the rate of ${rate.date}: 1 EUR = ${perEuro}`] : []),
    ...(checkoutUrl ? [`checkout_url: ${checkoutUrl}`] : []),
  ];
}

export function ticketsText({ tickets, repaid, bookingUrl }: TicketsSummary): string[] {
  const listed = tickets.map(({ id, status }) => `${id} ${status}`).join(", ");
  return [
    ...(listed ? [`Tickets: ${listed}`] : []),
    ...(repaid ? [`Refunded so far: ${formatMoney(repaid)}`] : []),
    `booking_url: ${bookingUrl}`,
  ];
}

export const refundText = ({ id, ticketIds, amount, penalty, kind }: RefundOffer): string =>
  `Refund for ${ticketIds.join(", ")}: ${formatMoney(amount)} as ${kind === "voucher" ? "a voucher" : "money"}, ` +
  `after a penalty of ${formatMoney(penalty)} [quote_id ${id}]`;

export const testNotes = ({ test }: { test: boolean }): Notice[] => (test ? [{ code: "test_selling" }] : []);

export const timeToPay = ({ checkoutUrl, expires, zone }: CheckoutReply | BookingReply): string[] =>
  checkoutUrl && expires ? [`Pay by ${dateTimeText(expires, zone)}.`] : [];
