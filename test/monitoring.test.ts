import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { root } from "../scripts/project.js";
import { startFake } from "./fakes/server.ts";
import { SOURCES } from "./fakes/sources.ts";
import { dresdenWorld } from "./fakes/world.ts";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { runPerron, servePerron } from "./support/perron.ts";

const NOW = "2027-02-01T08:05:00+01:00";
const KEY = keyFor("metrics");
const parentOf = (id) => `00-${id}-1234567890abcdef-01`;
const linesOf = (text) => text.trim().split("\n").map(JSON.parse);

async function serveFrom(source, more) {
  const { fake, env } = await SOURCES[source].start(dresdenWorld(), NOW);
  const server = await servePerron({ env: { PERRON_SOURCES: source, PERRON_NOW: NOW, ...env, ...more } });
  const get = (path, headers = {}) => fetch(new URL(path, server.url), { headers });
  await vi.waitUntil(async () => (await get("/readyz")).ok, 30_000);
  const scrape = async () => (await get("/metrics", { authorization: `Bearer ${KEY}` })).text();
  return { ...server, ...(await connect({ url: server.url })), fake, get, scrape };
}

/** One plans on a feed and sells, with a Redis that hangs up; the other asks a service. */
let local: Awaited<ReturnType<typeof serveFrom>>;
let remote: typeof local;
let notRedis: typeof local.fake;

beforeAll(async () => {
  notRedis = await startFake(() => ({}));
  const selling = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };
  const redis = { PERRON_REDIS_URL: notRedis.url.replace("http://", "redis://:hunter2@") };
  [local, remote] = await Promise.all([
    serveFrom("feeds", { ...selling, ...redis, PERRON_METRICS_KEY: KEY }),
    serveFrom("motis", { PERRON_LOG_LEVEL: "debug", PERRON_DRAIN_SECONDS: "3" }),
  ]);
});

afterAll(async () => {
  for (const server of [local, remote])
    await Promise.all([server.close(), server.stop("SIGKILL"), server.fake.close()]);
  await notRedis.close();
});

test("a server without its Redis is degraded, and still ready", async () => {
  expect(await (await local.get("/readyz")).json()).toEqual({ status: "degraded", down: ["redis"] });
  expect(local.output.stderr).not.toContain("hunter2");
});

test("through a proxy, metrics need the key", async () => {
  const status = async (server, key) =>
    (await server.get("/metrics", { "x-forwarded-for": "192.0.2.1", authorization: `Bearer ${key}` })).status;
  expect([await status(local, KEY), await status(local, `${KEY}x`), await status(remote, KEY)]).toEqual([
    200, 403, 403,
  ]);
});

test("counts calls, reads and prompts under names that no caller chose", async () => {
  const { ask, call, client, get, scrape } = local;
  await ask("get_departures", { stop: "Ahorntal" });
  await call("get_departures", { limit: "Ahorntal" });
  await client.readResource({ uri: "perron://departures/Ahorntal" });
  await client.getPrompt({ name: "departure-board", arguments: { stop: "Ahorntal" } });
  await expect(call("Ahorntal")).rejects.toThrow();
  await expect(client.readResource({ uri: "perron://Ahorntal" })).rejects.toThrow();
  await expect(client.getPrompt({ name: "Ahorntal" })).rejects.toThrow();
  await get("/Ahorntal");

  const page = await scrape();
  expect(page).not.toContain("Ahorntal");
  for (const line of [
    // The resource is read through the tool.
    'perron_tool_calls_total{tool="get_departures",outcome="ok"} 2',
    'perron_tool_calls_total{tool="unknown",outcome="NOT_FOUND"} 1',
    'perron_tool_duration_seconds_count{tool="get_departures"} 3',
    'perron_resource_reads_total{resource="departures",outcome="ok"} 1',
    'perron_resource_reads_total{resource="unknown",outcome="NOT_FOUND"} 1',
    'perron_prompt_requests_total{prompt="departure-board",outcome="ok"} 1',
    'perron_validation_failures_total{method="tools/call",name="get_departures"} 1',
    'perron_validation_failures_total{method="prompts/get",name="unknown"} 1',
    'perron_http_responses_total{route="other",status="404"} 1',
    'perron_feed_loaded{feed="world"} 1',
    'perron_live_data_failing{feed="world"} 0',
    "perron_redis_up 0",
    "perron_database_up 1",
  ]) {
    expect(page).toContain(`\n${line}\n`);
  }
  // The feed has only today, of which a third has passed.
  expect(page).toMatch(/^perron_feed_days_left\{feed="world"\} 0\.66/m);
});

test("a trace in _meta reaches the service, each line of the log and the error", async () => {
  const { client, fake, output } = remote;
  const id = "a".repeat(32);
  const _meta = { traceparent: parentOf(id), tracestate: "mine=1" };
  const result = await client.callTool({ name: "get_departures", arguments: { stop: "Xqzzyville" }, _meta });
  expect(result._meta["perron/error"].trace_id).toBe(id);
  expect(fake.requests.at(-1).headers).toMatchObject({
    traceparent: expect.stringContaining(id),
    tracestate: "mine=1",
  });
  await expect.poll(() => output.stderr).toContain("tool call");
  expect(new Set(linesOf(output.stderr).map(({ msg, traceId }) => `${msg} ${traceId}`))).toEqual(
    new Set([`request ${id}`, `tool call ${id}`]),
  );
});

