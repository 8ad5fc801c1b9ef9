import { tidyId } from "../../lib/text.ts";
import type { BookDialog } from "../../model/dialog.ts";
import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Consent, DirectRefusal, Order } from "../../model/order.ts";
import { MINUTE } from "../../model/time.ts";
import type { UserContext } from "../../ports/context.ts";
import { checkout, pageLanguage } from "../checkout/checkout.ts";
import { existingOrder } from "../checkout/opening.ts";
import { refuses, waysOf } from "../dialog.ts";
import { offerToBuy, refuseOvertaken } from "../offers/offer-store.ts";
import { forgetPrices } from "../offers/recent-prices.ts";
import { tidyReference } from "../orders/secrets.ts";
import { canHold, SHORTEST_HOLD } from "../orders/steps/pending.ts";
import { findOrder } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { recalled } from "./fares.ts";
import { areSamePeople, detailsOf, type Passenger } from "./passengers.ts";
import { type Statement, settled, statementOf } from "./statement.ts";

export interface BookQuestion {
  offerId: string;
  passengers: Passenger[];
  /** It is only to be held. Asking again without this commits it. */
  pending: boolean;
  /** The bookings that are known to have these passengers on this train already. */
  besides?: string[];
}

/** An offer has one live order, so a repeat is answered with the first call's booking. */
export async function book(
  asked: BookQuestion,
  ports: BookingPorts,
  context: UserContext,
): Promise<Statement | undefined> {
  const question = { ...asked, offerId: tidyId(asked.offerId) };
  const begun = (await underWay(question, ports, context)) ?? (await begin(question, ports, context));
  if (!begun) return undefined;
  const { direct, details, reference } = begun;
  if (direct && details && ports.directBooking && !areSamePeople(question.passengers, details)) {
    throw invalidInput({ code: "booked_for_others", reference });
  }
  const order = await settled(begun, ports, context);
  if (order.direct?.refusal) throw refused(order.direct.refusal);
  const commits = order.state === "held" && !question.pending && ports.directBooking;
  const latest = commits ? await commit(order, ports, context) : order;
  return latest && statementOf(latest, ports);
}

async function underWay({ offerId }: BookQuestion, { orders, clock }: BookingPorts, { subject }: UserContext) {
  return existingOrder({ orders: await orders(), clock }, { offerId, subject });
}

async function begin(question: BookQuestion, ports: BookingPorts, context: UserContext): Promise<Order | undefined> {
  const { offerId, passengers, pending } = question;
  const stored = await offerToBuy(offerId, ports, context);
  const fare = await recalled(stored, ports);
  if (!fare.direct) return findOrder((await checkout({ offerId }, ports, context)).reference, ports, context);

  const { offer, party, travelNeeds, pricesKey } = stored;
  await refuseOvertaken(stored, ports, context);
  if (pending && !canHold(stored, ports.clock())) {
    throw invalidInput({ code: "too_late_to_hold", minutes: SHORTEST_HOLD / MINUTE });
  }
  const details = detailsOf(passengers, stored, fare.passengerIds, ports.languages);
  const { price, seller, test } = fare;
  const { user: buyer, subject } = context;
  const orderService = await ports.orderService();
  const known = question.besides?.flatMap((text) => tidyReference(text) ?? []);
  const { twins, refusal } = await orderService.prospect({
    offer,
    details,
    price,
    subject,
    direct: { besides: known },
  });
  if (refusal) {
    // What stands in the way may be this very booking, from a call beside this one.
    const order = await underWay(question, ports, context);
    if (order) return order;
    throw refused(refusal);
  }

  const spoken = await pageLanguage(ports, context);
  const direct = { pending, besides: twins };
  const proposal = { offerId, offer, details, price, test, direct, language: spoken.language };
  if (refuses(context, dialogFor(proposal), spoken.language)) return undefined;
  context.signal.throwIfAborted();
  context.progress?.("Booking the tickets");

  if (pricesKey) await forgetPrices(pricesKey, ports);
  const opening = { offerId, seller, offer, party, travelNeeds, price, ...spoken, buyer, subject };
  return orderService.book(opening, { details, consent: consentTo(proposal, ports, context), ...direct });
}

async function commit(order: Order, ports: BookingPorts, context: UserContext): Promise<Order | undefined> {
  const proposal = { ...order, direct: { ...order.direct, pending: false } };
  if (refuses(context, dialogFor(proposal), order.language)) return undefined;
  context.signal.throwIfAborted();
  context.progress?.("Booking the tickets");
  const orderService = await ports.orderService();
  return settled(await orderService.commit(order.reference, consentTo(proposal, ports, context)), ports, context);
}

const refused = (refusal: DirectRefusal): PerronError =>
  refusal.code === "over_daily_cap"
    ? new PerronError("RATE_LIMIT_EXCEEDED", refusal, { retryable: false })
    : invalidInput(refusal);

/** What the person is asked to agree to. */
type Proposal = Pick<Order, "offerId" | "offer" | "details" | "price" | "test" | "direct" | "language">;

const consentTo = ({ price, language }: Proposal, ports: BookingPorts, { elicit }: UserContext): Consent | undefined =>
  elicit && { at: ports.clock(), total: price.total, notice: ports.contractNotice(language), language };

function dialogFor({ offerId, offer, details, price, test, direct }: Proposal): BookDialog {
  const { fareName, terms, phrasing, language, refundable, exchangeable, uncovered = [] } = offer;
  return {
    code: "book_directly",
    offerId,
    offer: { fareName, terms, phrasing, language, refundable, exchangeable, class: offer.class },
    ways: waysOf(offer),
    uncovered: uncovered.flatMap(({ journey, leg }) => {
      const ride = offer.journeys[journey]?.legs[leg];
      return ride ? { from: ride.from.stop.name, to: ride.to.stop.name } : [];
    }),
    names: details?.travellers.map(({ firstName, lastName }) => `${firstName} ${lastName}`) ?? [],
    email: details?.email,
    total: price.total,
    isTest: test,
    isPending: direct?.pending === true,
    besides: direct?.besides ?? [],
  };
}
