import type { CheckoutReply } from "../../../booking/checkout/checkout.ts";
import { isoTime } from "../../../model/time.ts";
import { shapeSummary } from "../../shapes/booking.ts";
import { summaryText, testNotes, timeToPay } from "../../text/booking.ts";

export const presentCheckout = (reply: CheckoutReply) => ({
  fields: { ...shapeSummary(reply), expires_at: isoTime(reply.expires, reply.zone) },
  lines: [...summaryText(reply), ...timeToPay(reply)],
  rows: 1,
  notes: testNotes(reply),
});
