import type { Vocabulary } from "../../notices/names.ts";
import { REDUCTIONS } from "./ticketing/codes.ts";

export const SBB_VOCABULARY: Vocabulary = {
  means: {
    findPlaces: "findPlaces",
    findNearby: "findPlacesByLocation",
    plan: "findTrips",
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
  cards: Object.keys(REDUCTIONS).filter((code) => code !== "none"),
};
