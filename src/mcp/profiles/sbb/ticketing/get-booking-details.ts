import * as z from "zod/v4";
import { READ_ONLY } from "../../../server/tool.ts";
import { bookingId } from "./arguments.ts";
import { Booking, Ticket } from "./schemas.ts";
import { ticketingTool } from "./tool.ts";

export const getBookingDetails = ticketingTool({
  name: "getBookingDetails",
  kind: "bookings",
  title: "Look up a booking",
  description:
    "A booking's status, what to do next, and its tickets: ZUKUNFT_GUELTIG (not yet valid), GUELTIG (valid), " +
    "ABGELAUFEN (expired) or RUECKERSTATTET (refunded). Holds no names.",
  annotations: READ_ONLY,
  input: z.object({ bookingId }),
  output: Booking.extend({ bookings: z.array(Ticket) }),
  async answer({ bookingId }, { bookingService, context, shapes }) {
    const statement = await bookingService.statement(bookingId, context);
    return { fields: { ...shapes.booking(statement), bookings: shapes.tickets(statement) }, about: statement };
  },
});
