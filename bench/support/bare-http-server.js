// The least that a server on the same SDK can do over HTTP: one tool that does nothing.
import { randomUUID } from "node:crypto";
import { serve } from "@hono/node-server";
import { createMcpHandler, McpServer, WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/server";
import { z } from "zod";

const inputSchema = z.object({ stop: z.string() });

function bareServer() {
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool("nothing", { description: "Does nothing.", inputSchema }, () => ({ content: [] }));
  return server;
}

const stateless = createMcpHandler(bareServer);
const sessions = new Map();

async function answer(request) {
  const parsedBody = await request.json();
  if (parsedBody.method === "initialize") {
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await bareServer().connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }
  const session = sessions.get(request.headers.get("mcp-session-id"));
  return session ? session.handleRequest(request, { parsedBody }) : stateless.fetch(request, { parsedBody });
}

serve({ fetch: answer, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(`http://127.0.0.1:${port}/mcp`));
