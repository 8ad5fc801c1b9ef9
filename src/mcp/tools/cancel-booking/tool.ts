import * as z from "zod/v4";
import { defineBookingTool } from "../../server/tool.ts";
import { Refund, TicketsSummary } from "../../shapes/booking-schemas.ts";
import { id, reference } from "../shared-arguments.ts";

export const cancelBooking = defineBookingTool({
  name: "cancel_booking",
  kind: "cancellations",
  title: "Cancel a booking",
  description:
    "Asks the buyer to confirm a refund quote from get_booking, then cancels those tickets for good. " +
    "If the buyer cannot be asked here, it changes nothing and returns confirm_url for them to open.",
  annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: true },
  input: z.object({ reference, quote_id: id("From get_booking with refund_quote") }),
  output: TicketsSummary.extend({
    outcome: z.string().describe("Such as needs_confirmation, declined, pending, cancelled, refused"),
    refund: Refund,
    confirm_url: z.string().optional(),
  }),
  run: ({ reference, quote_id }, bookingService, context) =>
    bookingService.cancel({ reference, quoteId: quote_id }, context),
  presenter: async () => (await import("./reply.ts")).presentCancellation,
});
