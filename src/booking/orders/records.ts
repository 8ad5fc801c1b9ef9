import type { Order } from "../../model/order.ts";
import type { Instant } from "../../model/time.ts";
import type { Filing } from "../../ports/booking/orders.ts";
import { erasureDue } from "./erasure.ts";
import type { OrderPorts } from "./ports.ts";
import { fingerprintOf } from "./secrets.ts";
import { bookingStatus } from "./status.ts";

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
    if (!(await orders.replace(order, stored.version, filingOf(order, retentionMs)))) continue;

    const fields = { order: logName(order), state: order.state };
    if (order.state !== stored.order.state) log.info(fields, "order moved");
    if (order.attention && order.attention.trouble !== stored.order.attention?.trouble) {
      log.error(
        { ...fields, trouble: order.attention.trouble },
        "an order needs the operator: see `perron orders list`",
      );
    }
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
