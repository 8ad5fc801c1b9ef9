import { reworded } from "../wording.ts";

export const TICKET_STATES = {
  not_yet_valid: "ZUKUNFT_GUELTIG",
  valid: "GUELTIG",
  expired: "ABGELAUFEN",
  refunded: "RUECKERSTATTET",
} as const;

export const REDUCTIONS = {
  none: "No travelcard. Children's fares follow from the age alone.",
  "half-fare": "Half Fare Travelcard (Halbtax).",
  "ga-1st": "GA Travelcard, first class.",
  "ga-2nd": "GA Travelcard, second class.",
  "junior-card": "Junior Travelcard, for a child who travels with a parent.",
};

/** The use cases give advice in the names of Perron's own tools, which this profile's caller may not have. */
const NAMES: [RegExp, string][] = [
  [/get_booking with `refund_quote`/g, "getRefundOptions"],
  [/Give `from`, `to` and `time` instead, or call/, "Call"],
  [/Use one of half_fare.*/, `Use one of ${Object.keys(REDUCTIONS).join(", ")}.`],
  [/(with this `travelClass`\. Try) without/, "$1 the other class, or another trip"],
  [/an offer's `id`/g, "an `offerId`"],
  [/\bget_offers\b/g, "getTripPricing"],
  [/\bget_booking\b/g, "getBookingDetails"],
  [/\bstart_checkout\b/g, "createBooking"],
  [/\bcheckout_url\b/g, "checkoutUrl"],
  [/\bbooking_url\b/g, "bookingUrl"],
];

const ARGUMENTS = { journey_id: "tripId", class: "travelClass" };

export const inOurWords = (text: string): string =>
  NAMES.reduce((worded, [theirs, ours]) => worded.replace(theirs, ours), reworded(text, ARGUMENTS));
