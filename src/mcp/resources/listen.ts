import {
  isJSONRPCRequest,
  type JSONRPCRequest,
  type RequestId,
  SUBSCRIPTION_ID_META_KEY,
  type Transport,
} from "@modelcontextprotocol/server";
import type { Hook } from "../server/hooked-transport.ts";
import type { Resources } from "./resources.ts";

/** URIs of one request beyond this many are not looked at. It bounds a caller who is no user, too. */
const MAX_URIS = 20;

export const isListenRequest = (message: unknown): message is JSONRPCRequest =>
  Object(message).method === "subscriptions/listen" && isJSONRPCRequest(message);

export interface Listener {
  user?: string;
  subject?: string;
  /** Aborts when the stream ends. */
  signal: AbortSignal;
  notify(uri: string): void;
}

/**
 * Starts the subscriptions that a 2026 client asks for, and gives its request with only those that started.
 * The SDK acknowledges whatever it is handed, and the acknowledgement is how the client learns what it will hear of.
 */
export async function startListening(
  request: JSONRPCRequest,
  resources: () => Promise<Resources>,
  { notify, ...listener }: Listener,
): Promise<JSONRPCRequest> {
  const filter = Object(request.params?.notifications);
  const wanted: unknown = filter.resourceSubscriptions;
  if (!Array.isArray(wanted) || !wanted.every((uri) => typeof uri === "string")) return request;

  const uris = [...new Set(wanted)].slice(0, MAX_URIS);
  const results = await Promise.allSettled(
    uris.map(async (uri) => (await resources()).subscribe(uri, { ...listener, notify: () => notify(uri) })),
  );
  const resourceSubscriptions = uris.filter((_, index) => results[index]?.status === "fulfilled");
  return { ...request, params: { ...request.params, notifications: { ...filter, resourceSubscriptions } } };
}

/**
 * Serves the subscriptions of a 2026 client over stdio. `serveStdio` answers
 * `subscriptions/listen` itself and tells nobody, so the only place to learn of it is the wire.
 */
export function listenOnWire(wire: Transport, resources: () => Promise<Resources>, user: string): Hook {
  const streams = new Map<RequestId, AbortController>();

  function end(id: RequestId): void {
    streams.get(id)?.abort();
    streams.delete(id);
  }

  async function listen(request: JSONRPCRequest, next: (started: JSONRPCRequest) => void): Promise<void> {
    end(request.id);
    const stream = new AbortController();
    streams.set(request.id, stream);
    function notify(uri: string): void {
      const params = { uri, _meta: { [SUBSCRIPTION_ID_META_KEY]: request.id } };
      // A client that has gone away loses nothing by missing one.
      wire.send({ jsonrpc: "2.0", method: "notifications/resources/updated", params }).catch(() => {});
    }
    const started = await startListening(request, resources, { user, signal: stream.signal, notify });
    if (!stream.signal.aborted) next(started);
  }

  return {
    receive(message, next) {
      if (isListenRequest(message)) return void listen(message, next);
      if ("method" in message && message.method === "notifications/cancelled") end(Object(message.params).requestId);
      next(message);
    },
    // A response to the request, be it a refusal, ends its stream.
    send(message, next) {
      if (!("method" in message) && message.id !== undefined) end(message.id);
      return next(message);
    },
    closed() {
      for (const id of streams.keys()) end(id);
    },
  };
}
