import * as z from "zod/v4";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient } from "../../http/http.ts";
import { ask, Id, listOf, Moment } from "./api.ts";
import { Requirements, Slot } from "./travellers.ts";

/** The token of a hold, a sale and its ticket. */
export interface BookingToken {
  bookingId: string;
  /** What Rail Europe's staff ask for. */
  bookingReference?: string;
  itemId: string;
}

const Item = z.object({
  id: Id,
  expirationDate: Moment.nullish(),
  travelers: listOf(Slot),
  travelerInformationRequired: Requirements,
});

/** A booking on its way to being held. Both directions of a return are in its one item. */
export const Draft = z.object({
  id: Id,
  bookingReference: z.string().optional(),
  bookingStatus: z.string(),
  expirationDate: Moment,
  bookingItems: z.tuple([Item]),
  prices: z.unknown(),
});
export type Draft = z.infer<typeof Draft>;

export const pathOf = (bookingId: string): string => `/bookings/${bookingId}`;

/** Never cached or shared: it names the travellers, and money moves on what it says now. */
export const readBooking = <T>(
  api: HttpClient,
  bookingId: string,
  schema: z.ZodType<T>,
  context: RequestContext,
): Promise<T> => ask(api, { method: "GET", path: pathOf(bookingId) }, schema, context);
