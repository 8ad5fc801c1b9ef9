import { once } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { onBehalfOf } from "../../lib/trace.ts";
import { WordedError } from "../../model/worded-error.ts";
import { connector } from "./client.ts";
import { serve } from "./testing/loopback.ts";

afterEach(() => vi.useRealTimers());

/** A client for a server that gives these answers in turn, and the last one from then on. */
async function service(answers, spec = {}) {
  const requests = [];
  const url = await serve((request, response) => {
    requests.push(request);
    const answer = answers[Math.min(requests.length, answers.length) - 1];
    if (typeof answer === "function") answer(response);
    else response.writeHead(answer, answer === 429 ? { "retry-after": "40" } : {}).end('{"ok":true}');
  });
  const time = { now: 0 };
  const entries = new Map();
  const cache = {
    get: async (key) => (entries.get(key)?.until > time.now ? entries.get(key).value : undefined),
    set: async (key, value, ms) => void entries.set(key, { value, until: time.now + ms }),
  };
  const lines = [];
  const write = (...line) => lines.push(line);
  const connect = connector({
    userAgent: "perron/1",
    cache,
    clock: () => time.now,
    log: { debug: write, warn: write },
  });
  const client = connect({
    name: "Testbahn",
    url: `${url}/api/`,
    headers: { authorization: "Bearer s3cret" },
    ...spec,
  });
  const send = (more = {}) =>
    client.send({
      method: "GET",
      path: "/plan",
      signal: new AbortController().signal,
      readOnly: { cacheMs: 0 },
      read: (reply) => JSON.parse(reply.text()),
      ...more,
    });
  const failure = (more) =>
    send(more).then(
      () => "no failure",
      (error) => error,
    );
  return { client, send, failure, requests, time, lines, entries };
}

test("encodes the query, and sends the user agent and the key", async () => {
  const { send, requests } = await service([200]);
  expect(await send({ query: { text: "a b&c=ü", n: 3, absent: undefined } })).toEqual({ ok: true });
  expect(requests[0].url).toBe("/api/plan?text=a%20b%26c%3D%C3%BC&n=3");
  expect(requests[0].headers).toMatchObject({ "user-agent": "perron/1", authorization: "Bearer s3cret" });
});

test("equal questions share one request, and its answer until that expires", async () => {
  const { send, requests, time, entries } = await service([200]);
  const question = { query: { from: "Home" }, readOnly: { cacheMs: 30_000 } };
  await Promise.all(Array.from({ length: 100 }, () => send(question)));
  time.now = 29_999;
  await send(question);
  expect(requests).toHaveLength(1);
  time.now = 30_000;
  await send(question);
  expect(requests).toHaveLength(2);
  expect([...entries.keys()].join()).not.toContain("Home");
});

test("a hint is sent, and does not make it another question", async () => {
  const { send, requests } = await service([200]);
  for (const timeout of [4, 3]) await send({ query: { n: 1 }, hints: { timeout }, readOnly: { cacheMs: 30_000 } });
  expect(requests.map(({ url }) => url)).toEqual(["/api/plan?n=1&timeout=4"]);
});

test("a shared request goes on while anyone waits, and is cancelled with the last", async () => {
  const arrived = deferred();
  const { failure } = await service([arrived.resolve]);
  const callers = [new AbortController(), new AbortController()];
  const failures = callers.map(({ signal }) => failure({ signal }));
  const response = await arrived.promise;
  callers[0].abort("first");
  expect(await failures[0]).toBe("first");
  expect(response.socket.destroyed).toBe(false);
  callers[1].abort("second");
  await once(response, "close");
  expect(await failures[1]).toBe("second");
});

function deferred() {
  const parts = {};
  parts.promise = new Promise((resolve) => Object.assign(parts, { resolve }));
  return parts;
}

test("retries a read once, and never a request that changes something", async () => {
  const reading = await service([503, 200]);
  expect(await reading.send()).toEqual({ ok: true });
  const writing = await service([503, 200]);
  expect(await writing.failure({ method: "POST", readOnly: undefined })).toMatchObject({ kind: "broken" });
  expect([reading.requests.length, writing.requests.length]).toEqual([2, 1]);
});

