import { type AuthInfo, createMcpHandler, type JSONRPCRequest, type McpServer } from "@modelcontextprotocol/server";
import { startListening } from "../../mcp/resources/listen.ts";
import type { Resources } from "../../mcp/resources/resources.ts";
import { personOf } from "../access/sign-in.ts";
import { whenEnded } from "./when-ended.ts";

export interface ListenerParts {
  mcpServer(): McpServer;
  resources(): Promise<Resources>;
}

/** The `subscriptions/listen` streams of 2026 clients. */
export function createListeners({ mcpServer, resources }: ListenerParts) {
  const streams = new Set<AbortController>();

  return {
    async listen(request: Request, message: JSONRPCRequest, authInfo: AuthInfo): Promise<Response> {
      // One for each stream: a handler tells all its streams whatever it tells one.
      const handler = createMcpHandler(() => mcpServer());
      const stream = new AbortController();
      const { signal } = stream;
      const end = () => stream.abort();
      streams.add(stream);
      signal.addEventListener("abort", () => {
        streams.delete(stream);
        void handler.close();
      });
      request.signal.addEventListener("abort", end);
      if (request.signal.aborted) end();

      const listener = { user: personOf(authInfo).user, signal, notify: handler.notify.resourceUpdated };
      const parsedBody = await startListening(message, resources, listener);
      if (signal.aborted) return new Response(null, { status: 503 });
      return whenEnded(await handler.fetch(request, { parsedBody, authInfo }), end);
    },

    close(): void {
      for (const stream of streams) stream.abort();
    },
  };
}
