import * as z from "zod/v4";
import type { PaymentState } from "../../../ports/booking/gateway.ts";

const minor = z.int().nonnegative();

export const Intent = z.object({
  id: z.string().min(1),
  status: z.string(),
  currency: z.string().toUpperCase(),
  amount_capturable: minor,
  amount_received: minor,
});
export type Intent = z.infer<typeof Intent>;

/** With its PaymentIntent expanded. There is none until the buyer first tries a card. */
export const Session = z.object({ status: z.string().nullable(), payment_intent: Intent.nullable() });
export type Session = z.infer<typeof Session>;

export const Refund = z.object({ amount: minor, status: z.string().nullable() });
export type Refund = z.infer<typeof Refund>;

export const Refunds = z.object({ data: z.array(Refund), has_more: z.boolean() });
export type Refunds = z.infer<typeof Refunds>;

/** Of a payment that is not captured. The session's `payment_status` is no guide: it stays `unpaid` until capture. */
export function uncapturedState({ status: page, payment_intent: intent }: Session): PaymentState {
  switch (intent?.status) {
    case "requires_capture":
      return { status: "authorised", amount: { minor: intent.amount_capturable, currency: intent.currency } };
    case "requires_confirmation":
    case "requires_action":
    case "processing":
      return { status: "open" };
    case "canceled":
      return { status: page === "open" ? "open" : "closed" };
    case "requires_payment_method":
    case undefined:
      if (page === "open") return { status: "open" };
      return { status: page === "expired" ? "closed" : "unclear" };
    default:
      return { status: "unclear" };
  }
}

/** From the refunds themselves, since a charge's `amount_refunded` does not tell those done from those under way. */
export function capturedState(intent: Intent, { data: refunds, has_more }: Refunds): PaymentState {
  if (has_more || !refunds.every(progressOf)) return { status: "unclear" };
  const total = (progress: Progress) =>
    refunds.filter((refund) => progressOf(refund) === progress).reduce((sum, { amount }) => sum + amount, 0);
  const amount = { minor: intent.amount_received, currency: intent.currency };
  return { status: "charged", amount, refunded: total("done"), refunding: total("under_way") };
}

type Progress = "done" | "under_way" | "failed";

const PROGRESS = new Map<string | null, Progress>([
  ["succeeded", "done"],
  ["pending", "under_way"],
  ["requires_action", "under_way"],
  ["failed", "failed"],
  ["canceled", "failed"],
]);

export const progressOf = ({ status }: Refund): Progress | undefined => PROGRESS.get(status);
