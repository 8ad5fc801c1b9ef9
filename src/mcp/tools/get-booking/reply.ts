import type { BookingReply, CancelReply, CheckoutReply, Standing } from "../../../booking/questions.ts";
import { isoTime } from "../../../model/time.ts";
import { shapeRefund, shapeStanding, shapeTicketsStanding } from "../../shapes/booking.ts";
import { optionalTime } from "../../shapes/fields.ts";
import { shapeJourney } from "../../shapes/journey.ts";
import { FEE_NOTE, journeysText, refundText, standingText, TEST_NOTE, ticketsText } from "../../text/booking.ts";
import { dateTimeText, frameAt } from "../../text/times.ts";

const OUTCOMES: Record<CancelReply["outcome"], string> = {
  needs_confirmation:
    "Nothing has changed. To cancel, the buyer confirms at confirm_url, in the browser that paid or after opening the link in their e-mail.",
  declined: "The user did not confirm, so nothing has changed.",
  pending: "The user confirmed, but the cancellation is not complete.",
  cancelled: "The quoted tickets are cancelled.",
  refused: "Nothing was cancelled.",
};

const testNotes = ({ test }: Standing): string[] => (test ? [TEST_NOTE] : []);

const timeToPay = ({ checkoutUrl, expires, zone }: CheckoutReply | BookingReply): string[] =>
  checkoutUrl && expires ? [`Pay by ${dateTimeText(expires, zone)}.`] : [];

export const presentCheckout = (reply: CheckoutReply) => ({
  fields: { ...shapeStanding(reply), expires_at: isoTime(reply.expires, reply.zone) },
  lines: [...standingText(reply), ...timeToPay(reply)],
  rows: 1,
  notes: testNotes(reply),
});

export function presentBooking(reply: BookingReply) {
  const { journeys, refund, now, zone } = reply;
  return {
    fields: {
      ...shapeTicketsStanding(reply),
      expires_at: optionalTime(reply.expires, zone),
      journeys: journeys.map((journey) => shapeJourney(journey, false)),
      refund: refund && shapeRefund(refund, zone),
    },
    lines: [
      ...standingText(reply),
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

export function presentCancellation(reply: CancelReply) {
  const { outcome, refund, confirmUrl, zone } = reply;
  const standing = { ...reply, nextStep: `${OUTCOMES[outcome]} ${reply.nextStep}` };
  return {
    fields: { outcome, ...shapeTicketsStanding(standing), refund: shapeRefund(refund, zone), confirm_url: confirmUrl },
    lines: [
      ...standingText(standing),
      ...ticketsText(reply),
      `As quoted: ${refundText(refund)}`,
      ...(confirmUrl ? [`confirm_url: ${confirmUrl} (until ${dateTimeText(refund.expires, zone)})`] : []),
    ],
    rows: 1,
    notes: [FEE_NOTE, ...testNotes(reply)],
  };
}
