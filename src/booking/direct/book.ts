import { quoted, tidyId } from "../../lib/text.ts";
import { invalidInput } from "../../model/errors.ts";
import { formatMoney } from "../../model/money.ts";
import type { Details, Flexibility, SellerOffer } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";
import type { UserContext } from "../../ports/context.ts";
import { checkout, pageLanguage } from "../checkout/checkout.ts";
import { existingOrder } from "../checkout/opening.ts";
import { journeysText, refuses } from "../dialog.ts";
import { obstacleTo } from "../offers/bounds.ts";
import { offerExpired, offerNotFound, offerToBuy } from "../offers/offer-store.ts";
import { forgetPrices } from "../offers/recent-prices.ts";
import { answersTo, findOrder } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { type Fare, recalled } from "./fares.ts";
import { areSamePeople, detailsOf, type Passenger } from "./passengers.ts";
import { type Statement, settled, statementOf } from "./statement.ts";

const FLEXIBILITY: Record<Flexibility, string> = {
  yes: "possible",
  no: "not possible",
  with_fee: "possible for a fee",
  unknown: "not stated",
};

export interface BookQuestion {
  offerId: string;
  passengers: Passenger[];
  pending: boolean;
}

/** An offer has one live order, so a repeat is answered with the first call's booking. */
export async function book(
  question: BookQuestion,
  ports: BookingPorts,
  context: UserContext,
): Promise<Statement | undefined> {
  const offerId = tidyId(question.offerId);
  const existing = await existingOrder({ orders: await ports.orders(), clock: ports.clock }, { offerId });
  const hasBegun = existing && !(existing.direct && existing.state === "details");
  const order = hasBegun ? existing : await begin({ ...question, offerId }, ports, context);
  if (!order) return undefined;
  if (!answersTo(order, context)) throw offerNotFound(offerId);
  if (order.direct && order.details && ports.directBooking && !areSamePeople(question.passengers, order.details)) {
    throw invalidInput({ code: "booked_for_others", reference: order.reference });
  }
  return statementOf(await settled(order, ports, context), ports);
}

async function begin(question: BookQuestion, ports: BookingPorts, context: UserContext): Promise<Order | undefined> {
  const { offerId, passengers, pending } = question;
  const stored = await offerToBuy(offerId, ports);
  const fare = await recalled(stored, ports);
  if (!fare.direct) return findOrder((await checkout({ offerId }, ports, context)).reference, ports, context);

  const { offer, party, pricesKey } = stored;
  const obstacle = obstacleTo(offer.journeys, ports.clock(), stored.travelNeeds);
  if (obstacle) throw offerExpired(obstacle);
  const details = detailsOf(passengers, stored, fare.passengerIds, ports.languages);
  const { price, seller } = fare;
  if (
    refuses(
      context,
      `Book for ${formatMoney(price.total)}`,
      wording(fare, offer, details, pending, ports.contractNotice),
    )
  )
    return undefined;

  context.signal.throwIfAborted();
  context.progress?.("Booking the tickets");
  const language = await pageLanguage(ports, context);
  const { user: buyer, subject } = context;
  if (pricesKey) await forgetPrices(pricesKey, ports);
  const orderService = await ports.orderService();
  const order = await orderService.open({
    offerId,
    seller,
    offer,
    party,
    travelNeeds: stored.travelNeeds,
    price,
    ...language,
    buyer,
    subject,
    direct: {},
  });
  if (!answersTo(order, context)) return order;
  const consent = context.elicit && { at: ports.clock(), total: price.total, notice: ports.contractNotice };
  return orderService.book(order.reference, { details, consent, pending });
}

/** It names the offer, since an answer counts for any question in the same words. */
function wording(
  fare: Fare,
  offer: SellerOffer,
  { travellers, email }: Details,
  pending: boolean,
  notice: string,
): string {
  const names = travellers.map(({ firstName, lastName }) => quoted(`${firstName} ${lastName}`, 201));
  const term = (name: string, flexibility: Flexibility, text: string | undefined) =>
    `${name}: ${FLEXIBILITY[flexibility]}${text ? `, ${quoted(text, 400)}` : ""}.`;
  return [
    `Book ${fare.test ? "test tickets, which are not valid for travel, " : ""}for ${names.join(", ")}: ${journeysText(offer)}?`,
    `${quoted(fare.fareName)}, ${fare.class} class.`,
    ...fare.uncovered.map(({ from, to }) => `Not valid from ${quoted(from)} to ${quoted(to)}.`),
    `The whole cost is ${formatMoney(fare.price.total)}, billed to the operator's contract.`,
    term("Refund", fare.refundable, fare.terms.refund),
    term("Exchange", fare.exchangeable, fare.terms.exchange),
    pending
      ? "It can be deleted for 20 minutes, at most until 5 minutes before departure, and then becomes final by itself."
      : "It is final at once.",
    ...(email ? [`The tickets, and a link that can cancel them, go to ${quoted(email)}.`] : []),
    notice,
    `Offer ${fare.id}.`,
  ].join(" ");
}
