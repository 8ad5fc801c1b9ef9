import { Hono } from "hono";
import { expect, test, vi } from "vitest";
import { operationRoutes } from "../../web/operations.ts";
import { readSettings } from "../settings.ts";
import { wire } from "../wiring.ts";
import { startMonitor } from "./monitor.ts";

async function monitored({ stores, ...parts } = {}) {
  const settings = readSettings({}, { demo: true });
  const log = { error: vi.fn() };
  const wiring = { ...wire(settings, log), ...(stores && { stores }) };
  const monitor = await startMonitor({ settings, log, wiring, load() {}, async feeds() {}, ...parts });
  const routes = new Hono().route("/", operationRoutes(monitor));
  async function probe() {
    const response = await routes.request("/readyz");
    return [response.status, await response.json()];
  }
  return { monitor, log, probe, page: async () => (await monitor.metrics()).text() };
}

test("is ready from when the timetables are loaded until it drains", async () => {
  let loaded = () => {};
  const { monitor, probe, page } = await monitored({ load: () => new Promise((resolve) => (loaded = resolve)) });
  const warm = monitor.warmUp();
  expect(await probe()).toEqual([503, { status: "starting" }]);
  expect(await page()).toContain("perron_ready 0\n");
  loaded();
  await warm;
  expect(await probe()).toEqual([200, { status: "ready" }]);
  expect(await page()).not.toMatch(/perron_(redis|database)_up/);
  monitor.drain();
  expect(await probe()).toEqual([503, { status: "draining" }]);
});

test("stays ready, and can be scraped, while Redis fails and the database hangs", async () => {
  const stores = { redisIsUp: () => Promise.reject(new Error("down")) };
  const { monitor, probe, page } = await monitored({ stores, selling: { condition: () => new Promise(() => {}) } });
  await monitor.warmUp();
  const [readiness, metrics] = await Promise.all([probe(), page()]);
  expect(readiness).toEqual([200, { status: "degraded", down: ["redis", "database"] }]);
  expect(metrics).toMatch(/^perron_redis_up 0$.*^perron_database_up 0$/ms);
  expect(metrics).not.toContain("perron_orders_flagged");
});

test("says so if the timetables cannot be loaded, and serves the rest", async () => {
  const { monitor, probe, log } = await monitored({ load: () => Promise.reject(new Error("unreadable")) });
  await monitor.warmUp();
  expect(log.error).toHaveBeenCalledOnce();
  expect(await probe()).toEqual([200, { status: "ready" }]);
});
