import { expect, test } from "vitest";
import { ticketStatus } from "./status.ts";

function orderFor(leaves, arrives) {
  const stop = { zone: "Europe/Zurich" };
  const from = { stop, departure: { planned: Date.parse(leaves) } };
  return { offer: { journeys: [{ legs: [{ from, to: { stop, arrival: { planned: Date.parse(arrives) } } }] }] } };
}

test.each([
  ["2027-10-31", "+02:00", "+01:00"],
  ["2027-03-28", "+01:00", "+02:00"],
])("a ticket counts from midnight to midnight on %s, when clocks change", (day, before, after) => {
  const order = orderFor(`${day}T00:10${before}`, `${day}T00:40${before}`);
  const [first, last] = [Date.parse(`${day}T00:00${before}`), Date.parse(`${day}T24:00${after}`)];
  const statuses = [first - 1, first, last, last + 1].map((now) => ticketStatus(order, {}, now));
  expect(statuses).toEqual(["not_yet_valid", "valid", "valid", "expired"]);
});
