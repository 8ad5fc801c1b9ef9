import * as z from "zod/v4";
import { bookingId } from "./arguments.ts";
import { Change } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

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
