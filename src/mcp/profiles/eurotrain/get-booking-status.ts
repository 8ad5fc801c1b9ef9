import * as z from "zod/v4";
import { READ_ONLY } from "../../server/tool.ts";
import { id } from "../../tools/shared-arguments.ts";
import { translate } from "../translation.ts";
import { common } from "./arguments.ts";
import { succeeded } from "./envelope.ts";
import { failed } from "./failure.ts";
import { Status } from "./schemas.ts";
import { wordsFor } from "./words.ts";

export const getBookingStatus = translate({
  name: "get-booking-status",
  kind: "bookings",
  title: "Check a booking",
  description: "How a booking stands, what to do next, and where its tickets are. Only CONFIRMED means booked.",
  annotations: READ_ONLY,
  input: z.object({
    booking_reference: id("ET-... from create-booking-session, or PN-... from the traveller's page or mail"),
    ...common,
  }),
  output: Status,
  failed,
  async run({ booking_reference, locale, trace_id }, { bookingService }, { demo, ...context }) {
    const reply = await (await bookingService()).purchase(booking_reference, context);
    const { presentStatus } = await import("./replies/status.ts");
    return succeeded(presentStatus(reply, wordsFor(locale)), trace_id, demo);
  },
});
