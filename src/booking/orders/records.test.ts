import { expect, test, vi } from "vitest";
import { memoryOrders } from "../../adapters/store/testing/memory-orders.ts";
import { sampleOrder, UNFILED } from "../../adapters/store/testing/sample-order.ts";
import { confirmedOrder } from "../../email/testing/order.ts";
import { change, erase } from "./records.ts";
import { flag } from "./transitions.ts";

test("an erased order no longer tells that its journey was planned for a wheelchair", () => {
  const order = { ...confirmedOrder(), travelNeeds: [{ wheelchair: true }] };
  order.offer.journeys[0].legs.at(-1).changeTime = { seconds: 300, plannedForNeeds: true };
  const erased = erase(order, 0);
  expect(JSON.stringify(erased)).not.toMatch(/travelNeeds|plannedForNeeds/);
  expect(erased.offer.journeys[0].legs.map(({ to }) => to)).toEqual(order.offer.journeys[0].legs.map(({ to }) => to));
});

test("a crash just after an order is flagged does not lose the alarm", async () => {
  const [orders, order, log] = [memoryOrders(), sampleOrder(), { error: vi.fn() }];
  await orders.insert(order, UNFILED);
  const replace = (...args) => orders.replace(...args).then(() => Promise.reject(new Error("killed")));
  const ports = { orders: { ...orders, replace }, clock: () => 0, log, retentionMs: 0 };
  await expect(change(ports, order.reference, flag("sale_unknown"))).rejects.toThrow("killed");
  expect(log.error.mock.calls).toMatchObject([[{ trouble: "sale_unknown" }, expect.any(String)]]);
});
