import type { Order } from "../../model/order.ts";
import { DAY, type Instant } from "../../model/time.ts";
import { newSecret } from "./secrets.ts";
import { travelEnds } from "./status.ts";
import { noted, type Transition } from "./transitions.ts";

/** Nothing is under way that needs the traveller's details or a provider's references. */
export const isAtRest = (order: Order): boolean =>
  (order.state === "confirmed" || order.state === "closed") && !order.attention && order.outbox.length === 0;

export function erasureDue(order: Order, retentionMs: number): Instant | undefined {
  if (order.erased || !isAtRest(order) || order.due !== undefined) return undefined;
  // An order that came to nothing has no journey to keep the details for.
  return order.state === "closed" && !order.paid ? order.since + DAY : travelEnds(order) + retentionMs;
}

/** Leaves what the books need: the journey, the amounts, the consent and the history. */
export const erase: Transition = (order, now) => ({
  ...noted(order, now, "erased"),
  erased: now,
  buyer: undefined,
  details: undefined,
  hold: undefined,
  sale: undefined,
  offer: { ...order.offer, token: undefined },
  // Payment stays, so that money which arrives late can still be given back. It names no person.
  access: { checkout: newSecret(), mailed: [] },
  tickets: order.tickets.map(({ id, validFrom, validUntil, refunded }) => ({
    id,
    validFrom,
    validUntil,
    refunded,
    token: undefined,
    documents: [],
  })),
  quotes: [],
  refunds: order.refunds.map((refund) => ({ ...refund, seller: { ...refund.seller, token: undefined } })),
});
