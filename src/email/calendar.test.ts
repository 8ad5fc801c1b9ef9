import { expect, test } from "vitest";
import { calendarOf } from "./calendar.ts";
import { confirmedOrder, refundedOrder } from "./testing/order.ts";

const unfolded = (order) => calendarOf(order).replaceAll("\r\n ", "");
const valuesOf = (order, name) => unfolded(order).match(new RegExp(`(?<=^${name}:).*`, "gm"));

test("has an event for each ride, right across zones and a change of the clocks", () => {
  const order = confirmedOrder();
  expect(valuesOf(order, "DTSTART")).toEqual(["20270320T093100Z", "20270320T132200Z", "20270327T214000Z"]);
  expect(valuesOf(order, "DTEND")).toEqual(["20270320T114900Z", "20270320T172600Z", "20270328T051500Z"]);
  expect(valuesOf(order, "SUMMARY")[0]).toBe("ES 9014: London St Pancras → Paris Gare du Nord");
  expect(calendarOf(order)).toMatch(/END:VCALENDAR\r\n$/);
});

test.each([
  ["en", "Platform"],
  ["de", "Gleis/Steig"],
  ["fr", "Voie/quai"],
  ["it", "Binario/banchina"],
  ["tr", "Peron"],
])("in %s it has platforms and nothing private", (language, platform) => {
  const order = confirmedOrder({ language, test: true });
  expect(valuesOf(order, "LOCATION")[0]).toBe(`London St Pancras\\, ${platform} 5`);
  expect(valuesOf(order, "DESCRIPTION")[1]).toContain(`18:26 Zürich HB\\, ${platform} 16`);
  expect(valuesOf(order, "SUMMARY")[0]).toMatch(/^\[TEST\] /);
  expect(unfolded(order)).not.toMatch(/secret|http|QXZ|7K3M9Q2W|Şeyma|example\.org/);
});

test("an event keeps its UID, and is cancelled only with the last ticket", () => {
  const uids = valuesOf(confirmedOrder(), "UID");
  const others = valuesOf(confirmedOrder({ reference: "PN-0000000000000000" }), "UID");
  expect(new Set([...uids, ...others]).size).toBe(6);

  const order = refundedOrder({ language: "de" });
  expect(new Set(valuesOf(order, "STATUS"))).toEqual(new Set(["CONFIRMED"]));
  order.tickets[0].refunded = true;
  expect(new Set(valuesOf(order, "STATUS"))).toEqual(new Set(["CANCELLED"]));
  expect(valuesOf(order, "SEQUENCE")).toEqual(["1", "1", "1"]);
  expect(valuesOf(order, "UID")).toEqual(uids);
});

test("a stop's name cannot add a line", () => {
  const order = confirmedOrder();
  const [{ from }] = order.offer.journeys[0].legs;
  from.stop = { ...from.stop, name: "A;B\\\rEND:VEVENT\r\nBEGIN:VEVENT" };
  expect(valuesOf(order, "BEGIN")).toEqual(["VCALENDAR", "VEVENT", "VEVENT", "VEVENT"]);
  expect(valuesOf(order, "LOCATION")[0]).toBe("A\\;B\\\\ END:VEVENT BEGIN:VEVENT\\, Platform 5");
});
