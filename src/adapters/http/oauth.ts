import * as z from "zod/v4";
import { type Clock, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { ServiceError } from "./failure.ts";
import type { HttpClient, HttpRequest } from "./http.ts";
import { sharedFlights } from "./shared-flight.ts";

export interface ClientCredentials {
  /** A client for the token URL itself. */
  tokens: HttpClient;
  /** The form besides `grant_type`: `client_id`, `client_secret`, and perhaps `scope`. */
  form: Record<string, string>;
  clock: Clock;
}

/** Providers differ in what they call the token, and some give its life as text. */
const Grant = z.object({
  access_token: z.string().optional(),
  accessToken: z.string().optional(),
  token: z.string().optional(),
  expires_in: z.coerce.number().positive().optional().catch(undefined),
});

const ASSUMED_LIFE = 5 * MINUTE;
const RENEW_BEFORE = MINUTE;

/** Sends each request with an OAuth 2 client-credentials token, which is fetched once for all who wait for it. */
export function withBearer(api: HttpClient, { tokens, form, clock }: ClientCredentials): HttpClient {
  const shared = sharedFlights<string>();
  let held: { token: string; renew: Instant } | undefined;

  async function fetchToken(signal: AbortSignal): Promise<string> {
    const { token, life } = await tokens.send({
      method: "POST",
      path: "",
      headers: { "content-type": "application/x-www-form-urlencoded", accept: "application/json" },
      body: String(new URLSearchParams({ grant_type: "client_credentials", ...form })),
      signal,
      readOnly: { cacheMs: 0 },
      read(reply) {
        const grant = Grant.parse(JSON.parse(reply.text()));
        const token = z
          .string()
          .regex(/^[!-~]+$/)
          .parse(grant.access_token ?? grant.accessToken ?? grant.token);
        return { token, life: grant.expires_in === undefined ? ASSUMED_LIFE : grant.expires_in * SECOND };
      },
    });
    held = { token, renew: clock() + Math.max(life / 2, life - RENEW_BEFORE) };
    return token;
  }

  const current = async (signal: AbortSignal) =>
    held && clock() < held.renew ? held.token : shared("token", signal, fetchToken);

  async function send<T>(request: HttpRequest<T>, mayRenew = true): Promise<T> {
    const token = await current(request.signal);
    try {
      return await api.send({ ...request, authorization: `Bearer ${token}` });
    } catch (error) {
      // A 401 means that nothing was done, so even a request that changes something may be sent again.
      if (!mayRenew || !(error instanceof ServiceError) || error.status !== 401) throw error;
      if (held?.token === token) held = undefined;
      return send(request, false);
    }
  }

  return {
    send: (request) => send(request),
    health: () => (tokens.health().state === "failing" ? tokens : api).health(),
  };
}
