import {
  type AuthInfo,
  createMcpHandler,
  INVALID_REQUEST,
  type InitializeRequest,
  isInitializeRequest,
  isLegacyRequest,
  type JSONRPCRequest,
  type McpServer,
  PARSE_ERROR,
} from "@modelcontextprotocol/server";
import { isListenRequest, startListening } from "../../mcp/resources/listen.ts";
import type { Resources } from "../../mcp/resources/resources.ts";
import { withAdmissions } from "../../mcp/server/call-tool.ts";
import type { Grant } from "../access/access-control.ts";
import { type AdmitterParts, messageAdmitter } from "../access/admit-messages.ts";
import { readJsonBody } from "../access/json-body.ts";
import { personOf } from "../access/sign-in.ts";
import { untilExpiry, whenEnded } from "../access/streams.ts";
import { rpcError, SERVER_ERROR } from "./rpc-error.ts";
import type { Incoming } from "./session-link.ts";
import { createSessions, type SessionParts } from "./sessions.ts";
import { createSseSessions } from "./sse-sessions.ts";

const MAX_BATCH = 50;

/** A message that opens a session or a stream is kept for as long as that lasts. */
const MAX_OPENING_LENGTH = 64 * 1024;

const STREAM = "text/event-stream";

const BODY_FAULTS = { size: [413, SERVER_ERROR], shape: [400, INVALID_REQUEST], syntax: [400, PARSE_ERROR] } as const;

interface ListenerParts {
  mcpServer(): McpServer;
  resources(): Promise<Resources>;
}

export type EndpointParts = SessionParts & ListenerParts & AdmitterParts;

export interface McpEndpoint {
  /** Throws access control's `Refusal`. */
  fetch(request: Request, grant: Grant): Promise<Response>;
  /** Ends the streams of 2026 subscribers, which unlike other calls never end by themselves. */
  endListening(): void;
  close(): Promise<void>;
}

/** MCP over HTTP for every revision: 2024 and 2025 clients get sessions; their calls without one, and 2026, are stateless. */
export function createMcpEndpoint(parts: EndpointParts): McpEndpoint {
  const stateless = createMcpHandler(({ authInfo }) => parts.mcpServer({ ...personOf(authInfo), stateless: true }));
  const sessions = createSessions(parts);
  const sseSessions = createSseSessions(parts);
  const listeners = createListeners(parts);
  const admit = messageAdmitter(parts);

  async function route(incoming: Incoming & { authInfo: AuthInfo }): Promise<Response> {
    const { request, authInfo, parsedBody } = incoming;
    if (isSse(request)) {
      return request.method === "GET"
        ? sseSessions.begin(request, authInfo)
        : sseSessions.deliver(request, authInfo, parsedBody);
    }
    const sessionId = request.headers.get("mcp-session-id");
    const begins = isInitialize(parsedBody);
    if ((begins || sessionId) && (await isLegacyRequest(request, parsedBody))) {
      if (begins) return sessions.begin(request, parsedBody, authInfo);
      if (sessionId) return sessions.resume(sessionId, incoming);
    }
    if (isListenRequest(parsedBody)) return listeners.listen(request, parsedBody, authInfo);
    return stateless.fetch(request, { parsedBody, authInfo });
  }

  async function answer(request: Request, grant: Grant, body?: unknown, isJsonOnly = false): Promise<Response> {
    const { admissions, refusal } = await admit([body].flat(), grant);
    const authInfo = withAdmissions(grant.authInfo, admissions);
    const respond = () => route({ request, authInfo, parsedBody: body, isJsonOnly });
    // An HTTP+SSE stream is also its session, which goes on with each newer token.
    const stream = isSse(request) ? respond : async () => untilExpiry(await respond(), authInfo);
    const response = await (request.method === "GET" || isListenRequest(body) ? grant.stream(stream) : respond());
    for (const [name, value] of Object.entries(refusal?.headers ?? {})) response.headers.set(name, value);
    return response;
  }

  return {
    async fetch(request, grant) {
      if (request.method !== "POST") return answer(request, grant);
      const body = await readJsonBody(request);
      if (body.fault) {
        const [status, code] = BODY_FAULTS[body.fault];
        return rpcError(status, code, body.message);
      }
      const { value, length } = body;
      if (Array.isArray(value) && value.length > MAX_BATCH)
        return rpcError(400, INVALID_REQUEST, `The batch holds more than ${MAX_BATCH} messages. Send it in parts.`);
      if (length > MAX_OPENING_LENGTH && (isInitialize(value) || isListenRequest(value)))
        return rpcError(413, SERVER_ERROR, `This ${value.method} request is larger than 64 KiB. Send a smaller one.`);
      if (acceptsStream(request) || isSse(request) || isListenRequest(value)) return answer(request, grant, value);
      return answerInJson(request, Array.isArray(value), (accepting) => answer(accepting, grant, value, true));
    },

    endListening: listeners.close,

    async close() {
      listeners.close();
      sessions.close();
      sseSessions.close();
      await stateless.close();
    },
  };
}

/** A schema takes long to refuse a message. */
const isInitialize = (message: unknown): message is InitializeRequest =>
  Object(message).method === "initialize" && isInitializeRequest(message);

/** Such a client may also have been given `/mcp`, where every later one names its revision or session in a header. */
function isSse(request: Request): boolean {
  const { method, url, headers } = request;
  if (url.includes("/sse") && new URL(url).pathname === "/sse") return true;
  return (
    method === "GET" && acceptsStream(request) && !headers.has("mcp-session-id") && !headers.has("mcp-protocol-version")
  );
}

const acceptsStream = ({ headers }: Request): boolean => headers.get("accept")?.includes(STREAM) ?? false;

/**
 * For a caller that posts JSON-RPC and can read only JSON, which the SDK would refuse. It gets the answers and misses
 * the progress.
 */
async function answerInJson(
  { url, method, headers, signal }: Request,
  isBatch: boolean,
  answer: (request: Request) => Promise<Response>,
): Promise<Response> {
  const request = new Request(url, { method, headers, signal });
  request.headers.set("accept", `application/json, ${STREAM}`);
  const response = await answer(request);
  if (!response.headers.get("content-type")?.includes(STREAM)) return response;

  const events = [...(await response.text()).matchAll(/(?:^|\n)data: ([^\n]+)/g)];
  const answers = events.map(([, data = ""]) => JSON.parse(data)).filter((message) => !("method" in message));
  const json = new Response(JSON.stringify(isBatch ? answers : answers[0]), response);
  json.headers.set("content-type", "application/json");
  return json;
}

/** The `subscriptions/listen` streams of 2026 clients. */
function createListeners({ mcpServer, resources }: ListenerParts) {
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

      const listener = { ...personOf(authInfo), signal, notify: handler.notify.resourceUpdated };
      const parsedBody = await startListening(message, resources, listener);
      if (signal.aborted) return new Response(null, { status: 503 });
      return whenEnded(await handler.fetch(request, { parsedBody, authInfo }), end);
    },

    close(): void {
      for (const stream of streams) stream.abort();
    },
  };
}
