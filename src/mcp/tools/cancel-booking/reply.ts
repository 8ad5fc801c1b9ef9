import type { CancelReply } from "../../../booking/refunds/cancel.ts";
import { shapeRefund, shapeTicketsSummary } from "../../shapes/booking.ts";
import { FEE_NOTE, refundText, summaryText, testNotes, ticketsText } from "../../text/booking.ts";
import { dateTimeText } from "../../text/times.ts";

const OUTCOMES: Record<CancelReply["outcome"], string> = {
  needs_confirmation:
    "Nothing has changed. To cancel, the buyer confirms at confirm_url, in the browser that paid or after opening the link in their e-mail.",
  declined: "The user did not confirm, so nothing has changed.",
  pending: "The user confirmed, but the cancellation is not complete.",
  cancelled: "The quoted tickets are cancelled.",
  refused: "Nothing was cancelled.",
};

export function presentCancellation(reply: CancelReply) {
  const { outcome, refund, confirmUrl, zone } = reply;
  const summary = { ...reply, nextStep: `${OUTCOMES[outcome]} ${reply.nextStep}` };
  return {
    fields: { outcome, ...shapeTicketsSummary(summary), refund: shapeRefund(refund, zone), confirm_url: confirmUrl },
    lines: [
      ...summaryText(summary),
      ...ticketsText(reply),
      `As quoted: ${refundText(refund)}`,
      ...(confirmUrl ? [`confirm_url: ${confirmUrl} (until ${dateTimeText(refund.expires, zone)})`] : []),
    ],
    rows: 1,
    notes: [FEE_NOTE, ...testNotes(reply)],
  };
}
