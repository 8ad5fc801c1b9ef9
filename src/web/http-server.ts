import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { inTrace, newTrace, traceInHeaders } from "../lib/trace.ts";
import { DEADLINE_SECONDS } from "../mcp/server/deadline.ts";
import { SECOND } from "../model/time.ts";
import { WordedError } from "../model/worded-error.ts";

/** When the server stops, a call that has only just begun still has its whole deadline, and time to answer. */
const GRACE_MS = (DEADLINE_SECONDS + 2) * SECOND;
const MAX_CONNECTIONS = 10_000;
const TIMEOUTS = {
  headersTimeout: 10 * SECOND,
  requestTimeout: 30 * SECOND,
  connectionsCheckingInterval: SECOND,
  // Load balancers commonly keep a connection for a minute, and answer 502 if it is closed as they use it.
  keepAliveTimeout: 65 * SECOND,
};

/** The first of these that is free; 0 is any free one. */
export type Ports = [number, ...number[]];

export interface HttpServer {
  port: number;
  /** `endStreams` runs once the calls under way have had their time, and before connections are cut. */
  stop(endStreams?: () => Promise<void>): Promise<void>;
}

export async function startHttpServer(routes: Hono, host: string, ports: Ports): Promise<HttpServer> {
  const answer = (request: Request, env: object) =>
    inTrace(traceInHeaders(request.headers) ?? newTrace(), () => routes.fetch(request, env));
  // It replaces the global Request and Response with ones that behave alike, and send a text without a stream.
  const server = createServer(TIMEOUTS, getRequestListener(answer));
  server.maxConnections = MAX_CONNECTIONS;
  const callsEnded = watchCalls(server);
  await listen(server, host, ports);

  return {
    port: (server.address() as AddressInfo).port,
    async stop(endStreams) {
      const closed = once(server.close(), "close");
      await Promise.race([callsEnded(), sleep(GRACE_MS, undefined, { ref: false })]);
      await endStreams?.();
      // The ends of the streams have yet to reach their sockets.
      await nextTurn();
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Gives a function that waits for the requests under way, but for a session's stream, which never ends by itself. */
function watchCalls(server: Server): () => Promise<void> {
  const calls = new Set<ServerResponse>();
  server.prependListener("request", ({ method, headers }, response) => {
    // A connection that was busy when the server closed would otherwise bring new calls without end.
    if (!server.listening) response.setHeader("connection", "close");
    if (method === "GET" && headers.accept?.includes("text/event-stream")) return;
    calls.add(response);
    response.once("close", () => calls.delete(response));
  });
  return async () => {
    for (const call of calls) if (!call.headersSent) call.setHeader("connection", "close");
    // A set's iterator also reaches what is added meanwhile.
    for (const call of calls) await new Promise((resolve) => call.once("close", resolve));
  };
}

async function listen(server: Server, host: string, [port, next, ...rest]: Ports): Promise<void> {
  try {
    await once(server.listen(port, host.replace(/^\[|\]$/g, "")), "listening");
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "EADDRINUSE" && next !== undefined) return listen(server, host, [next, ...rest]);
    throw new WordedError("INVALID_INPUT", whyNotListening(code, host, port), { cause });
  }
}

function whyNotListening(code: string | undefined, host: string, port: number): string {
  const anotherPort = "Choose another with --port, or any free one with --port 0.";
  if (code === "EADDRINUSE") return `Port ${port} is already in use on ${host}. ${anotherPort}`;
  if (code === "EACCES") return `This user may not listen on port ${port}. ${anotherPort}`;
  return `Cannot listen on ${host} (${code}). Give --host an address of this machine.`;
}
