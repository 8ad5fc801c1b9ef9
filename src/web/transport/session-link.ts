import {
  type AuthInfo,
  type InitializeRequest,
  isJSONRPCResponse,
  type McpServer,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Peer } from "../../mcp/resources/serve-resources.ts";
import { withHooks } from "../../mcp/server/hooked-transport.ts";
import type { Store } from "../../ports/cache.ts";
import { rpcError, SERVER_ERROR } from "./rpc-error.ts";
import { MAX_ANSWER_LENGTH, relayDialogs } from "./session-dialogs.ts";

/** What a server must know of a client's `initialize` to go on with its session. */
export type Greeting = Pick<InitializeRequest["params"], "protocolVersion" | "capabilities">;

export interface Incoming {
  request: Request;
  parsedBody: unknown;
  authInfo?: AuthInfo;
  /** Its sender gets the answers alone, and so would never see a dialog. */
  isJsonOnly?: boolean;
}

export interface Identity extends Pick<Peer, "subject"> {
  /** A credential, so never stored. */
  id: string;
  /** Stands for the id and its caller together, so that to any other caller the session is unknown. */
  name: string;
  user: string;
}

export type Link = ReturnType<typeof createLink>;

/** One instance's end of a session. Its first use is `greet` or `rejoin`. */
export function createLink({ id, name }: Identity, server: McpServer, shared: Store) {
  const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id });
  const dialogs = relayDialogs(transport, name, shared);
  const connected = server.connect(withHooks(transport, [dialogs.randomIds]));

  async function greet(request: Request, requestId: unknown, greeting: Greeting): Promise<Response> {
    await connected;
    // The client's own description may hold pictures, and nothing reads it.
    const params = { ...greeting, clientInfo: { name: "client", version: "" } };
    return transport.handleRequest(request, {
      parsedBody: { jsonrpc: "2.0", id: requestId, method: "initialize", params },
    });
  }

  return {
    greet,

    /** The SDK cannot take up a session that began elsewhere, so it is greeted once more. */
    async rejoin(url: string, greeting: Greeting): Promise<void> {
      const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
      await (await greet(new Request(url, { method: "POST", headers }), "rejoin", greeting)).text();
    },

    async handle({ request, parsedBody, authInfo }: Incoming): Promise<Response> {
      const isAnswer = parsedBody instanceof Object && !("method" in parsedBody) && isJSONRPCResponse(parsedBody);
      if (!isAnswer) return transport.handleRequest(request, { parsedBody, authInfo });
      if (JSON.stringify(parsedBody).length > MAX_ANSWER_LENGTH) {
        return rpcError(
          413,
          SERVER_ERROR,
          `The answer is longer than ${MAX_ANSWER_LENGTH} characters. Send a shorter one.`,
        );
      }
      await dialogs.answer(parsedBody);
      return new Response(null, { status: 202 });
    },

    close(): void {
      dialogs.close();
      void transport.close();
    },
  };
}
