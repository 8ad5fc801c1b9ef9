import type { Ending, Mail, Order, OrderState, Trouble } from "../../model/order.ts";
import { DAY, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { newSecret, randomCode } from "./secrets.ts";

/** A change to an order. It is applied to whatever the order is by then, so it must not rest on a copy read earlier. */
export type Transition = (order: Order, now: Instant) => Order;

const MAILED_LINK_LASTS = 30 * DAY;
const MAILED_LINKS_KEPT = 10;
const HISTORY_KEPT = 200;

export const noted = (order: Order, now: Instant, event: string): Order => ({
  ...order,
  history: [...order.history.slice(1 - HISTORY_KEPT), { at: now, event }],
});

/** Into a new turn, whose step is due at once. Having got somewhere, the order no longer needs the operator. */
export const to =
  (state: OrderState, fields: Partial<Order> = {}): Transition =>
  (order, now) => ({
    ...noted(order, now, fields.ending ? `${state}: ${fields.ending}` : state),
    state,
    since: now,
    turn: order.turn + 1,
    nonce: newSecret(),
    sent: undefined,
    answered: undefined,
    tries: 0,
    due: now,
    attention: needsOperator(order) ? undefined : order.attention,
    ...fields,
  });

export const unwind = (ending: Ending, fields: Partial<Order> = {}): Transition =>
  to("unwinding", { ending, ...fields });

/** Without a time, until something happens. */
export const rest =
  (until?: Instant): Transition =>
  (order) => ({ ...order, due: until });

/** Tries again after a pause that doubles each time, up to `longest`. */
export const later =
  (longest = 30 * SECOND): Transition =>
  (order, now) => {
    const pause = Math.min(
      order.attention ? Math.max(longest, 15 * MINUTE) : longest,
      SECOND * 2 ** Math.min(order.tries, 30),
    );
    return { ...order, tries: order.tries + 1, due: now + pause };
  };

/** Calls for the operator. What comes next is up to the transition that it is combined with. */
export const flag =
  (trouble: Trouble): Transition =>
  (order, now) =>
    order.attention?.trouble === trouble
      ? order
      : { ...noted(order, now, `needs attention: ${trouble}`), attention: { trouble, since: now } };

/** Calls for the operator, and does nothing more without them. */
export const halt = (trouble: Trouble): Transition => all(flag(trouble), rest());

/**
 * Keeps looking, since the other side may yet settle it, and calls for the operator once `patience` has run out.
 * Mere silence does not replace a reason that the operator has been given already.
 */
export const keepLooking =
  (trouble: Trouble, patience = 10 * MINUTE): Transition =>
  (order, now) => {
    const isTold = patience > 0 && needsOperator(order);
    const isOverdue = now - (order.sent ?? order.since) >= patience;
    return later()(isOverdue && !isTold ? flag(trouble)(order, now) : order, now);
  };

/** A mail that bounced is the operator's business too, but holds nothing up. */
export const needsOperator = ({ attention }: Order): boolean =>
  attention !== undefined && attention.trouble !== "mail_undelivered";

/** Queued in the same write as what it tells of. Each mail carries a new link to the booking. */
export const post =
  (kind: Mail["kind"], refundId?: string): Transition =>
  (order, now) => {
    if (!order.details?.email) return order;
    const link = { secret: newSecret(), made: now, expires: now + MAILED_LINK_LASTS };
    return {
      ...order,
      access: { ...order.access, mailed: [...order.access.mailed.slice(1 - MAILED_LINKS_KEPT), link] },
      outbox: [...order.outbox, { id: randomCode(20), kind, refundId, tries: 0, due: now }],
    };
  };

export const amend =
  (fields: Partial<Order>): Transition =>
  (order) => ({ ...order, ...fields });

export const all =
  (...transitions: Transition[]): Transition =>
  (order, now) =>
    transitions.reduce((moved, transition) => transition(moved, now), order);
