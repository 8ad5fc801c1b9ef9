import * as z from "zod/v4";
import { READ_ONLY } from "../../../server/tool.ts";
import { Provenance } from "../../translation.ts";
import { bookingId } from "./arguments.ts";
import { RefundOption } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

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
