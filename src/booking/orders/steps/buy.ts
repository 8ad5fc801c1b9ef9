import { consentLanguage } from "../../../model/order.ts";
import { MINUTE, SECOND } from "../../../model/time.ts";
import type { Selling } from "../../../ports/booking/seller.ts";
import { priceOf } from "../../checkout/price.ts";
import { all, amend, halt, keepLooking, later, post, rest, type Transition, to, unwind } from "../transitions.ts";
import { keepHeld, leavePending } from "./pending.ts";
import { maySend, present, readPayment, type Step, send, sendLater } from "./step.ts";

/** The buyer is watching a waiting page, so a provider that stays silent is given up on soon. */
const TRIES_WHILE_WATCHED = 3;
/** The page closes this long before the hold lapses, which leaves time to confirm. */
const TIME_TO_CONFIRM = 2 * MINUTE;
/** The buyer may pay and close the browser, and a callback may be lost. */
const POLL_PAYMENT = 15 * SECOND;

/** `details`, `held` and `repriced` wait for the buyer. */
export const awaitBuyer: Step = async (order, { clock }) =>
  clock() >= order.expires ? unwind("expired") : rest(order.expires);

export const hold: Step = async (order, { seller, clock, ask, firstToSend, admit }) => {
  if (clock() >= order.expires) return unwind("expired");
  const refusal = order.direct && (await admit());
  if (refusal) return unwind("not_sold", { direct: { ...order.direct, refusal } });
  const again = !(await firstToSend());
  const holding = await ask("hold", (keyed) =>
    seller.hold(order.offer, present(order.details, "details"), { ...keyed, again }),
  );
  if (!holding) return order.tries + 1 < TRIES_WHILE_WATCHED ? later() : unwind("seller_unavailable");
  if (holding.outcome === "sold_out") return unwind("sold_out");
  if (holding.outcome === "bad_details") {
    const rejected = { needs: holding.needs ?? order.rejected?.needs };
    // A direct order has no page on which to mend its details or agree to another price.
    return order.direct ? unwind("not_sold", { rejected }) : to("details", { rejected });
  }

  const { fare, expires } = holding.hold;
  if (fare.currency !== order.price.fare.currency) return unwind("sold_out", { hold: holding.hold });
  const held = { hold: holding.hold, expires: Math.min(order.expires, expires - TIME_TO_CONFIRM) };
  const price = priceOf(fare, order.price.feePercent, order.price.rate);
  if (price.total.minor <= order.price.total.minor) return all(amend({ ...held, price }), afterHold);
  const dearer = { ...held, newPrice: price };
  return order.direct ? unwind("sold_out", dearer) : to("repriced", dearer);
};

const afterHold: Transition = (order, now) =>
  (order.direct?.pending ? keepHeld : to(order.direct ? "confirming" : "opening_payment"))(order, now);

export const openPayment: Step = async (order, { gateway, clock, ask, returnUrl }) => {
  if (clock() >= order.expires) return unwind("expired");
  const { reference, price, since, expires } = order;
  const request = {
    reference,
    amount: price.total,
    email: present(order.details, "details").email,
    // Not the order's, which may change between two tries of this request.
    language: consentLanguage(order),
    made: since,
    expires,
    returnUrl: await returnUrl(),
  };
  const payment = await ask("begin payment", (keyed) => gateway.begin(request, keyed));
  if (payment) return to("paying", { payment });
  return order.tries + 1 < TRIES_WHILE_WATCHED ? later() : unwind("gateway_unavailable");
};

export const awaitPayment: Step = async (order, work) => {
  const payment = await readPayment(order, work);
  const now = work.clock();
  if (payment?.status === "unclear") return keepLooking("payment_unknown", 0);
  if (payment?.status === "authorised" || payment?.status === "charged") {
    const { amount } = payment;
    const paid = { amount, charged: payment.status === "charged" };
    const isWhole = payment.status === "authorised" || payment.refunded + payment.refunding === 0;
    const isRight =
      isWhole && amount.minor === order.price.total.minor && amount.currency === order.price.total.currency;
    if (!isRight) return unwind("wrong_amount", { paid });
    return now < present(order.hold, "hold").expires ? to("confirming", { paid }) : unwind("expired", { paid });
  }
  if (now >= order.expires) return unwind("expired");
  return payment?.status === "closed" ? unwind("not_paid") : rest(Math.min(order.expires, now + POLL_PAYMENT));
};

export const confirm: Step = async (order, work) => {
  const { seller, ask } = work;
  // Release 0.1.0 left such an order here. What it has not sent is not sent now.
  if (order.direct?.pending && order.sent === undefined) return keepHeld;
  const held = present(order.hold, "hold");
  const findSale = seller.findSale?.bind(seller);
  const found =
    order.sent !== undefined && findSale
      ? await ask("find sale", (keyed) => findSale(held, keyed), "confirm")
      : undefined;
  if (found && found.outcome !== "open") return afterSelling(found);

  if (await maySend(order, work, seller.deduplicates)) {
    const selling = await send(work, "confirm", seller.deduplicates, (keyed) => seller.confirm(held, keyed));
    return selling === "unsent" ? sendLater("sale_unknown") : afterSelling(selling);
  }
  // With no way to ask, only the reply to the one request can still settle it, and that has had its time.
  return findSale || seller.deduplicates ? keepLooking("sale_unknown") : keepLooking("sale_unknown", MINUTE);
};

function afterSelling(selling: Selling | undefined): Transition {
  if (selling?.outcome === "sold") return all(amend({ sale: selling.sale }), afterSale);
  if (selling?.outcome === "not_sold") return unwind("not_sold");
  if (selling?.outcome !== "unclear") return keepLooking("sale_unknown");
  return all(amend(selling.sale === undefined ? {} : { sale: selling.sale }), keepLooking("sale_unknown", 0));
}

const afterSale: Transition = (order, now) => (order.direct?.pending ? leavePending : towardsTickets)(order, now);

export const towardsTickets: Transition = (order, now) => to(order.direct ? "issuing" : "capturing")(order, now);

export const capture: Step = async (order, work) => {
  const { gateway } = work;
  const payment = await readPayment(order, work);
  if (payment?.status === "charged") return to("issuing", { paid: { amount: payment.amount, charged: true } });
  if (payment?.status === "closed") return halt("capture_refused");
  if (payment?.status !== "authorised" || !(await maySend(order, work, gateway.deduplicates)))
    return keepLooking("capture_unknown");

  const reaction = await send(work, "capture", gateway.deduplicates, (keyed) =>
    gateway.capture(present(order.payment, "payment"), order.price.total, keyed),
  );
  if (reaction === "unsent") return sendLater("capture_unknown");
  // Even a refusal is followed by a look: it may be the answer to a repeat of what has worked.
  if (reaction === "refused") return all(amend({ answered: true }), keepLooking("capture_refused", 0));
  return reaction ? all(amend({ answered: true }), rest(work.clock())) : keepLooking("capture_unknown");
};

export const issue: Step = async (order, { seller, ask }) => {
  // The operator has handed the ticket over themselves.
  if (order.tickets.length > 0) return to("confirmed");
  const issued = await ask("fetch tickets", (keyed) => seller.tickets(order.sale, keyed));
  if (!issued?.length) return keepLooking("tickets_missing");
  return all(
    to("confirmed", { tickets: issued.map((ticket, index) => ({ ...ticket, id: `T${index + 1}` })) }),
    post("tickets"),
  );
};
