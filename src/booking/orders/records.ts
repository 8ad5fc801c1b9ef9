import type { Journey } from "../../model/journey.ts";
import type { Order } from "../../model/order.ts";
import { DAY, type Instant } from "../../model/time.ts";
import type { Filing } from "../../ports/booking/orders.ts";
import type { OrderPorts } from "./ports.ts";
import { fingerprintOf, newSecret } from "./secrets.ts";
import { bookingStatus, travelEnds } from "./status.ts";
import { noted, type Transition } from "./transitions.ts";

/** Applies a change to the latest version of an order. One that gives undefined writes nothing. */
export async function change(
  { orders, mailer, clock, log, retentionMs }: OrderPorts,
  reference: string,
  transition: (order: Order, now: Instant) => Order | undefined,
): Promise<Order | undefined> {
  for (;;) {
    const stored = await orders.get(reference);
    const order = stored && transition(stored.order, clock());
    if (!stored || !order) return undefined;
    // First, so that no crash leaves an order erased and its emails behind.
    if (order.erased !== stored.order.erased) await mailer.discard?.(fingerprintOf(order));
    const fields = { order: logName(order), state: order.state };
    // Also first: an alarm too many costs the operator a look, while a lost one leaves the buyer waiting.
    if (order.attention && order.attention.trouble !== stored.order.attention?.trouble) {
      log.error(
        { ...fields, trouble: order.attention.trouble },
        "an order needs the operator: see `perron orders list`",
      );
    }
    if (!(await orders.replace(order, stored.version, filingOf(order, retentionMs)))) continue;

    if (order.state !== stored.order.state) log.info(fields, "order moved");
    return order;
  }
}

/** Enough of the reference to find the order in a list, and too little to read it through a tool. */
export const logName = ({ reference }: Order): string => reference.slice(0, 9);

export function filingOf(order: Order, retentionMs: number): Filing {
  const times = [order.due, ...order.outbox.map((mail) => mail.due), erasureDue(order, retentionMs)];
  const first = Math.min(...times.filter((time) => time !== undefined));
  return {
    wake: first === Infinity ? undefined : Math.max(first, order.leased ?? 0),
    flagged: order.attention !== undefined,
    status: bookingStatus(order),
  };
}

/** Stored before any copy of its mail is written. */
export const withMailKey = (order: Order): Order =>
  order.access.mailKey ? order : { ...order, access: { ...order.access, mailKey: newSecret() } };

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
  travelNeeds: undefined,
  offer: { ...order.offer, token: undefined, journeys: order.offer.journeys.map(withoutChangeTimes) },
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

/** They can tell that a journey was planned for a wheelchair. */
const withoutChangeTimes = (journey: Journey): Journey => ({
  ...journey,
  legs: journey.legs.map((leg) => ({ ...leg, changeTime: undefined })) as Journey["legs"],
});
