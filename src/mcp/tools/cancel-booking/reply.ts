import type { CancelReply } from "../../../booking/refunds/cancel.ts";
import { present } from "../../../model/notice.ts";
import { shapeRefund, shapeTicketsSummary } from "../../shapes/booking.ts";
import { refundText, summaryText, testNotes, ticketsText } from "../../text/booking.ts";
import { dateTimeText } from "../../text/times.ts";

export function presentCancellation(reply: CancelReply) {
  const { outcome, refund, confirmUrl, zone } = reply;
  const summary = { ...reply, nextStep: present([{ code: "cancellation_outcome", outcome }, ...reply.nextStep]) };
  return {
    fields: { outcome, ...shapeTicketsSummary(summary), refund: shapeRefund(refund, zone), confirm_url: confirmUrl },
    lines: [
      ...summaryText(summary),
      ...ticketsText(reply),
      `As quoted: ${refundText(refund)}`,
      ...(confirmUrl ? [`confirm_url: ${confirmUrl} (until ${dateTimeText(refund.expires, zone)})`] : []),
    ],
    rows: 1,
    notes: present([{ code: "fee_kept" }, ...testNotes(reply)]),
  };
}
