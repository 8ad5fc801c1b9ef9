import { EventEmitter, once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { memoryCache } from "../adapters/store/memory-cache.ts";
import { startWebServer } from "./server.ts";

/** A server whose one tool announces each call and answers when the test says so. */
async function serveSlowTool(ports = [0]) {
  const calls = new EventEmitter();
  function mcpServer() {
    const server = new McpServer({ name: "test", version: "1" });
    server.registerTool("wait", {}, ({ mcpReq }) => new Promise((answer) => calls.emit("call", mcpReq.signal, answer)));
    return server;
  }
  const log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const cache = memoryCache(Date.now);
  const server = await startWebServer({
    host: "127.0.0.1",
    ports,
    allowedHosts: [],
    profile: {},
    dispatcher: { find() {} },
    mcpServer,
    access: {},
    operations: {},
    cache: async () => cache,
    clock: Date.now,
    log,
  });
  return { ...server, calls };
}

describe.each([
  ["2025", "legacy"],
  ["2026", { pin: "2026-07-28" }],
])("a %s client", (_revision, mode) => {
  async function callSlowTool(server, options?) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(server.url)));
    onTestFinished(() => client.close());
    const result = client.callTool({ name: "wait" }, options);
    const [signal, answer] = await once(server.calls, "call");
    return { result, signal, answer };
  }

  test("that cancels a call aborts the work on it", async () => {
    const server = await serveSlowTool();
    onTestFinished(server.stop);
    const caller = new AbortController();
    const { result, signal } = await callSlowTool(server, { signal: caller.signal });
    expect(signal.aborted).toBe(false);
    caller.abort();
    await Promise.all([once(signal, "abort"), expect(result).rejects.toThrow()]);
  });

  test("gets the answer to a call that was under way when the server was stopped", async () => {
    const server = await serveSlowTool();
    const { result, answer } = await callSlowTool(server);
    const stopped = server.stop();
    await expect(fetch(new URL("/healthz", server.url))).rejects.toThrow();
    answer({ content: [{ type: "text", text: "done" }] });
    expect((await result).content[0].text).toBe("done");
    await stopped;
  });
});

test("takes the next port when the first is busy", async () => {
  const first = await serveSlowTool();
  onTestFinished(first.stop);
  const second = await serveSlowTool([Number(new URL(first.url).port), 0]);
  onTestFinished(second.stop);
  expect(second.url).not.toBe(first.url);
  expect((await fetch(new URL("/healthz", second.url))).status).toBe(200);
});
