import type { Tool } from "../tool.ts";
import { cancelBooking } from "./cancel-booking.ts";
import { checkJourney } from "./check-journey.ts";
import { findPlaces } from "./find-places.ts";
import { findReachable } from "./find-reachable.ts";
import { getBooking } from "./get-booking.ts";
import { getDepartures } from "./get-departures.ts";
import { getOfferTerms } from "./get-offer-terms.ts";
import { getOffers } from "./get-offers.ts";
import { getTrip } from "./get-trip.ts";
import { planJourney } from "./plan-journey.ts";
import { setContext } from "./set-context.ts";
import { startCheckout } from "./start-checkout.ts";

export const TOOLS: readonly Tool[] = [
  findPlaces,
  planJourney,
  getDepartures,
  getTrip,
  checkJourney,
  findReachable,
  setContext,
];

export const BOOKING_TOOLS: readonly Tool[] = [getOffers, getOfferTerms, startCheckout, getBooking, cancelBooking];
