import type { Order, Refund } from "../../../model/order.ts";
import { DAY, HOUR, MINUTE } from "../../../model/time.ts";
import type { PaymentState } from "../../../ports/booking/gateway.ts";
import { repaid } from "../status.ts";
import { all, amend, flag, keepLooking, later, post, rest, type Transition, to } from "../transitions.ts";
import { maySend, present, readPayment, type Step, send, sendLater, type Work } from "./step.ts";

/** A closed order's payment is looked at for this long, in case money arrives late and its callback is lost. */
const WATCH_CLOSED = 2 * DAY;
/** Banks take days over a refund. */
const PATIENCE_WITH_BANKS = 14 * DAY;

type Charged = Extract<PaymentState, { status: "charged" }>;

/** Gives back the hold, the page, and whatever money is held or taken. */
export const unwind: Step = async (order, work) => {
  const { seller, gateway, ask } = work;
  const { hold, payment } = order;
  if (hold) {
    // One try: a hold lapses by itself.
    await ask("release hold", (request) => seller.release(hold, request));
    return amend({ hold: undefined });
  }
  if (!payment) return to("closed");

  let state = await readPayment(order, work);
  if (state?.status === "open") {
    await ask("close payment", (request) => gateway.close(payment, request));
    state = await readPayment(order, work);
  }
  const close = order.paid ? all(to("closed"), post("undone")) : to("closed");
  switch (state?.status) {
    case "closed":
      return close;
    case "open":
      // It would not close. A closed order goes on watching it.
      return order.tries < 3 ? later() : close;
    case "authorised": {
      const paid = amend({ paid: { amount: state.amount, charged: false } });
      const reaction = await ask("void", (request) => gateway.void(payment, request));
      if (reaction === "accepted" && order.tries === 0) return all(paid, later(0));
      // A first refusal may only mean that another worker was quicker.
      return all(
        paid,
        reaction === "refused" && order.tries > 0 ? keepLooking("void_refused", 0) : keepLooking("payment_unknown"),
      );
    }
    case "charged": {
      if (!order.paid?.charged) return amend({ paid: { amount: state.amount, charged: true } });
      return (await giveBack(order, work, state, 0, state.amount.minor)) ?? close;
    }
    default:
      return keepLooking("payment_unknown", state ? 0 : undefined);
  }
};

export const watchClosed: Step = async (order, work) => {
  if (!order.payment || order.settledByHand) return rest();
  const state = await readPayment(order, work);
  const isOwed = state?.status === "authorised" || (state?.status === "charged" && state.refunded < state.amount.minor);
  // Money that was given back once and is there again is a refund that bounced, which a person has to look into.
  if (isOwed && order.paid?.charged) return all(flag("repayment_refused"), rest());
  if (isOwed) return to("unwinding", { paid: { amount: state.amount, charged: state.status === "charged" } });
  if (work.clock() - order.since < WATCH_CLOSED)
    return all(amend({ tries: Math.max(order.tries, 5) }), later(6 * HOUR));
  return state?.status === "closed" || state?.status === "charged" ? rest() : keepLooking("payment_unknown", 0);
};

/** Runs once on confirming, and again at each callback: a refund can fail after it was reported as done. */
export const watchConfirmed: Step = async (order, work) => {
  if (repaid(order) === 0 || order.settledByHand || !order.payment) return rest();
  const state = await readPayment(order, work);
  return state?.status === "charged" && state.refunded < repaid(order)
    ? all(flag("repayment_refused"), rest())
    : rest();
};

const current = ({ refunds }: Order): Refund => present(refunds.at(-1), "refund");

const staged =
  (stage: Refund["stage"]): Transition =>
  (order) => ({ ...order, refunds: order.refunds.with(-1, { ...current(order), stage }) });

/** The seller has taken the tickets of the current refund back. */
export const ticketsTakenBack: Transition = (order, now) => {
  const { ticketIds } = current(order);
  const tickets = order.tickets.map((ticket) =>
    ticketIds.includes(ticket.id) ? { ...ticket, refunded: true } : ticket,
  );
  return all(staged("cancelled"), to("repaying", { tickets }))(order, now);
};

export const refundRefused: Transition = all(staged("refused"), to("confirmed"));

export const refundDone: Transition = (order, now) =>
  all(staged("done"), to("confirmed"), post("refund", current(order).id))(order, now);

export const cancel: Step = async (order, work) => {
  const { seller, ask } = work;
  const quote = current(order).seller;
  let outcome =
    order.sent === undefined
      ? undefined
      : await ask("find refund", (request) => seller.findRefund(order.sale, quote, request), "refund tickets");
  if ((outcome ?? "open") === "open" && (await maySend(order, work, seller.deduplicates))) {
    const sent = await send(work, "refund tickets", seller.deduplicates, (request) =>
      seller.refund(order.sale, quote, request),
    );
    if (sent === "unsent") return sendLater("cancellation_unknown");
    outcome = sent;
  }
  if (outcome === "refunded") return ticketsTakenBack;
  if (outcome === "refused") return refundRefused;
  return keepLooking("cancellation_unknown", outcome === "unclear" ? 0 : 30 * MINUTE);
};

export const repay: Step = async (order, work) => {
  const { amount, seller } = current(order);
  // The seller credits a direct order to the contract itself.
  if (order.direct || seller.kind === "voucher" || amount.minor === 0) return refundDone;
  const state = await readPayment(order, work);
  // A gateway that voids a whole charge in place of refunding it has then taken nothing.
  if (state?.status === "closed" && order.sent !== undefined) return refundDone;
  if (state?.status !== "charged") return keepLooking("repayment_unknown");
  return (await giveBack(order, work, state, repaid(order), amount.minor)) ?? refundDone;
};

/** Brings what has gone back from `before` to `before + minor`. Undefined once the gateway's books show it. */
async function giveBack(
  order: Order,
  work: Work,
  state: Charged,
  before: number,
  minor: number,
): Promise<Transition | undefined> {
  const { gateway } = work;
  const missing = before + minor - state.refunded;
  if (missing <= 0) return undefined;
  if (state.refunding >= missing) {
    const isOverdue = work.clock() - order.since > PATIENCE_WITH_BANKS;
    return isOverdue ? keepLooking("repayment_unknown", 0) : all(amend({ answered: true }), later(HOUR));
  }
  // Someone else has moved money on this payment, so any amount that we sent could be the wrong one.
  const isAsExpected = state.refunded === before && state.refunding === 0;
  if (!isAsExpected || !(await maySend(order, work, gateway.deduplicates))) return keepLooking("repayment_unknown");

  const whole = minor === state.amount.minor;
  const payment = present(order.payment, "payment");
  const reaction = await send(work, "refund payment", gateway.deduplicates, (request) =>
    gateway.refund(payment, { ...state.amount, minor }, { ...request, whole }),
  );
  if (reaction === "unsent") return sendLater("repayment_unknown");
  if (reaction === "refused") return all(amend({ answered: true }), keepLooking("repayment_refused", 0));
  return reaction ? all(amend({ answered: true }), rest(work.clock())) : keepLooking("repayment_unknown");
}
