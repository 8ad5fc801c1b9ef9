import type { Rate } from "../../model/order.ts";
import { RATE_LASTS } from "../../ports/booking/rates.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";

export async function recentRate(
  from: string,
  to: string,
  { rates, clock }: BookingPorts,
  { signal }: RequestContext,
): Promise<Rate | undefined> {
  const rate = await rates?.between(from, to, { signal });
  return rate && clock() - Date.parse(rate.date) < RATE_LASTS ? rate : undefined;
}