test("each call of a session has the trace of its own headers, or a new one", async () => {
  const { transport, close } = await connect({ url: local.url, revision: 2025 });
  onTestFinished(close);
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  async function traceIdFor(traceparent) {
    const call = { method: "tools/call", params: { name: "get_trip", arguments: {} } };
    const headers = { ...json, "mcp-session-id": transport.sessionId, traceparent };
    const body = JSON.stringify({ jsonrpc: "2.0", id: traceparent, ...call });
    return /"trace_id":"(\w+)"/.exec(await (await fetch(local.url, { method: "POST", headers, body })).text())[1];
  }
  const ids = ["b".repeat(32), "c".repeat(32), "0".repeat(32)];
  const fresh = expect.stringMatching(/^(?!(.)\1{31})[\da-f]{32}$/);
  expect(await Promise.all(ids.map(parentOf).map(traceIdFor))).toEqual([ids[0], ids[1], fresh]);
});

test("counts a service's replies and failures, and shows its breaker", async () => {
  const { ask, call, fake, scrape } = remote;
  for (let again = 0; again < 2; again++) await ask("find_places", { query: "Ahorntal" });
  expect(await scrape()).toMatch(/^perron_cache_lookups_total\{cache="replies",result="hit"\} [1-9]/m);
  expect(await scrape()).toMatch(/^perron_breaker_open\{.*\} 0$/m);
  fake.fail("forbidden");
  await call("find_places", { query: "Dornbach" });
  fake.heal();
  expect(await scrape()).toMatch(/^perron_service_requests_total\{.*outcome="refused"\} 1$/m);
  expect(await scrape()).toContain('perron_source_questions_total{source="motis",outcome="SERVICE_UNAVAILABLE"} 1');
});

test("every metric that an alert names is exposed", async () => {
  await Promise.all([local, remote].map(({ ask }) => ask("get_departures", { stop: "Ahorntal" })));
  const { groups } = parse(readFileSync(join(root, "deploy/alerts.yml"), "utf8"));
  const named = groups.flatMap(({ rules }) => rules).flatMap(({ expr }) => expr.match(/\b[a-z]+_\w+\b(?!\()/g) ?? []);
  const exposed = new Set(`${await local.scrape()}${await remote.scrape()}`.match(/^\w+/gm));
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !exposed.has(name))).toEqual([]);
});

// Windows has no signals that a process can catch from its parent.
const withSignals = test.skipIf(process.platform === "win32");

withSignals("a stopping server is not ready, takes calls meanwhile, and gives them their whole deadline", async () => {
  const { call, fake, get, stop } = remote;
  fake.fail("hang");
  const ended = stop();
  await expect.poll(async () => (await get("/readyz")).json()).toEqual({ status: "draining" });
  const { content } = await call("find_places", { query: "Elsewhere" });
  expect(content[0].text).toContain("within 10 seconds");
  const { code, stderr } = await ended;
  expect(code).toBe(0);
  expect(linesOf(stderr)).toContainEqual(
    expect.objectContaining({ msg: "tool call", ms: expect.toSatisfy((ms) => ms > 9000) }),
  );
});

const crashOnSignal = `--import=data:text/javascript,${encodeURIComponent(
  'process.on("SIGUSR2", () => { throw new RangeError(process.env.STREET); })',
)}`;

async function crash(env) {
  const { code, stderr } = await (
    await servePerron({ env: { NODE_OPTIONS: crashOnSignal, STREET: "Lindenweg", ...env } })
  ).stop("SIGUSR2");
  expect(stderr).not.toContain("Lindenweg");
  expect({ code, lines: linesOf(stderr) }).toMatchObject({
    code: 1,
    lines: [{ level: "error", err: { stack: expect.stringMatching(/^RangeError\n/) } }],
  });
}

withSignals("a crash is logged without its message, even as the first line", () => crash({}));

withSignals("a crash reaches Sentry before the process ends", async () => {
  const sentry = await startFake(() => ({}));
  onTestFinished(sentry.close);
  await crash({ PERRON_SENTRY_DSN: `${sentry.url.replace("//", "//key@")}/1`, NODE_PATH: join(root, "node_modules") });
  expect(sentry.requests).toMatchObject([{ path: "/api/1/envelope/", text: expect.stringContaining("RangeError") }]);
  expect(sentry.requests[0].text).not.toContain("Lindenweg");
});

test("a DSN without Sentry's package is refused at start", async () => {
  const env = { PERRON_SENTRY_DSN: `${notRedis.url.replace("//", "//key@")}/1`, NODE_PATH: "" };
  const { code, stderr } = await runPerron([], { env });
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining("npm install @sentry/node") });
});
