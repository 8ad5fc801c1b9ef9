import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { ElicitRequestSchema, ProgressNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { servePerron } from "./support/perron.ts";
import { INITIALIZE, toolCall } from "./support/rpc.ts";

const [KEY, OTHER_KEY] = ["one", "other"].map(keyFor);
const bearing = (key) => ({ authorization: `Bearer ${key}` });
const BERN = { name: "find_places", arguments: { query: "Bern" } };

const env = { PERRON_API_KEYS: `${KEY},${OTHER_KEY}`, PERRON_RATE_LIMITS: "terms=2" };
const perron = await servePerron({ args: ["--demo"], env });
afterAll(() => perron.stop());

const get = (path, headers = bearing(KEY)) => fetch(new URL(path, perron.url), { headers });

function post(path, body, headers = bearing(KEY)) {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  const init = { method: "POST", body: text, headers: { "content-type": "application/json", ...headers } };
  return fetch(new URL(path, perron.url), init);
}

async function overMcp() {
  const connection = await connect({ url: perron.url, token: KEY, revision: 2025 });
  onTestFinished(connection.close);
  return connection;
}

describe("a tool as a plain route", () => {
  test("gives the structured reply that MCP gives", async () => {
    const { now: _now, ...expected } = await (await overMcp()).ask(BERN.name, BERN.arguments);
    expect(expected.places[0].name).toBe("Bern");
    for (const body of [BERN.arguments, `\uFEFF{"query":"Bern"}\r\n`]) {
      expect(await (await post("/mcp/tools/find_places", body)).json()).toMatchObject(expected);
    }
  });

  test("takes no body as no arguments, and remembers nothing of a caller who is no user", async () => {
    expect(await (await post("/mcp/tools/set_context")).json()).toMatchObject({ remembered: false });
  });

  test.each([
    ["find_places", { qeury: "Bern" }, 400, "INVALID_INPUT", /nearest is `query`/],
    ["find_places", "{query", 400, "INVALID_INPUT", /not JSON/],
    ["find_places", "[".repeat(100), 400, "INVALID_INPUT", /nested/],
    ["find_places", { query: "x".repeat(2 ** 20) }, 413, "INVALID_INPUT", /1 MiB/],
    ["get_departures", { stop: "Xyzzyq" }, 404, "PLACE_NOT_FOUND", /Xyzzyq/],
    ["get_booking", { reference: "PN-0000000000000000" }, 404, "BOOKING_NOT_FOUND", /no booking/],
    ["teleport", {}, 404, "NOT_FOUND", /find_places/],
  ])("%s fails with a fitting status (%#)", async (name, body, status, code, words) => {
    const response = await post(`/mcp/tools/${name}`, body);
    const trace_id = expect.stringMatching(/^[0-9a-f]{32}$/);
    expect(await response.json()).toEqual({
      error: { code, message: expect.stringMatching(words), retryable: false, trace_id },
    });
    expect(response.status).toBe(status);
  });

  test("shares its limit with MCP", async () => {
    const [{ call }, offer] = [await overMcp(), { offer_id: "o_none" }];
    await call("get_offer_terms", offer);
    expect((await post("/mcp/tools/get_offer_terms", offer)).status).toBe(404);
    const refused = await post("/mcp/tools/get_offer_terms", offer);
    expect([refused.status, (await refused.json()).error.code]).toEqual([429, "RATE_LIMIT_EXCEEDED"]);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  });
});

test("a caller that reads only JSON is answered without the dialog that its session could show", async () => {
  const params = { ...INITIALIZE.params, capabilities: { elicitation: {} } };
  const session = (await post("/mcp", { ...INITIALIZE, params })).headers.get("mcp-session-id");
  const headers = { ...bearing(KEY), accept: "application/json", "mcp-session-id": session };
  const call = async (name, args) => (await (await post("/mcp", toolCall(name, args), headers)).json()).result;

  expect((await call("plan_journey", { to: "Bern" })).content[0].text).toMatch(/^INVALID_INPUT: .*`from`/);
  await call("set_context", { home: "Bern" });
  expect((await call("get_departures", { stop: "home" })).structuredContent.stop.name).toBe("Bern");
});

test("the listings are those of MCP", async () => {
  const { client } = await overMcp();
  const listed = async (what) => (await get(`/mcp/${what}`)).json();
  expect(await listed("tools")).toEqual(await client.listTools());
  expect(await listed("resources")).toEqual({
    ...(await client.listResources()),
    ...(await client.listResourceTemplates()),
  });
  expect(await listed("prompts")).toEqual(await client.listPrompts());
});

test("the OpenAPI document is valid, and true of replies and failures", async () => {
  const document = await (await get("/openapi.json")).json();
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const { tools } = await (await get("/mcp/tools")).json();
  expect(Object.keys(document.paths)).toEqual(tools.map(({ name }) => `/mcp/tools/${name}`));
  const { schema } = document.paths["/mcp/tools/find_places"].post.responses[200].content["application/json"];
  const fits = async (shape, body) =>
    new Ajv2020().validate(shape, await (await post("/mcp/tools/find_places", body)).json());
  expect(await fits(schema, BERN.arguments)).toBe(true);
  expect(await fits(schema, { limit: "many" })).toBe(false);
  expect(await fits(document.components.schemas.Failure, { limit: "many" })).toBe(true);
});

test("every route needs the sign-in, and this site's origin", async () => {
  for (const [headers, status] of [
    [{}, 401],
    [{ ...bearing(KEY), origin: "https://other.example" }, 403],
  ]) {
    const responses = await Promise.all([
      ...["/mcp/tools", "/mcp/resources", "/mcp/prompts", "/openapi.json", "/sse"].map((path) => get(path, headers)),
      ...["/mcp/tools/find_places", "/sse?sessionId=1", "/"].map((path) => post(path, {}, headers)),
    ]);
    expect(responses.map((response) => response.status)).toEqual(Array(8).fill(status));
  }
});

test.each(["/", "/mcp"])("a caller who reads only JSON is answered at %s, with no session", async (path) => {
  const call = { jsonrpc: "2.0", id: 7, method: "tools/call", params: { ...BERN, _meta: { progressToken: 1 } } };
  const response = await post(path, call, { ...bearing(KEY), accept: "application/json" });
  expect(response.headers.get("content-type")).toBe("application/json");
  expect((await response.json()).result.structuredContent.places[0].name).toBe("Bern");
  const batch = await (await post(path, [call, { jsonrpc: "2.0", id: 8, method: "ping" }])).json();
  expect(batch.map(({ id }) => id).sort()).toEqual([7, 8]);
});

describe("HTTP+SSE", () => {
  async function overSse(path = "/sse") {
    const client = new Client({ name: "perron-tests", version: "1" }, { capabilities: { elicitation: {} } });
    const transport = new SSEClientTransport(new URL(path, perron.url), { requestInit: { headers: bearing(KEY) } });
    await client.connect(transport);
    onTestFinished(() => client.close());
    return client;
  }

  test.each(["/sse", "/mcp"])("at %s has progress, and a context for each stream", async (path) => {
    const [client, stranger, steps] = [await overSse(path), await overSse(path), []];
    await client.callTool({ name: "set_context", arguments: { home: "Bern" } });
    const board = { name: "get_departures", arguments: { stop: "home" } };
    // Its `onprogress` misses a step that arrives in one piece with the answer.
    client.setNotificationHandler(ProgressNotificationSchema, ({ params }) => void steps.push(params.message));
    const reply = await client.callTool({ ...board, _meta: { progressToken: 1 } });
    expect(reply.structuredContent.stop.name).toBe("Bern");
    expect(steps).toContain("Finding the stop");
    expect((await stranger.callTool(board)).isError).toBe(true);
  });

  test("asks the person", async () => {
    const client = await overSse();
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => ({
      action: "accept",
      content: { [Object.keys(params.requestedSchema.properties)[0]]: "Bern" },
    }));
    expect((await client.callTool({ name: "get_departures", arguments: {} })).structuredContent.stop.name).toBe("Bern");
  });

  test("takes messages only from the caller who opened the stream, and only while it is open", async () => {
    const reader = (await get("/sse")).body.pipeThrough(new TextDecoderStream()).getReader();
    const [, endpoint] = /^event: endpoint\ndata: (\S+)\n\n$/.exec((await reader.read()).value);
    const ping = { jsonrpc: "2.0", id: 1, method: "ping" };
    expect((await post(endpoint, ping, bearing(OTHER_KEY))).status).toBe(404);
    expect((await post(endpoint, { hello: 1 })).status).toBe(400);
    expect((await post(endpoint, ping)).status).toBe(202);
    expect((await reader.read()).value).toContain('"result":{}');
    await reader.cancel();
    await expect.poll(async () => (await post(endpoint, ping)).status, { timeout: 10_000 }).toBe(404);
  });
});
