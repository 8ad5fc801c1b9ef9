import type * as z from "zod/v4";
import type { Fare } from "../../../../booking/direct/fares.ts";
import type { Statement } from "../../../../booking/direct/statement.ts";
import type { RefundOffer } from "../../../../booking/orders/summary.ts";
import { plainText } from "../../../../lib/text.ts";
import { isoTime } from "../../../../model/time.ts";
import { namesFor } from "../../../notices/names.ts";
import type { Unworded } from "../../../notices/say.ts";
import { say } from "../../../notices/say.ts";
import { optionalList, optionalTime } from "../../../shapes/fields.ts";
import { riskNotes } from "../../../shapes/row-notes.ts";
import { shapeConnections } from "../replies/trips.ts";
import { SBB_VOCABULARY } from "../vocabulary.ts";
import { TICKET_STATES } from "./codes.ts";
import type * as Public from "./schemas.ts";

const MAX_TERM_LENGTH = 600;
const NAMES = namesFor(SBB_VOCABULARY, {}, ["committed", "inAdditionTo"]);

const SALES = { pending: "PENDING", committed: "COMMITTED", withdrawn: "DELETED" };

const term = (text: string | undefined) => (text && plainText(text, MAX_TERM_LENGTH)) || undefined;

const productOf = ({ id, productIds, supersaver, price, class: travelClass }: Fare) => ({
  offerId: id,
  // The seller does not say which line of a mixed offer is which product.
  ...(productIds?.length === 1 && { productId: productIds[0], superSaver: supersaver }),
  travelClass: travelClass === "first" ? 1 : 2,
  currency: price.total.currency,
});

export const prices = (fare: Fare): z.input<typeof Public.Price>[] =>
  fare.lines.map(({ label, traveller, amount }) => ({
    ...productOf(fare),
    passengerId: traveller === undefined ? undefined : fare.passengerIds?.[traveller],
    productName: plainText(label),
    price: amount.minor,
  }));

export function offer(fare: Fare, zone: string): Unworded<z.input<typeof Public.Offer>> {
  const needs = new Set([...fare.needs.lead, ...fare.needs.others]);
  const required = [...needs].map((field) => (field === "birthDate" ? "dateOfBirth" : field));
  return {
    ...productOf(fare),
    superSaver: fare.supersaver,
    productName: plainText(fare.fareName),
    totalPrice: fare.price.total.minor,
    serviceFee: fare.price.serviceFee.minor,
    refundable: fare.refundable,
    exchangeable: fare.exchangeable,
    notCovered: optionalList(fare.uncovered.map(({ from, to }) => ({ from: plainText(from), to: plainText(to) }))),
    connections: shapeConnections(fare.connections),
    notes: optionalList(riskNotes(fare.connections)),
    payment: fare.direct ? "contract" : "checkout_page",
    requiredFields: fare.direct ? ["firstname", "lastname", ...required] : undefined,
    validUntil: isoTime(fare.expires, zone),
    test: fare.test || undefined,
  };
}

export function offerDetails(fare: Fare, zone: string): Unworded<z.input<typeof Public.OfferDetails>> {
  const { refund, exchange, baggage, checkIn } = fare.terms;
  const terms = { refund: term(refund), exchange: term(exchange), baggage: term(baggage), checkIn: term(checkIn) };
  return { ...offer(fare, zone), prices: prices(fare), terms };
}

export function booking(statement: Statement): Omit<z.input<typeof Public.Booking>, "sources"> {
  const { sale, status, price, direct } = statement;
  return {
    bookingId: statement.reference,
    status: sale && status !== "needs_attention" ? SALES[sale] : status.toUpperCase(),
    nextStep: say(statement.nextStep, NAMES),
    totalPrice: price.total.minor,
    serviceFee: price.serviceFee.minor,
    refunded: statement.repaid?.minor,
    currency: price.total.currency,
    commitsAt: optionalTime(statement.commits, statement.zone),
    expiresAt: optionalTime(statement.lapses, statement.zone),
    checkoutUrl: statement.checkoutUrl,
    bookingUrl: direct ? undefined : statement.bookingUrl,
    test: statement.test || undefined,
  };
}

/** For what only a person can do. */
export const onThePage = (statement: Statement, what: string) => ({
  ...booking(statement),
  bookingUrl: statement.bookingUrl,
  ...(statement.tickets.length > 0 && {
    nextStep: `Nothing was changed. The buyer ${what}, in the browser that paid or through a link that the page mails them.`,
  }),
});

export const tickets = ({ tickets, departure, zone, refundable, terms }: Statement): z.input<typeof Public.Ticket>[] =>
  tickets.map(({ id, status, traveller, price }) => ({
    ticketId: id,
    status: TICKET_STATES[status],
    passengerNumber: traveller === undefined ? undefined : traveller + 1,
    price: price?.minor,
    travelDate: optionalTime(departure, zone)?.slice(0, 10),
    refundData: status === "refunded" ? undefined : { refundable, terms: term(terms.refund) },
  }));

export const refundOption = (refund: RefundOffer, zone: string): z.input<typeof Public.RefundOption> => ({
  refundOfferId: refund.id,
  ticketIds: refund.ticketIds,
  refundableAmount: refund.amount.minor,
  fee: refund.penalty.minor,
  currency: refund.amount.currency,
  kind: refund.kind,
  validUntil: isoTime(refund.expires, zone),
});
