import { expect, test } from "vitest";
import { confirmedOrder } from "../../email/testing/order.ts";
import { erase } from "./records.ts";

test("an erased order no longer tells that its journey was planned for a wheelchair", () => {
  const order = { ...confirmedOrder(), travelNeeds: [{ wheelchair: true }] };
  order.offer.journeys[0].legs.at(-1).changeTime = { seconds: 300, plannedForNeeds: true };
  const erased = erase(order, 0);
  expect(JSON.stringify(erased)).not.toMatch(/travelNeeds|plannedForNeeds/);
  expect(erased.offer.journeys[0].legs.map(({ to }) => to)).toEqual(order.offer.journeys[0].legs.map(({ to }) => to));
});
