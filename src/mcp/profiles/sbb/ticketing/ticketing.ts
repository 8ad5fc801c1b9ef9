import type { Prompt } from "../../../prompts/prompts.ts";
import type { Offering, Profile } from "../../profile.ts";
import { createBooking, getBookingDetails, getTicketPdf } from "./bookings.ts";
import { getOfferDetails, getTripPricing } from "./offers.ts";
import { cancelBooking, getRefundOptions, processRefund } from "./refunds.ts";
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

const ROUTE = [
  { name: "origin", description: "Where you start", required: true, isPlace: true },
  { name: "destination", description: "Where you are going", required: true, isPlace: true },
  { name: "dateTime", description: "When you leave, such as tomorrow 08:00. Default: now" },
  { name: "passengers", description: "Their ages and travelcards, without names. Default: ask me" },
];

const WITH_NAMES =
  "Ask for names and dates of birth only once I have chosen, and only for an offer whose payment is contract. " +
  "Such a booking is billed to the operator's contract and, unless it is pending, is final at once.";

const WITHOUT_NAMES =
  "Never ask me for names or contacts, and pass none to a tool. Give me the link, and never fill it in or pay for me.";

const ticketingPrompts = (direct: boolean): Prompt[] => [
  {
    name: "payment-safety-reminder",
    title: "Payment safety reminder",
    description: "The rules for buying and cancelling tickets on my behalf.",
    arguments: [],
    request:
      "When you help me with tickets, keep to these rules. Book, delete or refund nothing without my explicit consent. " +
      "Before I decide, show me the whole cost with its parts, and the cancellation terms. Never ask for card data or " +
      `pass any to a tool. ${direct ? WITH_NAMES : WITHOUT_NAMES} Call a trip booked only when its status is ` +
      "COMMITTED; if it is PROCESSING or NEEDS_ATTENTION, do not book again. Tell me whenever a booking is only a test.",
  },
  {
    name: "price-and-book-trip",
    title: "Price and book a trip",
    description: "Find a trip, see what it costs, and book it once you agree.",
    arguments: ROUTE,
    request:
      "Find my trip with findTrips and let me pick one. Price it with getTripPricing, and show me each offer's total " +
      "in francs and its refund terms. Call createBooking only after I have said yes to one of them. " +
      (direct ? WITH_NAMES : WITHOUT_NAMES),
  },
  {
    name: "manage-existing-booking",
    title: "Manage a booking",
    description: "See a booking, get its tickets, or cancel it.",
    arguments: [{ name: "bookingId", description: "From createBooking", required: true }],
    request:
      "Look up my booking with getBookingDetails, tell me in plain words how it and its tickets stand, and ask what I " +
      "want to do. getTicketPdf is for the tickets, and cancelBooking for a pending booking. For a committed one, tell " +
      "me from getRefundOptions what comes back and what is kept, and call processRefund only after I have said yes.",
  },
  {
    name: "compare-fare-options",
    title: "Compare fares",
    description: "The fares for a trip side by side, in both classes.",
    arguments: ROUTE,
    request:
      "Find my trip with findTrips, and get its fares in both classes with getOfferDetails. Show a table of product, " +
      "class, total in francs, refund and exchange. Say which is cheapest, which are bound to one train, and what the " +
      "seller does not state. Book nothing.",
  },
];
