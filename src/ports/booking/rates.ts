import type { Rate } from "../../model/order.ts";
import { DAY } from "../../model/time.ts";
import type { RequestContext } from "../context.ts";

/** No rate is published from the Thursday before Easter until the afternoon of the Tuesday after. */
export const RATE_LASTS = 6 * DAY;

export interface ExchangeRates {
  /** The latest that is known, however old. Undefined if either currency has none. */
  between(from: string, to: string, context: RequestContext): Promise<Rate | undefined>;
}
