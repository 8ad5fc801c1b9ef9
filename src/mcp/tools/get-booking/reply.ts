import type { BookingReply } from "../../../booking/orders/booking.ts";
import { shapeRefund, shapeTicketsSummary } from "../../shapes/booking.ts";
import { optionalTime } from "../../shapes/fields.ts";
import { shapeJourney } from "../../shapes/journey.ts";
import {
  FEE_NOTE,
  journeysText,
  refundText,
  summaryText,
  testNotes,
  ticketsText,
  timeToPay,
} from "../../text/booking.ts";
import { dateTimeText, frameAt } from "../../text/times.ts";

export function presentBooking(reply: BookingReply) {
  const { journeys, refund, now, zone } = reply;
  return {
    fields: {
      ...shapeTicketsSummary(reply),
      expires_at: optionalTime(reply.expires, zone),
      journeys: journeys.map((journey) => shapeJourney(journey, false)),
      refund: refund && shapeRefund(refund, zone),
    },
    lines: [
      ...summaryText(reply),
      ...timeToPay(reply),
      ...ticketsText(reply),
      ...(refund ? ["", refundText(refund), `The quote holds until ${dateTimeText(refund.expires, zone)}.`] : []),
      ...journeysText(journeys, frameAt(now, zone)),
    ],
    rows: 1,
    notes: [
      ...(refund ? ["This is only a quote, which cancel_booking takes up.", FEE_NOTE] : []),
      "Times are as planned. check_journey has live ones.",
      ...testNotes(reply),
    ],
  };
}
