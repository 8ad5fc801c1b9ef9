import * as z from "zod/v4";
import { READ_ONLY } from "../../../server/tool.ts";
import { Provenance } from "../../translation.ts";
import { faresQuestion, Pricing } from "./arguments.ts";
import { Offer, Price } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

export const getTripPricing = ticketingTool({
  name: "getTripPricing",
  kind: "offers",
  title: "Price a trip",
  description:
    "Prices a trip from findTrips for these passengers, in centimes: each passenger's price, and each offer's total " +
    "with all fees. Reserves nothing. Next: getOfferDetails for the terms, or createBooking with an offerId.",
  annotations: READ_ONLY,
  input: Pricing,
  output: Provenance.extend({ tripId: z.string(), prices: z.array(Price), offers: z.array(Offer) }),
  async answer(args, { bookingService, context, shapes }) {
    const reply = await bookingService.fares(faresQuestion({ travelClass: 2, ...args }), context);
    const offers = reply.fares.map((fare) => shapes.offer(fare, reply.zone));
    return { fields: { tripId: args.tripId, prices: reply.fares.flatMap(shapes.prices), offers }, about: reply };
  },
});
