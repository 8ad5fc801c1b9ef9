import type Stripe from "stripe";
import { PerronError } from "../../../model/errors.ts";
import { decimalsOf } from "../../../model/money.ts";
import { HOUR, SECOND } from "../../../model/time.ts";
import type { PaymentRequest } from "../../../ports/booking/gateway.ts";

/**
 * Stripe wants a page to last 30 minutes or more from whenever the request arrives, and a repeat to be identical. This
 * meets both throughout the half hour of a checkout. We close the page ourselves long before.
 */
const PAGE_LASTS = HOUR;

/** Set on the session, the payment and each refund, so that every webhook names its order. */
export const metadataFor = (reference: string) => ({ perron_order: reference });

export function sessionFor(request: PaymentRequest): Stripe.Checkout.SessionCreateParams {
  const { reference, amount, description, returnUrl } = request;
  // Stripe's units differ from ISO 4217's for MGA, and for some currencies without two decimals, such as ISK.
  if (decimalsOf(amount.currency) !== 2 || amount.currency === "MGA") {
    throw new PerronError(
      "INVALID_INPUT",
      `Perron cannot charge ${amount.currency} through Stripe. Pay in another currency.`,
    );
  }
  const metadata = metadataFor(reference);
  const price = {
    currency: amount.currency.toLowerCase(),
    unit_amount: amount.minor,
    product_data: { name: description },
  };
  return {
    mode: "payment",
    line_items: [{ price_data: price, quantity: 1 }],
    payment_intent_data: { capture_method: "manual", description, metadata },
    // Bank redirects cannot be held and captured later.
    allowed_payment_method_types: ["card"],
    // Else a Dashboard setting could show another currency than the buyer agreed to.
    adaptive_pricing: { enabled: false },
    client_reference_id: reference,
    metadata,
    customer_email: request.email,
    locale: request.language,
    success_url: returnUrl,
    cancel_url: returnUrl,
    expires_at: Math.ceil((request.made + PAGE_LASTS) / SECOND),
  };
}
