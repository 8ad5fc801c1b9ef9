import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { memoryCache } from "../../adapters/store/memory-cache.ts";
import { onBehalfOf } from "../../lib/trace.ts";
import { MINUTE } from "../../model/time.ts";
import { StoreAway } from "../../ports/cache.ts";
import { amendContext, readContext, SESSION_IDLE_MS } from "../../travel/context/context-record.ts";
import { createSessions, MAX_SESSIONS } from "./sessions.ts";

const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
const request = (method, id?) =>
  new Request("http://localhost/mcp", { method, headers: { ...headers, ...(id && { "mcp-session-id": id }) } });
const signedIn = (subject) => ({ clientId: subject, extra: { subject } });
const grant = (ms) => vi.advanceTimersByTimeAsync(ms);

function instance(cache = memoryCache(() => Date.now())) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  const servers = [];
  const peers = [];
  const sessions = createSessions({
    mcpServer(peer) {
      const server = new McpServer({ name: "test", version: "1" });
      server.registerTool("ask", {}, async ({ mcpReq }) => {
        const params = { message: "?", requestedSchema: { type: "object", properties: {} } };
        const { action } = await mcpReq.send({ method: "elicitation/create", params });
        return { content: [{ type: "text", text: action }] };
      });
      peers.push(peer);
      servers.push(server);
      return server;
    },
    cache: async () => cache,
    clock: () => Date.now(),
  });
  onTestFinished(() => {
    sessions.close();
    vi.useRealTimers();
  });
  const send = (method, id, body?, authInfo?) =>
    sessions.resume(id, { request: request(method, id), parsedBody: body && { jsonrpc: "2.0", ...body }, authInfo });
  async function greet(authInfo?, capabilities = { elicitation: { form: {} } }) {
    const params = { protocolVersion: "2025-11-25", capabilities, clientInfo: { name: "test", version: "1" } };
    const body = { jsonrpc: "2.0", id: 1, method: "initialize", params };
    const response = await sessions.begin(request("POST"), body, authInfo);
    await response.text();
    return response;
  }
  return {
    servers,
    peers,
    sessions,
    send,
    greet,
    begin: async (authInfo?) => (await greet(authInfo)).headers.get("mcp-session-id"),
    async ping(id, authInfo?) {
      const response = await send("POST", id, { id: 2, method: "ping" }, authInfo);
      await response.text();
      return response.status;
    },
    save: (fields) => amendContext(peers.at(-1).user, fields, cache),
    context: (user = peers.at(-1).user) => readContext(user, cache),
  };
}

/** Two instances with a store between them, which can be away or lose all. */
function cluster() {
  const newStore = () => memoryCache(() => Date.now()).own;
  const store = { isAway: false, content: newStore(), wipe: () => Object.assign(store, { content: newStore() }) };
  const shared = new Proxy(
    {},
    { get: (_, method) => (store.isAway ? () => Promise.reject(new StoreAway()) : store.content[method]) },
  );
  return [instance({ shared, own: newStore() }), instance({ shared, own: newStore() }), store];
}

test("a session and its context last an hour from the last request", async () => {
  const { servers, begin, ping, save, context } = instance();
  const id = await begin();
  await save({ bike: true });
  for (let hour = 0; hour < 3; hour++) {
    await grant(SESSION_IDLE_MS - 1);
    expect(await ping(id)).toBe(200);
  }
  expect((await context()).fields).toEqual({ bike: true });
  await grant(SESSION_IDLE_MS + MINUTE);
  expect(servers[0].isConnected()).toBe(false);
  expect([await ping(id), (await context()).fields]).toEqual([404, {}]);
});

test("DELETE ends that session with its context, and no other", async () => {
  const { send, begin, ping, save, context, peers } = instance();
  const [other, ended] = [await begin(), await begin()];
  await save({ bike: true });
  expect(new Set([other, ended, ...peers.map(({ user }) => user)]).size).toBe(4);
  expect((await send("DELETE", ended)).status).toBe(200);
  expect([await ping(ended), await ping(other), (await context()).fields]).toEqual([404, 200, {}]);
});

test("a session is its caller's alone, and a subject's context outlasts it", async () => {
  const { send, begin, ping, save, context, peers } = instance();
  const id = await begin(signedIn("first"));
  expect(peers[0]).toMatchObject({ user: "first", subject: "first" });
  await save({ bike: true });
  expect((await send("DELETE", id, undefined, signedIn("second"))).status).toBe(404);
  expect([await ping(id), await ping(id, signedIn("first"))]).toEqual([404, 200]);
  await send("DELETE", id, undefined, signedIn("first"));
  await grant(2 * SESSION_IDLE_MS);
  expect((await context()).fields).toEqual({ bike: true });
});

