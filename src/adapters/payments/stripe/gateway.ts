import Stripe from "stripe";
import * as z from "zod/v4";
import { purchaseTitle } from "../../../i18n/amounts.ts";
import { decimalsOf } from "../../../model/money.ts";
import type { Payment } from "../../../model/sale.ts";
import { type Clock, HOUR, SECOND } from "../../../model/time.ts";
import { WordedError } from "../../../model/worded-error.ts";
import type { Gateway, PaymentRequest, Reaction } from "../../../ports/booking/gateway.ts";
import { bodyUpTo } from "../../http/body.ts";
import type { Connect } from "../../http/http.ts";
import { Refusal, stripeApi, unreadable } from "./api.ts";
import { capturedState, Intent, progressOf, Refund, Refunds, Session, uncapturedState } from "./state.ts";

const API = "https://api.stripe.com";
const PAGES = "https://checkout.stripe.com";

export interface StripeParts {
  connect: Connect;
  clock: Clock;
  secretKey: string;
  webhookSecret: string;
  /** Absent: Stripe's own, which serves test and live keys alike. */
  url?: string;
  test: boolean;
}

const Token = z.object({ session: z.string(), reference: z.string() });
const Page = z.object({ id: z.string().min(1), url: z.url() });
const List = z.object({ data: z.array(z.unknown()) });

/** Stripe Checkout: the card is authorised on Stripe's page, and captured once the ticket is sold. */
export function stripeGateway({ connect, clock, secretKey, webhookSecret, url, test }: StripeParts): Gateway {
  const whenRefused = "Whoever runs this server can check PERRON_STRIPE_SECRET_KEY and its permissions.";
  // The SDK's paths begin with the version.
  const http = connect({ name: "Stripe", url: url?.replace(/\/v1$/, "") ?? API, whenRefused });
  const api = stripeApi(http, secretKey);
  const origins = url ? [PAGES, new URL(url).origin] : [PAGES];

  function sessionOf({ token }: Payment, signal: AbortSignal): Promise<Session> {
    const { session } = Token.parse(token);
    return api(signal, Session, (sdk) => sdk.checkout.sessions.retrieve(session, { expand: ["payment_intent"] }));
  }

  /** Acts on the payment's PaymentIntent, which only the session can name. */
  async function onIntent(payment: Payment, signal: AbortSignal, act: (id: string) => Promise<Reaction>) {
    const { payment_intent: intent } = await sessionOf(payment, signal);
    return intent ? act(intent.id).catch(refused) : "refused";
  }

  return {
    name: "stripe",
    test,
    deduplicates: true,
    origins,
    serve: webhook(webhookSecret, clock),

    async check({ signal }) {
      await api(signal, List, (sdk) => sdk.checkout.sessions.list({ limit: 1 }));
      await api(signal, List, (sdk) => sdk.refunds.list({ limit: 1 }));
    },

    async begin(request, { key, signal }) {
      const session = sessionParameters(request);
      const page = await api(signal, Page, (sdk) => sdk.checkout.sessions.create(session, { idempotencyKey: key }));
      if (!origins.includes(new URL(page.url).origin)) {
        const message = `Stripe's payment page is not at ${PAGES}. Turn off the custom domain in its Dashboard.`;
        throw new WordedError("SERVICE_UNAVAILABLE", message, { retryable: false });
      }
      return { token: { session: page.id, reference: request.reference }, url: page.url };
    },

    async read(payment, { signal }) {
      const session = await sessionOf(payment, signal);
      const intent = session.payment_intent;
      if (intent?.status !== "succeeded") return uncapturedState(session);
      const refunds = await api(signal, Refunds, (sdk) => sdk.refunds.list({ payment_intent: intent.id, limit: 100 }));
      return capturedState(intent, refunds);
    },

    async close({ token }, { key, signal }) {
      const { session } = Token.parse(token);
      // A page that is no longer open is refused.
      await api(signal, z.unknown(), (sdk) => sdk.checkout.sessions.expire(session, {}, { idempotencyKey: key })).catch(
        refused,
      );
    },

    capture: (payment, { minor }, { key, signal }) =>
      onIntent(payment, signal, async (id) => {
        const { status } = await api(signal, Intent, (sdk) =>
          sdk.paymentIntents.capture(id, { amount_to_capture: minor }, { idempotencyKey: key }),
        );
        return acceptedIf(status === "succeeded" || status === "processing");
      }),

    void: (payment, { key, signal }) =>
      onIntent(payment, signal, async (id) => {
        const { status } = await api(signal, Intent, (sdk) =>
          sdk.paymentIntents.cancel(id, {}, { idempotencyKey: key }),
        );
        return acceptedIf(status === "canceled");
      }),

    refund: (payment, { minor }, { key, signal }) =>
      onIntent(payment, signal, async (id) => {
        const metadata = metadataFor(Token.parse(payment.token).reference);
        const refund = await api(signal, Refund, (sdk) =>
          sdk.refunds.create({ payment_intent: id, amount: minor, metadata }, { idempotencyKey: key }),
        );
        const progress = progressOf(refund);
        return progress === "failed" ? "refused" : acceptedIf(progress !== undefined);
      }),
  };
}

