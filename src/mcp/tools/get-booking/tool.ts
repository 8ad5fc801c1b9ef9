import * as z from "zod/v4";
import { defineBookingTool, READ_ONLY } from "../../server/tool.ts";
import { Refund, TicketsSummary } from "../../shapes/booking-schemas.ts";
import { Journey } from "../../shapes/schemas.ts";
import { flag, reference } from "../shared-arguments.ts";

export const getBooking = defineBookingTool({
  name: "get_booking",
  kind: "bookings",
  title: "Check a booking",
  description:
    "A booking's status, next step, journeys, tickets and links, and on request what cancelling would refund. " +
    "Only the status confirmed means booked.",
  annotations: READ_ONLY,
  input: z.object({
    reference,
    refund_quote: flag("Also quote a refund. Cancels nothing"),
    ticket_ids: z.array(z.string().max(20)).max(100).optional().describe("Quote only these"),
  }),
  output: TicketsSummary.extend({
    expires_at: z.string().optional(),
    journeys: z.array(Journey),
    refund: Refund.optional(),
  }),
  run: ({ reference, refund_quote, ticket_ids }, bookingService, context) =>
    bookingService.booking({ reference, refundQuote: refund_quote, ticketIds: ticket_ids }, context),
  presenter: async () => (await import("./reply.ts")).presentBooking,
});
