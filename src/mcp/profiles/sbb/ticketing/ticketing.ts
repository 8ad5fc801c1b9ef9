import type { Offering, Profile } from "../../profile.ts";
import { cancelBooking } from "./cancel-booking.ts";
import { createBooking } from "./create-booking.ts";
import { getBookingDetails } from "./get-booking-details.ts";
import { getOfferDetails } from "./get-offer-details.ts";
import { getRefundOptions } from "./get-refund-options.ts";
import { getTicketPdf } from "./get-ticket-pdf.ts";
import { getTripPricing } from "./get-trip-pricing.ts";
import { processRefund } from "./process-refund.ts";
import { ticketingPrompts } from "./prompts.ts";
import { ticketingResources } from "./resources.ts";

type Ticketing = Pick<Profile, "tools" | "prompts" | "resources" | "instructions">;

export function ticketing({ sells, directBooking: direct }: Offering): Ticketing {
  if (!sells) return { instructions: "", tools: [], prompts: [], resources: [] };
  const consent = direct
    ? "createBooking, cancelBooking and processRefund move real money: call them only with the user's explicit consent."
    : "The traveller enters names and pays on the checkout page: never ask for either.";
  return {
    instructions: `Prices are in centimes. Only a COMMITTED booking is booked. ${consent}`,
    tools: [
      getTripPricing,
      getOfferDetails,
      createBooking(direct),
      getBookingDetails,
      cancelBooking(direct),
      getRefundOptions,
      processRefund(direct),
      getTicketPdf(direct),
    ],
    prompts: ticketingPrompts(direct),
    resources: [ticketingResources(direct)],
  };
}
