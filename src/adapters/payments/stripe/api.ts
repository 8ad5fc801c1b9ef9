import Stripe from "stripe";
import type * as z from "zod/v4";
import { ServiceError } from "../../http/failure.ts";
import type { HttpClient, HttpRequest } from "../../http/http.ts";

/** Stripe has looked at the request and has not carried it out. */
export class Refusal extends ServiceError {
  constructor(status: number) {
    const message = `Stripe turned the request down (HTTP ${status}). The request log in its Dashboard says why.`;
    super("rejected", message, { status });
  }
}

/** Makes one request with the SDK, and gives the fields of its reply that `shape` names. */
export type Api = <T>(signal: AbortSignal, shape: z.ZodType<T>, call: (sdk: Stripe) => Promise<unknown>) => Promise<T>;

/** The SDK takes no signal, so each request gets an instance that sends through our own client. */
export function stripeApi(http: HttpClient, secretKey: string): Api {
  return async (signal, shape, call) => {
    const httpClient = transport(http, signal);
    const sdk = new Stripe(secretKey, { httpClient, telemetry: false, maxNetworkRetries: 0 });
    const reply = await call(sdk).catch((error) => Promise.reject(ours(error)));
    const { success, data } = shape.safeParse(reply);
    if (!success) throw unreadable();
    return data;
  };
}

const transport = (http: HttpClient, signal: AbortSignal): Stripe.HttpClient => ({
  getClientName: () => "perron",
  makeRequest: (_host, _port, path, method, headers, body) =>
    http.send({
      method: method as HttpRequest<unknown>["method"],
      path,
      headers: Object.fromEntries(
        Object.entries(headers)
          .map(([name, value]): [string, string] => [name.toLowerCase(), String(value)])
          .filter(([name]) => SENT_HEADERS.includes(name)),
      ),
      body: body || undefined,
      signal,
      expect: [400, 402],
      read(reply) {
        const json = JSON.parse(reply.text());
        // The SDK goes by the body alone, and would take any other JSON for success.
        if (reply.status >= 400 && !json.error) throw new Error("Not one of Stripe's errors.");
        return {
          getStatusCode: () => reply.status,
          // Without them, the SDK cannot print a `Stripe-Notice` into our log.
          getHeaders: () => ({}),
          getRawResponse: () => reply,
          toStream: () => new Blob([reply.text()]).stream(),
          toJSON: async () => json,
        };
      },
    }),
});

/** The SDK's other headers describe this machine and the tools on it, even with telemetry off. */
const SENT_HEADERS = ["accept", "authorization", "content-type", "idempotency-key", "stripe-version"];

/** Stripe's messages can quote an address or a key, so none of them is kept, not even as a cause. */
function ours(error: unknown): unknown {
  if (error instanceof Stripe.errors.StripeConnectionError) return error.detail;
  if (!(error instanceof Stripe.errors.StripeError)) return unreadable();
  // It can come as a 400 that reads like a refusal, but the same request may well work later.
  if (error instanceof Stripe.errors.StripeRateLimitError) {
    const message = "Stripe has had too many requests from this server. Try again in a moment.";
    return new ServiceError("throttled", message, { code: "RATE_LIMIT_EXCEEDED" });
  }
  const { rawType, statusCode = 0 } = error;
  if (statusCode >= 400 && (rawType === "invalid_request_error" || rawType === "card_error")) {
    return new Refusal(statusCode);
  }
  // Such as a key that was used with other parameters, which says nothing of what the first request did.
  return new ServiceError("rejected", "Stripe gave no clear answer. The request log in its Dashboard says why.");
}

export const unreadable = () =>
  new ServiceError("unreadable", "Stripe sent a reply that could not be read. Try again in a moment.");
