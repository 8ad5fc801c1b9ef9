import * as z from "zod/v4";
import type { Details, Needs, SellerOffer } from "../../../model/offer.ts";
import type { Hold } from "../../../model/sale.ts";
import { MINUTE } from "../../../model/time.ts";
import type { IdempotentRequest } from "../../../ports/booking/request.ts";
import type { Holding, Selling } from "../../../ports/booking/seller.ts";
import { allNeeds, areMet } from "../fares.ts";
import { bookingPath, call, isGone, keyFor, type Osdm } from "./api.ts";
import { type Booking, bookingIdOf, getBooking, partsOf, readBooking, stateOf } from "./booking.ts";
import { list, Reference } from "./fields.ts";
import { identificationCard, namedPassenger, needsOf, passengerRef, personDetail } from "./passengers.ts";
import type { OfferToken } from "./returns.ts";

const SOLD_OUT =
  /^(?:BOOKING_(?:OFFER_NOT_FOUND|INSUFFICIENT_AVAILABILITY|\w+_NOT_AVAILABLE|ALREADY_CLOSED)|FULLY_BOOKED)$/;
const MISSING = /^(?:BOOKING_INFORMATION_MISSING|MISSING_INFORMATION)$/;
const INVALID = /^(?:VALIDATION_ERROR|INVALID_INPUT)$/;
/** A refusal says only in prose what is missing, so the buyer is asked for what providers usually want. */
const USUAL_NEEDS: Needs = { lead: ["title", "birthDate", "phone"], others: ["title", "birthDate"] };
/** Where the provider names no deadline. If it is wrong, confirming fails and nothing is charged. */
const ASSUMED_HOLD = 15 * MINUTE;

export async function hold(
  osdm: Osdm,
  offer: SellerOffer,
  details: Details,
  request: IdempotentRequest & { again: boolean },
): Promise<Holding> {
  const { selections } = offer.token as OfferToken;
  const { email, travellers } = details;
  const hasRef = !osdm.quirks.includes("no_external_ref");
  let booking = request.again && hasRef && !osdm.deduplicates ? await earlierTry(osdm, request) : undefined;
  if (!booking) {
    const body = {
      externalRef: hasRef ? request.key : undefined,
      offers: selections,
      passengerSpecifications: travellers.map((traveller, index) => namedPassenger(osdm, traveller, index, email)),
      purchaser: travellers[0] && { detail: personDetail(osdm, travellers[0], email) },
    };
    const { value, problem } = await call(
      osdm,
      {
        method: "POST",
        path: "/bookings",
        body,
        idempotencyKey: request.key,
        read: readBooking,
        takes: ({ code }) => [SOLD_OUT, MISSING, INVALID].some((known) => known.test(code)),
      },
      request,
    );
    if (problem) {
      if (SOLD_OUT.test(problem.code)) return { outcome: "sold_out" };
      const needs = MISSING.test(problem.code) ? allNeeds([offer.needs, USUAL_NEEDS]) : undefined;
      return { outcome: "bad_details", needs };
    }
    booking = value;
  }

  const refusal = await refusalOf(osdm, booking, offer, details, request);
  if (!refusal) return { outcome: "held", hold: holdOf(osdm, booking) };
  // It lapses by itself if this fails.
  await discard(osdm, booking.id, request).catch(() => {});
  return refusal;
}

/** Completes a new booking, or says why it will not do. */
async function refusalOf(
  osdm: Osdm,
  booking: Booking,
  offer: SellerOffer,
  details: Details,
  request: IdempotentRequest,
): Promise<Holding | undefined> {
  const state = stateOf(booking);
  if (state === "cancelled") return { outcome: "sold_out" };
  if (state !== "held") throw new Error("The provider's new booking is not a hold.");
  if (booking.bookedOffers.length < (offer.token as OfferToken).selections.length) return { outcome: "sold_out" };
  const needs = allNeeds([offer.needs, needsOf([booking.requestedInformation])]);
  if (!areMet(needs, details.travellers)) return { outcome: "bad_details", needs };

  // A booking request has no place for an identity document.
  for (const [position, traveller] of details.travellers.entries()) {
    if (!traveller.document) continue;
    const id = booking.passengers.find(({ externalRef }) => externalRef === passengerRef(position))?.id;
    if (!id) throw new Error("The provider's booking lacks a passenger.");
    const passenger = namedPassenger(osdm, traveller, position, details.email);
    const { problem } = await call(
      osdm,
      {
        method: "PATCH",
        path: bookingPath(booking.id, "passengers", id),
        body: { id, ...passenger, identificationCard: identificationCard(traveller) },
        idempotencyKey: keyFor(request.key, `${booking.id} ${id}`),
        takes: ({ code }) => MISSING.test(code) || INVALID.test(code),
      },
      request,
    );
    if (problem) return { outcome: "bad_details", needs };
  }
  return undefined;
}

function holdOf({ clock }: Osdm, booking: Booking): Hold {
  const { id, provisionalPrice, confirmationTimeLimit, confirmableUntil } = booking;
  if (!provisionalPrice) throw new Error("The provider's booking has no price.");
  const ofParts = partsOf(booking).map((part) => part.confirmableUntil);
  const deadlines = [confirmationTimeLimit, confirmableUntil, ...ofParts].filter((time) => time !== undefined);
  const expires = deadlines.length > 0 ? Math.min(...deadlines) : clock() + ASSUMED_HOLD;
  return { token: { bookingId: id }, fare: provisionalPrice, expires };
}

const SearchResults = z.object({ bookingSearchResults: list(Reference) });

/** The hold that a try with this key has made. Where it cannot be found, it lapses and another is made. */
async function earlierTry(osdm: Osdm, request: IdempotentRequest): Promise<Booking | undefined> {
  const { value = [] } = await call(
    osdm,
    {
      method: "POST",
      path: "/bookings-search",
      body: { externalRef: request.key },
      read: (body) => SearchResults.parse(body).bookingSearchResults,
    },
    request,
  ).catch(() => ({ value: [] }));
  for (const { id } of value.slice(0, 3)) {
    const booking = await getBooking(osdm, id, request);
    // A provider that ignores the filter lists other people's bookings.
    if (booking?.externalRef === request.key && stateOf(booking) === "held") return booking;
  }
  return undefined;
}

/** Looks first, since giving up a booking that has been confirmed after all would void its tickets. */
export async function release(osdm: Osdm, { token }: Hold, request: IdempotentRequest): Promise<void> {
  const booking = await getBooking(osdm, bookingIdOf(token), request);
  if (booking && stateOf(booking) === "held") await discard(osdm, booking.id, request);
}

async function discard(osdm: Osdm, bookingId: string, request: IdempotentRequest): Promise<void> {
  const change =
    osdm.version === "3.4"
      ? ({ method: "POST", path: bookingPath(bookingId, "cleanup"), body: {} } as const)
      : ({ method: "DELETE", path: bookingPath(bookingId) } as const);
  await call(osdm, { ...change, idempotencyKey: keyFor(request.key, `discard ${bookingId}`), takes: isGone }, request);
}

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