test("a session can be notified only while its stream is open", async () => {
  const { send, peers, begin } = instance();
  const id = await begin();
  const [{ reachable }] = peers;
  expect(reachable()).toBe(false);
  const stream = await send("GET", id);
  expect(reachable()).toBe(true);
  await stream.body.cancel();
  await vi.waitFor(() => expect(reachable()).toBe(false));
  expect((await send("GET", id)).status).toBe(200);
});

test("at the cap, the session unused for longest makes room", async () => {
  const { servers, begin, ping, save, context, peers } = instance();
  const [used, unused] = [await begin(), await begin()];
  await save({ bike: true });
  await ping(used);
  for (let count = 2; count <= MAX_SESSIONS; count++) await begin();
  expect([await ping(used), await ping(unused), (await context(peers[1].user)).fields]).toEqual([200, 404, {}]);
  expect(servers.filter((server) => server.isConnected())).toHaveLength(MAX_SESSIONS);
});

test("at the cap, the caller with the most sessions makes room, for itself and for others", async () => {
  const { begin, ping } = instance();
  const [quiet, first, second] = [
    await onBehalfOf("a", begin),
    await onBehalfOf("b", begin),
    await onBehalfOf("b", begin),
  ];
  for (let count = 3; count <= MAX_SESSIONS; count++) await onBehalfOf("b", begin);
  const late = await onBehalfOf("c", begin);
  expect(await Promise.all([quiet, first, second, late].map((id) => ping(id)))).toEqual([200, 404, 404, 200]);
});

test("capabilities too long to keep are refused", async () => {
  const response = await instance().greet(undefined, { experimental: { long: { text: "x".repeat(9000) } } });
  expect(response.status).toBe(413);
});

describe("on two instances", () => {
  test("a session outlives the one that began it, with its context", async () => {
    const [one, other] = cluster();
    const id = await one.begin();
    await one.save({ wheelchair: true });
    one.sessions.close();
    expect(await Promise.all([other.ping(id), other.send("GET", id).then(({ status }) => status)])).toEqual([200, 200]);
    expect(other.servers).toHaveLength(1);
    expect(await other.context()).toEqual({ fields: { wheelchair: true }, lost: false });
  });

  test("an open stream on one is use for both, until DELETE on the other ends it", async () => {
    const [one, other] = cluster();
    const id = await one.begin();
    await one.save({ bike: true });
    const stream = (await one.send("GET", id)).text();
    await grant(2 * SESSION_IDLE_MS);
    expect([await other.ping(id), (await other.context()).fields]).toEqual([200, { bike: true }]);
    await other.send("DELETE", id);
    await grant(2 * MINUTE);
    await stream;
    expect([await one.ping(id), await other.ping(id), (await one.context()).fields]).toEqual([404, 404, {}]);
  });

  test("each answer reaches its own dialog, wherever it lands", async () => {
    const [one, other] = cluster();
    const id = await one.begin();
    async function ask({ send }, callId) {
      const { body } = await send("POST", id, { id: callId, method: "tools/call", params: { name: "ask" } });
      const reader = body.pipeThrough(new TextDecoderStream()).getReader();
      const next = async () => JSON.parse(/^data: (.+)$/m.exec((await reader.read()).value)[1]);
      return { question: await next(), reply: async () => (await next()).result.content[0].text };
    }
    const [first, second] = [await ask(one, 5), await ask(other, 6)];
    await other.send("POST", id, { id: first.question.id, result: { action: "accept", content: {} } });
    await other.send("POST", id, { id: second.question.id, result: { action: "decline" } });
    await grant(1000);
    expect([await first.reply(), await second.reply()]).toEqual(["accept", "decline"]);
  });

  test("calls go on while the store is away, and a session begun then is shared afterwards", async () => {
    const [one, other, store] = cluster();
    store.isAway = true;
    const id = await one.begin();
    expect([await one.ping(id), await other.ping(id)]).toEqual([200, 200]);
    await vi.waitFor(() => expect(other.servers[0].isConnected()).toBe(false));
    expect((await one.send("DELETE", id)).status).toBe(503);
    store.isAway = false;
    await grant(MINUTE);
    expect([await other.ping(id), await other.ping("made-up")]).toEqual([200, 404]);
  });

  test("a store that comes back empty gets the session back, and the context counts as lost until it is saved", async () => {
    const [one, other, store] = cluster();
    const id = await one.begin();
    await other.ping(id);
    await other.save({ wheelchair: true });
    store.wipe();
    expect(await one.ping(id)).toBe(200);
    expect([await one.context(), await other.context()]).toEqual(Array(2).fill({ fields: {}, lost: true }));
    await one.save({ wheelchair: true });
    expect(await other.context()).toEqual({ fields: { wheelchair: true }, lost: false });
  });
});
