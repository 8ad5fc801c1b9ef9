import type { Hold } from "../../../model/sale.ts";
import type { IdempotentRequest, Selling } from "../../../ports/booking/seller.ts";
import { bookingPath, call, type Osdm } from "./api.ts";
import { bookingIdOf, getBooking, stateOf } from "./booking.ts";
import { discard } from "./hold.ts";

const REFUSED_FOR_GOOD =
  /^CONFIRMATION_(?:CHECK_FAILED|INFORMATION_MISSING|OPERATION_NOT_SUPPORTED|FULFILLMENT_TYPE_NOT_SELECTED)$/;

/** Whatever the reply says (tickets, 202, "already confirmed", "partial success"), the booking itself decides. */
export async function confirm(osdm: Osdm, hold: Hold, request: IdempotentRequest): Promise<Selling> {
  const bookingId = bookingIdOf(hold.token);
  const { problem } = await call(
    osdm,
    {
      method: "POST",
      path: bookingPath(bookingId, "fulfillments"),
      body: osdm.version === "3.4" ? {} : undefined,
      idempotencyKey: request.key,
      takes: () => true,
    },
    request,
  );
  const selling = await findSale(osdm, hold, request);
  if (selling.outcome !== "open" || !REFUSED_FOR_GOOD.test(problem?.code ?? "")) return selling;
  // With the hold gone, nothing that is still on its way can confirm it, and the buyer need not wait for it to lapse.
  await discard(osdm, bookingId, request);
  return (await getBooking(osdm, bookingId, request)) ? findSale(osdm, hold, request) : { outcome: "not_sold" };
}

export async function findSale(osdm: Osdm, { token, expires }: Hold, request: IdempotentRequest): Promise<Selling> {
  const hasLapsed = osdm.clock() >= expires;
  const booking = await getBooking(osdm, bookingIdOf(token), request);
  // A lapsed booking is removed after a while. One that is missing before its time may yet come back.
  if (!booking) return { outcome: hasLapsed ? "not_sold" : "open" };
  const state = stateOf(booking);
  if (state === "sold") return { outcome: "sold", sale: token };
  return { outcome: ({ held: "open", cancelled: "not_sold", unclear: "unclear" } as const)[state] };
}
