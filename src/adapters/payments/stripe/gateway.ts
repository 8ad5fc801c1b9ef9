import { z } from "zod";
import { PerronError } from "../../../model/errors.ts";
import type { Payment } from "../../../model/sale.ts";
import type { Clock } from "../../../model/time.ts";
import type { Gateway, Reaction } from "../../../ports/booking/gateway.ts";
import type { Connect } from "../../http/http.ts";
import { Refusal, stripeApi, unreadable } from "./api.ts";
import { metadataFor, sessionFor } from "./checkout.ts";
import { capturedState, Intent, progressOf, Refund, Refunds, Session, uncapturedState } from "./state.ts";
import { webhook } from "./webhook.ts";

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

  /** Does a request to the payment's PaymentIntent, which only the session can name. */
  async function onIntent(payment: Payment, signal: AbortSignal, request: (id: string) => Promise<Reaction>) {
    const { payment_intent: intent } = await sessionOf(payment, signal);
    return intent ? request(intent.id).catch(refused) : "refused";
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
      const session = sessionFor(request);
      const page = await api(signal, Page, (sdk) => sdk.checkout.sessions.create(session, { idempotencyKey: key }));
      if (!origins.includes(new URL(page.url).origin)) {
        const message = `Stripe's payment page is not at ${PAGES}. Turn off the custom domain in its Dashboard.`;
        throw new PerronError("SERVICE_UNAVAILABLE", message, { retryable: false });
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
