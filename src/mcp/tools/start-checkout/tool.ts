import * as z from "zod/v4";
import { defineBookingTool } from "../../server/tool.ts";
import { BookingSummary } from "../../shapes/booking-schemas.ts";
import { language, offerId, text } from "../shared-arguments.ts";

export const startCheckout = defineBookingTool({
  name: "start_checkout",
  kind: "checkouts",
  title: "Start a checkout",
  description:
    "Gives the link to a page where the traveller enters their details and pays for the offer that they chose. " +
    "Never ask for names or card details yourself. Books and charges nothing. Next: get_booking.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: z.object({
    offer_id: offerId,
    currency: text("To pay in. Default the offer's", 20),
    idempotency_key: text("A repeat with this key gives the same checkout"),
    language: language.describe("Of the pages. Default the browser's"),
  }),
  output: BookingSummary.extend({ expires_at: z.string() }),
  run: ({ offer_id, currency, idempotency_key }, bookingService, context) =>
    bookingService.checkout({ offerId: offer_id, currency, idempotencyKey: idempotency_key }, context),
  presenter: async () => (await import("./reply.ts")).presentCheckout,
});
