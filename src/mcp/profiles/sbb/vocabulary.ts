import type { Card } from "../../../model/offer.ts";
import type { Vocabulary } from "../../notices/names.ts";
import type { REDUCTIONS } from "./ticketing/codes.ts";

export const SBB_VOCABULARY: Vocabulary = {
  means: {
    findPlaces: "findPlaces",
    findNearby: "findPlacesByLocation",
    plan: "findTrips",
    tripId: "a `serviceJourney.id` or a `journeyId`",
    departures: "getPlaceEvents",
    status: "about://service",
    offers: "getTripPricing",
    offerId: "an `offerId`",
    checkout: "createBooking",
    checkoutUrl: "checkoutUrl",
    booking: "getBookingDetails",
    bookingUrl: "bookingUrl",
    refundQuote: "getRefundOptions",
    refundQuoteId: "`refundOfferId`",
    bookDirectly: "createBooking",
    withdraw: "cancelBooking",
    refund: "processRefund",
    ticketFiles: "getTicketPdf",
  },
  cards: {
    half_fare: "half-fare",
    ga_first: "ga-1st",
    ga_second: "ga-2nd",
    junior_card: "junior-card",
  } satisfies Partial<Record<Card, keyof typeof REDUCTIONS>>,
};
