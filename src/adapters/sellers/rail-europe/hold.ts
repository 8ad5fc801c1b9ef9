import * as z from "zod/v4";
import type { Details, SellerOffer } from "../../../model/offer.ts";
import type { Hold } from "../../../model/sale.ts";
import type { IdempotentRequest } from "../../../ports/booking/request.ts";
import type { Holding, Selling } from "../../../ports/booking/seller.ts";
import type { HttpClient } from "../../http/http.ts";
import { areMet, totalOf } from "../fares.ts";
import { ask, attempt, Id, listOf, NAME, PriceAndFees } from "./api.ts";
import { type BookingToken, Draft, pathOf, readBooking } from "./booking.ts";
import type { OfferToken } from "./offers.ts";
import { bookingTravellers } from "./travellers.ts";

const Matches = z.object({
  results: listOf(z.object({ id: Id, agencyBookingReference: z.string().nullish(), bookingStatus: z.string() })),
});

/** Creates a booking, names its travellers and prebooks it. One that is given up half way lapses by itself. */
export async function hold(
  api: HttpClient,
  offer: SellerOffer,
  details: Details,
  request: IdempotentRequest & { again: boolean },
): Promise<Holding> {
  const json = {
    items: [{ offerLocations: (offer.token as OfferToken).locations }],
    agencyBookingReference: request.key,
  };
  const draft =
    (request.again && (await findDraft(api, request))) ||
    (await attempt(api, { method: "POST", path: "/bookings", json }, Draft, request));
  if (draft === "declined") return { outcome: "sold_out" };
  if (draft === "invalid") throw new Error(`${NAME} did not understand the booking.`);
  // Naming the travellers once more would undo the prebooking.
  if (draft.bookingStatus === "PREBOOKED") return held(draft);

  const [{ id, travelers, travelerInformationRequired: needs }] = draft.bookingItems;
  if (!areMet(needs, details.travellers)) return { outcome: "bad_details", needs };
  const path = pathOf(draft.id);
  const people = bookingTravellers(details, travelers);
  const named = await attempt(
    api,
    { method: "PUT", path: `${path}/items/${id}/travelers`, json: people },
    Draft,
    request,
  );
  if (typeof named === "string") return { outcome: "bad_details" };

  const prebooked = await attempt(
    api,
    { method: "POST", path: `${path}/checkout/prebook`, json: [id] },
    Draft,
    request,
  );
  if (typeof prebooked !== "string") return held(prebooked);
  // The refusal may only mean that an earlier try has got there first.
  const latest = await readBooking(api, draft.id, Draft, request);
  if (latest.bookingStatus.startsWith("PREBOOK")) return held(latest);
  return { outcome: prebooked === "invalid" ? "bad_details" : "sold_out" };
}

/** The look-up matches parts of many fields, so it may also list other customers' bookings. */
async function findDraft(api: HttpClient, request: IdempotentRequest): Promise<Draft | undefined> {
  const { results } = await ask(
    api,
    { method: "GET", path: "/bookings", query: { query: request.key } },
    Matches,
    request,
  );
  const ours = results.find(
    ({ agencyBookingReference, bookingStatus }) =>
      agencyBookingReference === request.key && ["CREATED", "PREBOOKED"].includes(bookingStatus),
  );
  return ours && readBooking(api, ours.id, Draft, request);
}

function held({ id, bookingReference, bookingStatus, expirationDate, bookingItems: [item], prices }: Draft): Holding {
  if (bookingStatus !== "PREBOOKED") throw new Error(`${NAME} has not finished prebooking.`);
  const { price, fees } = PriceAndFees.parse(prices);
  const token: BookingToken = { bookingId: id, bookingReference, itemId: item.id };
  const expires = Math.min(expirationDate, item.expirationDate ?? Infinity);
  return { outcome: "held", hold: { token, fare: totalOf([price, ...fees]), expires } };
}

/** A booking cannot be deleted, but its item can. */
export function release(api: HttpClient, { token }: Hold, { signal }: IdempotentRequest): Promise<void> {
  const { bookingId, itemId } = token as BookingToken;
  const path = `${pathOf(bookingId)}/items/${itemId}`;
  return api.send({ method: "DELETE", path, signal, expect: [400, 404], read: () => undefined });
}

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
