import { randomUUID } from "node:crypto";
import { type AuthInfo, INVALID_REQUEST, type JSONRPCMessage, parseJSONRPCMessage } from "@modelcontextprotocol/server";
import { type Hook, withHooks } from "../../mcp/server/hooked-transport.ts";
import { SECOND } from "../../model/time.ts";
import { unlessAway } from "../../ports/cache.ts";
import { dropContext, readContext, sessionUser } from "../../travel/context/context-record.ts";
import { timeLeft } from "../access/expiry.ts";
import { personOf } from "../access/sign-in.ts";
import { rpcError } from "./rpc-error.ts";
import type { SessionParts } from "./sessions.ts";
import { type SseTransport, sseTransport } from "./sse-transport.ts";

const KEEP_ALIVE = 25 * SECOND;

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
