import { randomUUID } from "node:crypto";
import { type AuthInfo, type McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { LRUCache } from "lru-cache";
import type { Cache } from "../core/cache.ts";
import type { Clock } from "../core/time.ts";
import type { Peer } from "../mcp/resources/serve-resources.ts";
import { rpcError } from "./rpc-error.ts";
import { whenEnded } from "./when-ended.ts";

export const MAX_SESSIONS = 1000;
/** Desktop clients stay connected overnight, and not all of them recover from a lost session. */
export const SESSION_IDLE_MS = 24 * 3600_000;

export interface SessionParts {
  mcpServer(peer?: Peer): McpServer;
  forget(user: string): void;
  cache(): Promise<Cache>;
  clock: Clock;
}

interface Session {
  transport: WebStandardStreamableHTTPServerTransport;
  /** Open GET streams, which are the only way for a notification to reach the client. */
  streams: number;
}

/**
 * The sessions of 2025 clients. Many clients never end theirs, so at the cap the one unused for longest makes room:
 * refusing new ones would lock everybody out.
 */
export function createSessions({ mcpServer, forget, clock }: SessionParts) {
  const sessions = new LRUCache<string, Session>({
    max: MAX_SESSIONS,
    ttl: SESSION_IDLE_MS,
    ttlResolution: 0,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    perf: { now: clock },
    disposeAfter: ({ transport }) => void transport.close(),
  });

  return {
    /** Answers an `initialize` request. The session is kept only if that succeeds. */
    async begin(request: Request, parsedBody: unknown, authInfo?: AuthInfo): Promise<Response> {
      const transport = new WebStandardStreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => void sessions.set(id, session),
        onsessionclosed: (id) => void sessions.delete(id),
      });
      const session: Session = { transport, streams: 0 };
      // Not the session's id, which is a credential.
      const user = randomUUID();
      transport.onclose = () => forget(user);
      await mcpServer({ user, reachable: () => session.streams > 0 }).connect(transport);
      return transport.handleRequest(request, { parsedBody, authInfo });
    },

    async resume(id: string, request: Request, parsedBody: unknown, authInfo?: AuthInfo): Promise<Response> {
      const session = sessions.get(id);
      if (!session) return rpcError(404, -32001, "The session has ended. Send initialize to begin a new one.");
      const response = await session.transport.handleRequest(request, { parsedBody, authInfo });
      if (request.method !== "GET" || !response.ok) return response;
      session.streams++;
      return whenEnded(response, () => session.streams--);
    },

    close: () => sessions.clear(),
  };
}
