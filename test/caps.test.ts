import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { servePerron } from "./support/perron.ts";
import { INITIALIZE, messagesOf, post, post2026, rpc, toolCall } from "./support/rpc.ts";

const PING = rpc("ping");
const BOARDS = Array.from({ length: 21 }, (_, index) => `perron://departures/Bern${"%20".repeat(index)}`);

let perron: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  const env = { NODE_OPTIONS: "--max-old-space-size=96", PERRON_RATE_LIMITS: "streams=3" };
  perron = await servePerron({ args: ["--demo"], env });
});
afterAll(() => perron?.stop());
afterEach(async () => {
  const [{ result }] = await messagesOf(await post(perron.url, toolCall("find_places", { query: "Bern" })));
  expect(result.structuredContent.places[0].name).toBe("Bern");
});

const pingWith = (json) => `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"x":${json}}}`;
const nested = (depth) => pingWith("[".repeat(depth - 2) + "]".repeat(depth - 2));
const batchOf = (size) => Array.from({ length: size }, (_, id) => ({ ...PING, id }));
const initializeAs = (name) => ({
  ...INITIALIZE,
  params: { ...INITIALIZE.params, clientInfo: { name, version: "1" } },
});

test.each([
  ["nesting", nested(64)],
  ["brackets in a text", pingWith(JSON.stringify(`\\"${"[,".repeat(30_000)}`))],
  ["a batch", batchOf(50)],
  ["a client's name", initializeAs("n".repeat(60_000))],
])("%s within the caps gets an answer", async (_what, message) => {
  const response = await post(perron.url, message);
  expect([response.status, (await messagesOf(response))[0].result]).toEqual([200, expect.any(Object)]);
});

test.each([
  ["a body", 413, /larger than 1 MiB/, pingWith("1").padEnd(2 ** 20 + 1)],
  ["nesting", 400, /more than 64 levels/, nested(65)],
  ["nesting that never closes", 400, /more than 64 levels/, "[".repeat(2 ** 20)],
  ["a list", 400, /more than 20000 values/, pingWith(`[${"{},".repeat(340_000)}{}]`)],
  ["a batch", 400, /more than 50 messages/, batchOf(51)],
  ["a client's name", 413, /larger than 64 KiB/, initializeAs("n".repeat(1_000_000))],
])("%s past its cap is refused with %i, ten at once", async (_what, status, reason, message) => {
  // A connection whose body was left unread is of no further use.
  const send = () => post(perron.url, message, { connection: "close" });
  for (const response of await Promise.all(Array.from({ length: 10 }, send))) {
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(reason)]);
  }
});

test("a caller's streams of both revisions count together, and one that ends makes room", async () => {
  const [first, rest] = [new AbortController(), new AbortController()];
  onTestFinished(() => rest.abort());
  const message = rpc("subscriptions/listen", { notifications: { resourceSubscriptions: [BOARDS[0]] } });
  const listen = ({ signal }) => post2026(perron.url, message, {}, signal);
  const session = (await post(perron.url, INITIALIZE)).headers.get("mcp-session-id");
  const headers = { accept: "text/event-stream", "mcp-session-id": session };

  const open = [await listen(first), await listen(rest), await fetch(perron.url, { headers, signal: rest.signal })];
  const refused = await listen(rest);
  expect([...open, refused].map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  expect(await refused.text()).toContain("You have 3 streams open");
  first.abort();
  await expect.poll(async () => (await listen(rest)).status, { timeout: 10_000 }).toBe(200);
});

test("a session has twenty subscriptions, and so has a stream", async () => {
  const [old, modern] = await Promise.all([2025, 2026].map((revision) => connect({ url: perron.url, revision })));
  onTestFinished(() => Promise.all([old.close(), modern.close()]));
  await Promise.all(BOARDS.slice(0, 20).map((uri) => old.client.subscribeResource({ uri })));
  await expect(old.client.subscribeResource({ uri: BOARDS[20] })).rejects.toThrow(/20 subscriptions/);
  const { honoredFilter } = await modern.client.listen({ resourceSubscriptions: BOARDS });
  expect(honoredFilter.resourceSubscriptions).toEqual(BOARDS.slice(0, 20));
});
