import { McpServer } from "@modelcontextprotocol/server";
import { expect, test, vi } from "vitest";
import { memoryCache } from "../../adapters/store/memory-cache.ts";
import { createSseSessions, sseTransport } from "./sse-sessions.ts";

const expiringIn = (seconds) => ({ token: "", clientId: "ada", scopes: [], expiresAt: Date.now() / 1000 + seconds });

test("news goes out only while the session's latest token is good, and else its stream ends", async () => {
  const mcp = new McpServer({ name: "test", version: "1" }, { capabilities: { resources: { subscribe: true } } });
  const cache = async () => memoryCache(Date.now);
  const sessions = createSseSessions({ mcpServer: () => mcp, cache, clock: Date.now });
  const { body } = await sessions.begin(new Request("http://localhost/sse"), expiringIn(-1));
  const events = body.pipeThrough(new TextDecoderStream()).getReader();
  const endpoint = new URL(/data: (.+)/.exec((await events.read()).value)[1], "http://localhost");
  const heardAfter = async (authInfo) => {
    sessions.deliver(new Request(endpoint), authInfo, { jsonrpc: "2.0", method: "notifications/initialized" });
    await mcp.server.sendResourceUpdated({ uri: "perron://departures/Bern" });
    return events.read();
  };

  expect((await heardAfter(expiringIn(60))).value).toContain("perron://departures/Bern");
  expect(await heardAfter(expiringIn(-1))).toEqual({ done: true, value: undefined });
});

test("a client that stops reading loses its session, and holds no more memory", async () => {
  const transport = sseTransport("/sse");
  transport.onclose = vi.fn();
  const message = { jsonrpc: "2.0", id: 1, result: { text: "x".repeat(1_000_000) } };
  for (let sent = 0; sent < 4; sent++) await transport.send(message);
  expect(transport.onclose).not.toHaveBeenCalled();
  for (let sent = 0; sent < 4; sent++) await transport.send(message);
  await transport.close();
  expect(transport.onclose).toHaveBeenCalledOnce();
});
