import type { Context } from "hono";
import type { OrderService } from "../../booking/orders/order-service.ts";
import type { Order } from "../../model/order.ts";
import { refusalPage } from "./views/locked.ts";
import type { PageParts, Visit } from "./visit.ts";

/** What a route is handed. Nothing has yet checked that the visitor may see `order`. */
export interface PageRequest {
  context: Context;
  parts: PageParts;
  visit: Visit;
  orderService: OrderService;
  order: Order | undefined;
  /** Empty unless it is a POST. */
  form: URLSearchParams;
}

const STATUSES = { taken: 403, forged: 403, notFound: 404, tooLarge: 413, tooOften: 429, failed: 500 } as const;

export const refuse = (
  visit: Visit,
  why: keyof typeof STATUSES,
  status: (typeof STATUSES)[typeof why] | 503 = STATUSES[why],
): Promise<Response> =>
  visit.show(undefined, (view) => refusalPage(view, why, why === "taken" ? visit.bookingPath : undefined), status);
