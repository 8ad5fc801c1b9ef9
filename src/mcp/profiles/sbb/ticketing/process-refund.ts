import * as z from "zod/v4";
import { text } from "../../../tools/shared-arguments.ts";
import { bookingId } from "./arguments.ts";
import { Change, RefundOption } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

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
