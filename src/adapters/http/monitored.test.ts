import { expect, test } from "vitest";
import { inTrace, newTrace } from "../../lib/trace.ts";
import { connector } from "./client.ts";
import { serve } from "./testing/loopback.ts";

async function service(status, more) {
  const parents = [];
  const url = await serve(({ headers }, response) => {
    parents.push(headers.traceparent);
    response.writeHead(status).end();
  });
  const log = { debug() {}, warn() {} };
  const connect = connector({ userAgent: "perron", cache: { get() {} }, clock: Date.now, log, ...more });
  const { send } = connect({ name: "Testbahn", url });
  const request = { method: "GET", path: "/", signal: new AbortController().signal, readOnly: { cacheMs: 0 } };
  return { parents, ask: (trace = newTrace()) => inTrace(trace, () => send({ ...request, read() {} })) };
}

test("calls with different traces still share a request, which has the first one's", async () => {
  const { ask, parents } = await service(200, { traceHosts: ["127.0.0.1"] });
  const first = newTrace();
  await Promise.all([ask(first), ask()]);
  expect(parents).toEqual([expect.stringContaining(first.id)]);
});

test("a host that is not listed is told no trace", async () => {
  const { ask, parents } = await service(200, { traceHosts: ["motis.example"] });
  await ask();
  expect(parents).toEqual([undefined]);
});

test("an open breaker shows, and what it holds back is no request", async () => {
  const readings = [];
  const { ask } = await service(403, { meter: (reading) => readings.push(reading) });
  for (let tries = 0; tries < 6; tries++) await expect(ask()).rejects.toThrow();
  expect(readings).toMatchObject([
    ...Array(5).fill({ of: "service", name: "Testbahn", outcome: "refused" }),
    { of: "breaker", name: "Testbahn", isOpen: true },
  ]);
});
