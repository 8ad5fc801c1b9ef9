import type { Clock } from "../model/time.ts";
import type { Orders } from "../ports/booking/orders.ts";
import type { Planner } from "../ports/booking/planner.ts";
import type { ExchangeRates } from "../ports/booking/rates.ts";
import type { Seller } from "../ports/booking/seller.ts";
import type { Cache } from "../ports/cache.ts";
import type { Log } from "../ports/log.ts";
import type { OrderService } from "./orders/order-service.ts";

/** All that the booking use cases need from outside. Looking at offers opens neither the orders nor the pages. */
export interface BookingPorts {
  orderService: () => Promise<OrderService>;
  orders: () => Promise<Orders>;
  /** Where the pages are served. */
  baseUrl: () => Promise<string>;
  travel: () => Promise<{ planner: Planner }>;
  sellers: readonly Seller[];
  /** Without them, buyers pay in the seller's currency. */
  rates?: ExchangeRates;
  feePercent: number;
  /** Tools may book and cancel on the operator's contract, and hand out those tickets. */
  directBooking?: boolean;
  /** What a buyer must be told before a direct booking, and what its order keeps as proof. */
  contractNotice(language: string): string;
  /** Those that pages and mail can be in. */
  languages: readonly string[];
  cache: Cache;
  clock: Clock;
  log: Log;
}
