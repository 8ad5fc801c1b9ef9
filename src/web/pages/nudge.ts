import { setTimeout as sleep } from "node:timers/promises";
import type { OrderState } from "../../model/order.ts";
import type { PageParts } from "./visit.ts";

const LOOKS = 40;
const PAUSE_MS = 75;

/**
 * Sets an order going, and waits some three seconds at most for it to leave the `busy` states. It looks at the order
 * rather than wait for `advance`, which returns at once if another worker has the order.
 */
export async function nudge({ orderService, log }: PageParts, reference: string, busy: OrderState[] = []) {
  const { advance, find } = await orderService();
  advance(reference).catch((error: Error) => log.error({ error: error.name }, "could not advance an order"));
  for (let looks = 1; ; looks++) {
    const order = await find(reference);
    if (!order || !busy.includes(order.state) || looks === LOOKS) return order;
    await sleep(PAUSE_MS);
  }
}
