import type { BookingReply } from "../../../booking/orders/booking.ts";
import { present } from "../../../model/notice.ts";
import { shapeRefund, shapeTicketsSummary } from "../../shapes/booking.ts";
import { optionalTime } from "../../shapes/fields.ts";
import { shapeJourney } from "../../shapes/journey.ts";
import { journeysText, refundText, summaryText, testNotes, ticketsText, timeToPay } from "../../text/booking.ts";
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
    notes: present([
      refund && { code: "only_a_quote" },
      refund && { code: "fee_kept" },
      { code: "times_as_planned" },
      ...testNotes(reply),
    ]),
  };
}
