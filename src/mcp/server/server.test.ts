import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { dispatcherOver } from "../testing/dispatcher.ts";
import { plan } from "../testing/replies.ts";
import { TOOLS } from "../tools/index.ts";
import { createMcpServer } from "./server.ts";

async function clientOf(travel) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createMcpServer({ ...dispatcherOver(travel), version: "1.2.3" }).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  onTestFinished(() => client.close());
  return client;
}

test("lists the tools and takes a log level", async () => {
  const client = await clientOf({});
  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toEqual(TOOLS.map(({ name }) => name));
  await expect(client.setLoggingLevel("info")).resolves.toEqual({});
});

test("answers with text and structure, after its progress", async () => {
  const client = await clientOf({
    async plan(_, { progress }) {
      progress("Finding places");
      progress("Searching");
      return plan([]);
    },
  });
  const steps = [];
  const result = await client.callTool({ name: "plan_journey" }, { onprogress: (step) => steps.push(step) });
  expect(steps).toMatchObject([
    { progress: 1, message: "Finding places" },
    { progress: 2, message: "Searching" },
  ]);
  expect(result.content[0].text).toContain("No journey found.");
  expect(result.structuredContent.journeys).toEqual([]);
});

test("a failure is a tool error in our own form", async () => {
  const client = await clientOf({});
  expect(await client.callTool({ name: "plan_journey", arguments: { limit: "many" } })).toEqual({
    isError: true,
    content: [{ type: "text", text: expect.stringMatching(/^INVALID_INPUT: `limit` must be/) }],
    _meta: {
      "perron/error": { code: "INVALID_INPUT", retryable: false, trace_id: expect.stringMatching(/^\w{32}$/) },
      "perron/error-notices": expect.anything(),
    },
  });
});

test("an unknown tool is a protocol error", async () => {
  const client = await clientOf({});
  await expect(client.callTool({ name: "book" })).rejects.toMatchObject({ code: -32602 });
});

test("the client's cancellation reaches the use case", async () => {
  const caller = new AbortController();
  const stopped = [];
  const client = await clientOf({
    plan(_, { signal }) {
      stopped.push(new Promise((resolve) => signal.addEventListener("abort", () => resolve(signal.reason))));
      caller.abort();
      return stopped[0];
    },
  });
  await expect(client.callTool({ name: "plan_journey" }, { signal: caller.signal })).rejects.toThrow();
  expect((await stopped[0]).message).toContain("cancelled");
});
