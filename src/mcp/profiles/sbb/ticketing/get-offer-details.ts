import * as z from "zod/v4";
import type { BookingService } from "../../../../booking/booking-service.ts";
import { PerronError } from "../../../../model/errors.ts";
import type { UserContext } from "../../../../ports/context.ts";
import { READ_ONLY } from "../../../server/tool.ts";
import { text, whole } from "../../../tools/shared-arguments.ts";
import { Provenance } from "../../translation.ts";
import { faresQuestion, Pricing } from "./arguments.ts";
import { OfferDetails } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

const Input = Pricing.partial().extend({
  travelClass: whole(1, 2, "Default both"),
  offerId: text("From getTripPricing, in place of all the others", 100),
});

function faresFor(
  { offerId, ...pricing }: z.output<typeof Input>,
  bookingService: BookingService,
  context: UserContext,
) {
  const { tripId, passengers } = pricing;
  if (offerId && Object.keys(pricing).length === 0) return bookingService.fare(offerId);
  if (!offerId && tripId && passengers)
    return bookingService.fares(faresQuestion({ ...pricing, tripId, passengers }), context);
  throw new PerronError("INVALID_INPUT", "Give either `offerId` alone, or `tripId` and `passengers`.");
}

export const getOfferDetails = ticketingTool({
  name: "getOfferDetails",
  kind: "offers",
  title: "Offers and their terms",
  description:
    "The price breakdown and the refund and exchange terms of one offer, or of a trip's offers in both classes. " +
    "Gives only what the seller states. Reserves nothing. Next: createBooking.",
  annotations: READ_ONLY,
  input: Input,
  output: Provenance.extend({ offers: z.array(OfferDetails) }),
  async answer(args, { bookingService, context, shapes }) {
    const reply = await faresFor(args, bookingService, context);
    return { fields: { offers: reply.fares.map((fare) => shapes.offerDetails(fare, reply.zone)) }, about: reply };
  },
});
