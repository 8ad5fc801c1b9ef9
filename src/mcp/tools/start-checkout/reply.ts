import type { CheckoutReply } from "../../../booking/checkout/checkout.ts";
import { isoTime } from "../../../model/time.ts";
import { shapeStanding } from "../../shapes/booking.ts";
import { standingText, testNotes, timeToPay } from "../../text/booking.ts";

export const presentCheckout = (reply: CheckoutReply) => ({
  fields: { ...shapeStanding(reply), expires_at: isoTime(reply.expires, reply.zone) },
  lines: [...standingText(reply), ...timeToPay(reply)],
  rows: 1,
  notes: testNotes(reply),
});
