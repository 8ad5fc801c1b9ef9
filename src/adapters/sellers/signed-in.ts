import { type IdempotentRequest, NotSent } from "../../ports/booking/request.ts";
import type { HttpClient } from "../http/http.ts";
import { type ClientCredentials, withBearer } from "../http/oauth.ts";

export interface SignedIn extends HttpClient {
  /** Fails with `NotSent` if the work fails before it has sent more than a GET. All that it sends must have `request.signal`. */
  doing<T>(request: IdempotentRequest, work: Promise<T>): Promise<T>;
}

/** A seller's API behind a token service, whose failure must not leave a sale or refund in doubt. */
export function signedIn(api: HttpClient, credentials: ClientCredentials): SignedIn {
  const mayHaveActed = new WeakSet<AbortSignal>();
  const watched: HttpClient = {
    health: () => api.health(),
    send(request) {
      if (request.method !== "GET") mayHaveActed.add(request.signal);
      return api.send(request);
    },
  };
  return {
    ...withBearer(watched, credentials),
    doing: ({ signal }, work) =>
      work.catch((error) => Promise.reject(mayHaveActed.has(signal) ? error : new NotSent(error))),
  };
}