test.each([
  ["a 403", 403, "SERVICE_UNAVAILABLE", false, /refuses this server/],
  ["a 429", 429, "RATE_LIMIT_EXCEEDED", true, /40 seconds/],
  ["a 502", 502, "SERVICE_UNAVAILABLE", true, /not working/],
  [
    "a redirect",
    (response) => response.writeHead(302, { location: "/elsewhere" }).end(),
    "SERVICE_UNAVAILABLE",
    false,
    /HTTP 302/,
  ],
  [
    "an error page",
    (response) => response.end("<html>s3cret</html>"),
    "SERVICE_UNAVAILABLE",
    true,
    /could not be read/,
  ],
  ["a reset", (response) => response.destroy(), "SERVICE_UNAVAILABLE", true, /broke off/],
  [
    "a huge reply",
    (response) => response.write(Buffer.alloc(21 * 2 ** 20)),
    "SERVICE_UNAVAILABLE",
    true,
    /more than 20 MB/,
  ],
])("%s is an error that says whether to retry, and holds no key", async (_, answer, code, retryable, message) => {
  const { failure, client, lines } = await service([answer]);
  const error = await failure({ query: { from: "Home" } });
  expect(error).toMatchObject({ code, retryable, message: expect.stringMatching(message) });
  expect(client.health()).toMatchObject({ state: "failing", problem: error.notice });
  expect(error.message + JSON.stringify(lines)).not.toMatch(/s3cret|Home/);
});

test("an expected status is the reader's to explain", async () => {
  const { failure } = await service([404]);
  const read = () => {
    throw new WordedError("NOT_COVERED", "No such stop.");
  };
  expect(await failure({ expect: [404], read })).toMatchObject({ code: "NOT_COVERED" });
});

test("sends nothing for as long as Retry-After asks", async () => {
  const { send, failure, requests, time } = await service([429, 200]);
  await failure();
  time.now = 30_000;
  expect(await failure()).toMatchObject({
    code: "RATE_LIMIT_EXCEEDED",
    message: expect.stringContaining("10 seconds"),
  });
  expect(requests).toHaveLength(1);
  time.now = 40_000;
  expect(await send()).toEqual({ ok: true });
});

test("keeps each budget over a sliding window", async () => {
  const { send, failure, requests, time } = await service([200], {
    budgets: { plan: [{ requests: 2, perMs: 60_000 }] },
  });
  await send({ budget: "plan" });
  time.now = 50_000;
  await send({ budget: "plan" });
  expect(await failure({ budget: "plan" })).toMatchObject({ code: "RATE_LIMIT_EXCEEDED" });
  await send();
  time.now = 60_000;
  await send({ budget: "plan" });
  expect(await failure({ budget: "plan" })).toMatchObject({ kind: "held_back" });
  expect(requests).toHaveLength(4);
});

test("one caller cannot use up a budget", async () => {
  const { send, failure, time } = await service([200], { budgets: { default: [{ requests: 5, perMs: 60_000 }] } });
  for (let count = 0; count < 4; count++) await onBehalfOf("greedy", send);
  expect(await onBehalfOf("greedy", failure)).toMatchObject({ code: "RATE_LIMIT_EXCEEDED", kind: "held_back" });
  expect(await onBehalfOf("quiet", send)).toEqual({ ok: true });
  time.now = 60_000;
  expect(await onBehalfOf("greedy", send)).toEqual({ ok: true });
});

test("leaves a failing service alone for a while, then tries it again", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { send, failure, requests } = await service([403, 403, 403, 403, 403, 200]);
  for (let n = 0; n < 5; n++) await failure();
  expect(await failure()).toMatchObject({ kind: "held_back", retryable: false });
  expect(requests).toHaveLength(5);
  vi.advanceTimersByTime(30_000);
  expect(await send()).toEqual({ ok: true });
});

test("a request that is not to be cached, such as a health check, is not answered from the cache either", async () => {
  const { send, failure } = await service([200, 403]);
  await send({ readOnly: { cacheMs: 1000 } });
  expect(await failure({ readOnly: { cacheMs: 0 } })).toMatchObject({ kind: "refused" });
});
