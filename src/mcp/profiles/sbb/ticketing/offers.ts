import * as z from "zod/v4";
import type { BookingService } from "../../../../booking/booking-service.ts";
import type { FaresQuestion, FaresReply } from "../../../../booking/direct/fares.ts";
import { WordedError } from "../../../../model/worded-error.ts";
import type { UserContext } from "../../../../ports/context.ts";
import { READ_ONLY } from "../../../server/tool.ts";
import { id, text, whole } from "../../../tools/shared-arguments.ts";
import { Provenance } from "../../translation.ts";
import { REDUCTIONS } from "./codes.ts";
import { Offer, OfferDetails, Price } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

export const MOST_PASSENGERS = 9;

export const passengerId = z.string().max(40);

const Pricing = z.object({
  tripId: id("A trip's id from findTrips"),
  passengers: z
    .array(
      z.object({
        id: passengerId.describe("Any label but a name, such as p1"),
        age: z.int().min(0).max(120).describe("On the day of travel"),
        reduction: text(`${Object.keys(REDUCTIONS).join(", ")}. Default none`, 40),
      }),
    )
    .max(MOST_PASSENGERS)
    .refine(({ length }) => length > 0, "a list of at least one passenger"),
  travelClass: whole(1, 2, "Default 2"),
  productId: whole(0, 999_999_999, "Only offers with this product"),
});

const faresQuestion = ({ tripId, passengers, travelClass, productId }: z.output<typeof Pricing>): FaresQuestion => ({
  journeyId: tripId,
  passengers: passengers.map(({ id, age, reduction = "none" }) => ({
    id,
    age,
    cards: reduction.toLowerCase() === "none" ? [] : [reduction],
  })),
  class: travelClass === undefined ? undefined : travelClass === 1 ? "first" : "second",
  productId,
});

const aboutFares = (reply: FaresReply) => ({ ...reply, test: reply.fares.some(({ test }) => test) });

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
    return {
      fields: { tripId: args.tripId, prices: reply.fares.flatMap(shapes.prices), offers },
      about: aboutFares(reply),
    };
  },
});

const DetailsInput = Pricing.partial().extend({
  travelClass: whole(1, 2, "Default both"),
  offerId: text("From getTripPricing, in place of all the others", 100),
});

function faresFor(
  { offerId, ...pricing }: z.output<typeof DetailsInput>,
  bookingService: BookingService,
  context: UserContext,
) {
  const { tripId, passengers } = pricing;
  if (offerId && Object.keys(pricing).length === 0) return bookingService.fare(offerId, context);
  if (!offerId && tripId && passengers)
    return bookingService.fares(faresQuestion({ ...pricing, tripId, passengers }), context);
  throw new WordedError("INVALID_INPUT", "Give either `offerId` alone, or `tripId` and `passengers`.");
}

export const getOfferDetails = ticketingTool({
  name: "getOfferDetails",
  kind: "offers",
  title: "Offers and their terms",
  description:
    "The price breakdown and the refund and exchange terms of one offer, or of a trip's offers in both classes. " +
    "Gives only what the seller states. Reserves nothing. Next: createBooking.",
  annotations: READ_ONLY,
  input: DetailsInput,
  output: Provenance.extend({ offers: z.array(OfferDetails) }),
  async answer(args, { bookingService, context, shapes }) {
    const reply = await faresFor(args, bookingService, context);
    return {
      fields: { offers: reply.fares.map((fare) => shapes.offerDetails(fare, reply.zone)) },
      about: aboutFares(reply),
    };
  },
});
