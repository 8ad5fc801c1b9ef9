import * as z from "zod/v4";
import type { Hold } from "../../../model/sale.ts";
import type { IdempotentRequest, Selling } from "../../../ports/booking/seller.ts";
import type { HttpClient } from "../../http/http.ts";
import { attempt } from "./api.ts";
import { type BookingToken, pathOf, readBooking } from "./booking.ts";

const BookingState = z.object({ bookingStatus: z.string() });

const NOT_SOLD = ["EXPIRED", "ROLLBACKED"];
/** `CONFIRMED` can still be rolled back. Only `INVOICED` is a sale. */
const OPEN = [
  "PREBOOKED",
  "AUTHORIZATION_IN_PROGRESS",
  "AUTHORIZED",
  "CONFIRMATION_IN_PROGRESS",
  "CONFIRMED",
  "CAPTURE_IN_PROGRESS",
];

function sellingOf(status: string, { token }: Hold): Selling {
  if (status === "INVOICED") return { outcome: "sold", sale: token };
  if (NOT_SOLD.includes(status)) return { outcome: "not_sold" };
  return { outcome: OPEN.includes(status) ? "open" : "unclear" };
}

export async function confirm(api: HttpClient, hold: Hold, request: IdempotentRequest): Promise<Selling> {
  const { bookingId } = hold.token as BookingToken;
  const reply = await attempt(
    api,
    { method: "POST", path: `${pathOf(bookingId)}/checkout/confirm` },
    BookingState,
    request,
  );
  if (typeof reply !== "string") return sellingOf(reply.bookingStatus, hold);
  // A refusal may come after one of several carriers has sold. If nothing has moved, the only request is spent.
  const { bookingStatus } = await readBooking(api, bookingId, BookingState, request);
  return ["CREATED", "PREBOOKED"].includes(bookingStatus) ? { outcome: "not_sold" } : sellingOf(bookingStatus, hold);
}

export async function findSale(api: HttpClient, hold: Hold, request: IdempotentRequest): Promise<Selling> {
  const { bookingStatus } = await readBooking(api, (hold.token as BookingToken).bookingId, BookingState, request);
  return sellingOf(bookingStatus, hold);
}
