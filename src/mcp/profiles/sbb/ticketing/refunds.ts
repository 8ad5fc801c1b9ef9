import * as z from "zod/v4";
import { READ_ONLY } from "../../../server/tool.ts";
import { text } from "../../../tools/shared-arguments.ts";
import { Provenance } from "../../translation.ts";
import { Change, RefundOption } from "./schemas.ts";
import { bookingId, ticketingTool } from "./tool.ts";

export const cancelBooking = (direct: boolean) =>
  ticketingTool({
    name: "cancelBooking",
    kind: "cancellations",
    title: "Cancel a booking",
    description: direct
      ? "Deletes a PENDING booking at no cost, with the user's explicit consent. For a COMMITTED one, call " +
        "getRefundOptions. For one paid by card it changes nothing and gives bookingUrl."
      : "Gives bookingUrl, the page where the buyer cancels their tickets. Changes nothing.",
    annotations: { readOnlyHint: !direct, destructiveHint: direct, idempotentHint: true, openWorldHint: true },
    input: z.object({ bookingId }),
    output: Change,
    async answer({ bookingId }, { bookingService, context, shapes }) {
      const reply = await bookingService.withdraw(bookingId, context);
      const { outcome } = reply;
      const booking =
        outcome === "needs_confirmation" ? shapes.onThePage(reply, "cancels at bookingUrl") : shapes.booking(reply);
      return { fields: { outcome, ...booking, tickets: shapes.tickets(reply) }, about: reply };
    },
  });

export const getRefundOptions = ticketingTool({
  name: "getRefundOptions",
  kind: "bookings",
  title: "Quote a refund",
  description:
    "Asks the seller what would come back for a COMMITTED booking's tickets, and what it would keep. " +
    "Cancels nothing. Show the user both sums. Next: processRefund with the refundOfferId.",
  annotations: READ_ONLY,
  input: z.object({
    bookingId,
    ticketIds: z.array(z.string().max(20)).max(50).optional().describe("Only these: T1. Default all that are left"),
  }),
  output: Provenance.extend({ bookingId: z.string(), refundOptions: z.array(RefundOption) }),
  async answer({ bookingId, ticketIds }, { bookingService, context, shapes }) {
    const reply = await bookingService.booking({ reference: bookingId, refundQuote: true, ticketIds }, context);
    const refundOptions = reply.refund ? [shapes.refundOption(reply.refund, reply.zone)] : [];
    return { fields: { bookingId: reply.reference, refundOptions, test: reply.test || undefined }, about: reply };
  },
});

export const processRefund = (direct: boolean) =>
  ticketingTool({
    name: "processRefund",
    kind: "cancellations",
    title: "Refund tickets",
    description: direct
      ? "Takes up a refund option: cancels its tickets for good and credits the operator's contract. Get the user's " +
        "explicit consent first. For a booking paid by card it changes nothing and gives confirmUrl."
      : "Gives confirmUrl, the page where the buyer confirms a refund option. Changes nothing.",
    annotations: { readOnlyHint: !direct, destructiveHint: direct, idempotentHint: true, openWorldHint: true },
    input: z.object({ bookingId, refundOfferId: text("From getRefundOptions", 100) }),
    output: Change.extend({ refund: RefundOption.optional(), confirmUrl: z.string().optional() }),
    async answer({ bookingId, refundOfferId }, { bookingService, context, shapes }) {
      const reply = await bookingService.refund({ reference: bookingId, quoteId: refundOfferId }, context);
      const { outcome, confirmUrl } = reply;
      const where = confirmUrl ? "confirms the refund at confirmUrl" : "asks for the refund at bookingUrl";
      const booking = outcome === "needs_confirmation" ? shapes.onThePage(reply, where) : shapes.booking(reply);
      const refund = reply.refund && shapes.refundOption(reply.refund, reply.zone);
      return { fields: { outcome, ...booking, confirmUrl, refund, tickets: shapes.tickets(reply) }, about: reply };
    },
  });
