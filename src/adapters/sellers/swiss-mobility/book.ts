import * as z from "zod/v4";
import type { Money } from "../../../model/money.ts";
import type { Hold } from "../../../model/sale.ts";
import type { Selling, Withdrawal } from "../../../ports/booking/seller.ts";
import { ServiceError } from "../../http/failure.ts";
import { type Conversation, Id, isRejection, jsonOf, REJECTIONS, send } from "./api.ts";
import { type Booking, bookingPath, commit, readBooking, type SaleToken } from "./booking.ts";
import type { HoldToken } from "./prebook.ts";

/** Either ends committed. */
export type BookingStatus = "pending" | "committed";

const Booked = z.object({
  bookingId: Id,
  // Tickets that cannot be read must not cost us the booking's id.
  tickets: z.array(z.object({ ticketId: Id, preBookingId: Id })).catch([]),
});

/** Called once for a hold: SBB has no idempotency key, and no way to find a booking whose reply was lost. */
export async function book(conversation: Conversation, hold: Hold, manner: BookingStatus): Promise<Selling> {
  if (conversation.clock() >= hold.expires) return { outcome: "not_sold" };
  const { prebookingIds, prebookings } = hold.token as HoldToken;
  const status = manner === "committed" ? "COMMITTED" : "PENDING";
  const booked = await send(conversation, {
    method: "POST",
    path: "/api/v2/bookings",
    body: `{"prebookingIds":[${prebookingIds}],"status":"${status}"}`,
    expect: REJECTIONS,
    read: (reply) => (isRejection(reply) ? undefined : Booked.parse(jsonOf(reply))),
  }).catch(unlessTurnedAway);
  if (!booked) return { outcome: "not_sold" };

  const { bookingId, tickets } = booked;
  const isWhole =
    tickets.length > 0 &&
    prebookings.every(({ id, paid }) => !paid || tickets.some(({ preBookingId }) => preBookingId === id));
  const sale: SaleToken = {
    conversationId: conversation.id,
    bookingId,
    tickets: tickets.map(({ ticketId, preBookingId }) => ({
      id: ticketId,
      facts: prebookings.find(({ id }) => id === preBookingId)?.facts ?? {},
    })),
  };
  if (status === "PENDING") {
    // From here on a failure must not lose the booking's id. Left alone, it commits itself after 20 minutes.
    const booking = await readBooking(conversation, bookingId).catch(() => undefined);
    if (!isWhole || (booking && !costs(booking, hold.fare))) {
      const isDeleted = await deleteBooking(conversation, bookingId).catch(() => false);
      return isDeleted ? { outcome: "not_sold" } : { outcome: "unclear", sale };
    }
    await commit(conversation, bookingId).catch(() => undefined);
  }
  return { outcome: isWhole ? "sold" : "unclear", sale };
}

export async function withdraw(conversation: Conversation, bookingId: string): Promise<Withdrawal> {
  if (await deleteBooking(conversation, bookingId)) return "withdrawn";
  const booking = await readBooking(conversation, bookingId);
  // An earlier try got through.
  if (!booking) return "withdrawn";
  if (booking.status === "COMMITTED") return "too_late";
  throw new Error("The booking is neither deleted nor committed.");
}

/** A request that we held back, or that was stopped at the door, has done nothing. */
export function unlessTurnedAway(error: unknown): undefined {
  if (error instanceof ServiceError && ["held_back", "refused", "throttled"].includes(error.kind)) return undefined;
  throw error;
}

const costs = ({ bookings }: Booking, fare: Money): boolean =>
  bookings.reduce((sum, { price }) => sum + price, 0) === fare.minor &&
  bookings.every(({ currency = fare.currency }) => currency === fare.currency);

const deleteBooking = (conversation: Conversation, bookingId: string): Promise<boolean> =>
  send(conversation, {
    method: "DELETE",
    path: bookingPath(bookingId),
    // Unknown, or too late: SBB does not say which.
    expect: [404],
    read: ({ status }) => status === 204,
  });
