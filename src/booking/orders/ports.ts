import type { Money } from "../../model/money.ts";
import type { Mail, Order } from "../../model/order.ts";
import type { Clock } from "../../model/time.ts";
import type { Gateway } from "../../ports/booking/gateway.ts";
import type { Email, Mailer } from "../../ports/booking/mailer.ts";
import type { Orders } from "../../ports/booking/orders.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import type { Log } from "../../ports/log.ts";

/** All that moving an order along needs from outside. */
export interface OrderPorts {
  orders: Orders;
  sellers: readonly Seller[];
  gateway: Gateway;
  mailer: Mailer;
  /** Words a mail in the order's language. Its id starts with the order's fingerprint, by which erasure finds copies. */
  emailFor(order: Order, mail: Mail): Promise<Email>;
  /** The page that the gateway sends the buyer back to. */
  returnUrl(order: Order): Promise<string>;
  /** How long after the journey the traveller's details are kept. */
  retentionMs: number;
  /** The most that direct orders may come to in 24 hours, in each currency that they may be in. Absent: no limit. */
  dailyCaps?: readonly Money[];
  clock: Clock;
  log: Log;
}
