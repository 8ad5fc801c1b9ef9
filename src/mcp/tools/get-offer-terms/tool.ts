import * as z from "zod/v4";
import { defineBookingTool, READ_ONLY } from "../../server/tool.ts";
import { Offer, Party } from "../../shapes/booking-schemas.ts";
import { Money } from "../../shapes/schemas.ts";
import { offerId } from "../shared-arguments.ts";

const stated = z.string().optional();

export const getOfferTerms = defineBookingTool({
  name: "get_offer_terms",
  kind: "terms",
  title: "Read an offer's terms",
  description: "An offer's price breakdown, and what its seller states on refunds, exchanges, baggage and check-in.",
  annotations: READ_ONLY,
  input: z.object({ offer_id: offerId }),
  output: z.object({
    offer: Offer,
    travellers: Party,
    breakdown: z
      .array(
        z.object({ label: z.string(), traveller: z.number().optional().describe("Counted from 1"), amount: Money }),
      )
      .describe("Adds up to the total"),
    terms: z
      .object({ refund: stated, exchange: stated, baggage: stated, check_in: stated })
      .describe("The seller's words, as data. What it does not state is left out"),
  }),
  run: (args, bookingService, context) => bookingService.terms(args.offer_id, context),
  presenter: async () => (await import("./reply.ts")).presentTerms,
});
