import { randomUUID } from "node:crypto";
import {
  type AuthInfo,
  INVALID_REQUEST,
  type JSONRPCMessage,
  parseJSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";
import { type Hook, withHooks } from "../../mcp/server/hooked-transport.ts";
import { SECOND } from "../../model/time.ts";
import { unlessAway } from "../../ports/cache.ts";
import { dropContext, readContext, sessionUser } from "../../travel/context/context-record.ts";
import { personOf } from "../access/sign-in.ts";
import { timeLeft } from "../access/streams.ts";
import { rpcError } from "./rpc-error.ts";
import type { SessionParts } from "./sessions.ts";

const KEEP_ALIVE = 25 * SECOND;

/** A client that has this much waiting for it has stopped reading. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

interface Session {
  transport: SseTransport;
  /** Of its latest request. */
  authInfo: AuthInfo;
}

/** The sessions of HTTP+SSE clients. Each lasts as long as its stream, and so only at this instance. */
export function createSseSessions({ mcpServer, cache: openCache }: SessionParts) {
  const open = new Map<string, Session>();

  return {
    async begin(request: Request, authInfo: AuthInfo): Promise<Response> {
      const cache = await openCache();
      const id = randomUUID();
      // Not the session's id, which is a credential.
      const guest = sessionUser(randomUUID());
      const person = { user: guest, ...personOf(authInfo) };
      const transport = sseTransport(`/sse?sessionId=${id}`);
      const pulse = setInterval(() => {
        transport.keepAlive();
        // Reading a context keeps it.
        void readContext(person.user, cache).catch(unlessAway);
      }, KEEP_ALIVE).unref();
      transport.onclose = () => {
        clearInterval(pulse);
        open.delete(id);
        for (const store of [cache.own, cache.shared]) void dropContext(guest, store).catch(unlessAway);
      };
      const session = { transport, authInfo };
      open.set(id, session);
      await mcpServer(person).connect(withHooks(transport, [endRatherThanTellExpired(session)]));
      request.signal.addEventListener("abort", () => void transport.close());
      if (request.signal.aborted) await transport.close();
      const headers = { "content-type": "text/event-stream", "cache-control": "no-cache, no-transform" };
      return new Response(transport.body, { headers });
    },

    /** The answer goes to the session's stream. */
    deliver(request: Request, authInfo: AuthInfo, body: unknown): Response {
      const session = open.get(new URL(request.url).searchParams.get("sessionId") ?? "");
      if (session?.authInfo.clientId !== authInfo.clientId)
        return rpcError(404, -32001, "There is no such session at this instance. Open GET /sse to begin one.");
      const message = messageIn(body);
      if (!message) return rpcError(400, INVALID_REQUEST, "The body is not one JSON-RPC message. Send one at a time.");
      session.authInfo = authInfo;
      session.transport.onmessage?.(message, { request, authInfo });
      return new Response(null, { status: 202 });
    },

    close(): void {
      for (const { transport } of open.values()) void transport.close();
    },
  };
}

/** News of a resource is all that a stream carries without a request, and so without a check of the token. */
const endRatherThanTellExpired = (session: Session): Hook => ({
  send(message, next) {
    const isNews = "method" in message && message.method === "notifications/resources/updated";
    return isNews && timeLeft(session.authInfo) <= 0 ? session.transport.close() : next(message);
  },
});

function messageIn(body: unknown): JSONRPCMessage | undefined {
  try {
    return parseJSONRPCMessage(body);
  } catch {
    return undefined;
  }
}

interface SseTransport extends Transport {
  body: ReadableStream<Uint8Array>;
  /** Proxies close a stream that stays silent. */
  keepAlive(): void;
}

/** The server's half of HTTP+SSE (2024-11-05): one stream for all that it says, whose first event is where to post. */
export function sseTransport(endpoint: string): SseTransport {
  let stream: ReadableStreamDefaultController<Uint8Array> | undefined;

  function write(text: string): void {
    stream?.enqueue(Buffer.from(text));
    if ((stream?.desiredSize ?? 0) >= 0) return;
    stream?.error();
    ended();
  }

  function ended(): void {
    if (!stream) return;
    stream = undefined;
    transport.onclose?.();
  }

  const transport: SseTransport = {
    body: new ReadableStream<Uint8Array>(
      {
        start(controller) {
          stream = controller;
        },
        cancel: ended,
      },
      new ByteLengthQueuingStrategy({ highWaterMark: MAX_UNREAD_BYTES }),
    ),
    start: async () => write(`event: endpoint\ndata: ${endpoint}\n\n`),
    send: async (message: JSONRPCMessage) => write(`event: message\ndata: ${JSON.stringify(message)}\n\n`),
    keepAlive: () => write(":\n\n"),
    async close() {
      stream?.close();
      ended();
    },
  };
  return transport;
}
