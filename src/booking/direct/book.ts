import { tidyId } from "../../lib/text.ts";
import type { BookDialog } from "../../model/dialog.ts";
import { invalidInput } from "../../model/errors.ts";
import type { Details, SellerOffer } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";
import type { UserContext } from "../../ports/context.ts";
import { checkout, pageLanguage } from "../checkout/checkout.ts";
import { existingOrder } from "../checkout/opening.ts";
import { refuses, waysOf } from "../dialog.ts";
import { obstacleTo } from "../offers/bounds.ts";
import { offerExpired, offerToBuy } from "../offers/offer-store.ts";
import { forgetPrices } from "../offers/recent-prices.ts";
import { findOrder } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { type Fare, recalled } from "./fares.ts";
import { areSamePeople, detailsOf, type Passenger } from "./passengers.ts";
import { type Statement, settled, statementOf } from "./statement.ts";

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
  const existing = await existingOrder({ orders: await ports.orders(), clock: ports.clock }, { offerId, subject: context.subject });
  const hasBegun = existing && !(existing.direct && existing.state === "details");
  const order = hasBegun ? existing : await begin({ ...question, offerId }, ports, context);
  if (!order) return undefined;
  if (order.direct && order.details && ports.directBooking && !areSamePeople(question.passengers, order.details)) {
    throw invalidInput({ code: "booked_for_others", reference: order.reference });
  }
  return statementOf(await settled(order, ports, context), ports);
}

async function begin(question: BookQuestion, ports: BookingPorts, context: UserContext): Promise<Order | undefined> {
  const { offerId, passengers, pending } = question;
  const stored = await offerToBuy(offerId, ports, context);
  const fare = await recalled(stored, ports);
  if (!fare.direct) return findOrder((await checkout({ offerId }, ports, context)).reference, ports, context);

  const { offer, party, pricesKey } = stored;
  const obstacle = obstacleTo(offer.journeys, ports.clock(), stored.travelNeeds);
  if (obstacle) throw offerExpired(obstacle);
  const details = detailsOf(passengers, stored, fare.passengerIds, ports.languages);
  const { price, seller } = fare;
  const spoken = await pageLanguage(ports, context);
  const { language } = spoken;
  if (refuses(context, dialogFor(fare, offer, details, pending), language)) return undefined;

  context.signal.throwIfAborted();
  context.progress?.("Booking the tickets");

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
    ...spoken,
    buyer,
    subject,
    direct: {},
  });
  const consent = context.elicit && {
    at: ports.clock(),
    total: price.total,
    notice: ports.contractNotice(language),
    language,
  };
  return orderService.book(order.reference, { details, consent, pending });
}

function dialogFor(fare: Fare, offer: SellerOffer, { travellers, email }: Details, isPending: boolean): BookDialog {
  const { fareName, terms, phrasing, language, refundable, exchangeable } = offer;
  return {
    code: "book_directly",
    offerId: fare.id,
    offer: { fareName, terms, phrasing, language, refundable, exchangeable, class: offer.class },
    ways: waysOf(offer),
    uncovered: fare.uncovered,
    names: travellers.map(({ firstName, lastName }) => `${firstName} ${lastName}`),
    email,
    total: fare.price.total,
    isTest: fare.test,
    isPending,
  };
}