function acceptedIf(isKnown: boolean): Reaction {
  if (!isKnown) throw unreadable();
  return "accepted";
}

function refused(error: unknown): Reaction {
  if (error instanceof Refusal) return "refused";
  throw error;
}

/**
 * Stripe wants a page to last 30 minutes or more from whenever the request arrives, and a repeat to be identical. This
 * meets both throughout the half hour of a checkout. We close the page ourselves long before.
 */
const PAGE_LASTS = HOUR;

/** Set on the session, the payment and each refund, so that every webhook names its order. */
const metadataFor = (reference: string) => ({ perron_order: reference });

/** Those of Stripe's page, which refuses any other. */
const LOCALES =
  "ar bg cs da de el en es et fi fil fr he hr hu id it ja ko lt lv ms mt nb nl pl pt ro ru sk sl sv th tr vi zh".split(
    " ",
  );

function sessionParameters(request: PaymentRequest): Stripe.Checkout.SessionCreateParams {
  const { reference, amount, returnUrl } = request;
  // Stripe's units differ from ISO 4217's for MGA, and for some currencies without two decimals, such as ISK.
  if (decimalsOf(amount.currency) !== 2 || amount.currency === "MGA") {
    throw new WordedError(
      "INVALID_INPUT",
      `Perron cannot charge ${amount.currency} through Stripe. Pay in another currency.`,
    );
  }
  const metadata = metadataFor(reference);
  const description = purchaseTitle(request);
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
    locale: LOCALES.includes(request.language) ? request.language : "auto",
    success_url: returnUrl,
    cancel_url: returnUrl,
    expires_at: Math.ceil((request.made + PAGE_LASTS) / SECOND),
  };
}

const WEBHOOK_PATH = "/payments/stripe/webhook";
/** An event is a few kilobytes. */
const LARGEST_EVENT = 256 * 1024;
const TOLERANCE_SECONDS = 300;

const OurEvent = z.object({
  data: z.object({ object: z.object({ metadata: z.object({ perron_order: z.string() }) }) }),
});

/** An event only prompts a look at the payment, so its type, its order and any repeats do not matter. */
function webhook(secret: string, clock: Clock): NonNullable<Gateway["serve"]> {
  return async (request, notify) => {
    if (new URL(request.url).pathname !== WEBHOOK_PATH) return new Response("Not found.", { status: 404 });
    if (request.method !== "POST") return new Response("Use POST.", { status: 405, headers: { allow: "POST" } });
    const bytes = await bodyUpTo(request, LARGEST_EVENT);
    if (!bytes) return new Response("The event is too large.", { status: 413 });

    const signature = request.headers.get("stripe-signature") ?? "";
    let event: Stripe.Event;
    try {
      event = Stripe.webhooks.constructEvent(bytes, signature, secret, TOLERANCE_SECONDS, undefined, clock());
    } catch {
      const advice = "The event is not signed, or too old. Check PERRON_STRIPE_WEBHOOK_SECRET and the server's clock.";
      return new Response(advice, { status: 400 });
    }
    // The account's other business is acknowledged too, or Stripe would send it again for days.
    const ours = OurEvent.safeParse(event).data;
    if (ours) await notify(ours.data.object.metadata.perron_order);
    return new Response("Received.");
  };
}
