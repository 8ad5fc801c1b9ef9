import { expect, test } from "vitest";
import { inWords } from "../../../mcp/testing/in-words.ts";
import { DAY, MINUTE } from "../../../model/time.ts";
import { offersFor } from "./offers.ts";
import { ADULT, BERN, bound, DEPARTURE, LONDON, PARIS, VIENNA, ZURICH } from "./testing/journeys.ts";

const ask = (query = {}, now = DEPARTURE - DAY) =>
  offersFor({ bounds: [bound(ZURICH, BERN)], party: [ADULT], ...query }, now);
const flexible = (query) => ask(query).value.find(({ fareName }) => fareName === "Flexible");
const summary = ({ value }) => value.map((one) => `${one.fareName} ${one.class} ${one.accommodation}`);

test("prices 96 Swiss kilometres in francs, in two fares and two classes", () => {
  expect(ask().value.map((one) => [one.fareName, one.class, one.refundable, one.fare])).toEqual([
    ["Saver", "second", "no", { minor: 2590, currency: "CHF" }],
    ["Flexible", "second", "with_fee", { minor: 4310, currency: "CHF" }],
    ["Saver", "first", "no", { minor: 4400, currency: "CHF" }],
    ["Flexible", "first", "with_fee", { minor: 7330, currency: "CHF" }],
  ]);
});

test("a return costs both ways", () => {
  const bounds = [bound(ZURICH, BERN), bound(BERN, ZURICH, { time: DEPARTURE + DAY })];
  expect(flexible({ bounds }).fare.minor).toBe(8620);
});

test("sells berths on night trains alone, in euros across a border", () => {
  const bounds = [bound(ZURICH, VIENNA, { mode: "night" })];
  expect(summary(ask({ bounds, accommodation: "couchette" }))).toEqual([
    "Saver second couchette",
    "Flexible second couchette",
  ]);
  expect(flexible({ bounds, accommodation: "sleeper" }).lines[1]).toMatchObject({
    label: "Sleeper",
    amount: { minor: 8000, currency: "EUR" },
  });
  expect(inWords(ask({ accommodation: "sleeper" }))).toMatchObject({
    value: [],
    notes: [expect.stringContaining("night")],
  });
});

test.each([
  [9, [], "Child", 2150],
  [4, [], "Child under 6", 100],
  [9, ["junior_card"], "Junior card", 100],
  [35, ["half_fare"], "Half Fare card", 2150],
  [35, ["half_fare", "ga_second"], "GA, second class", 100],
])("at %i with %j the fare is %s", (age, cards, label, minor) => {
  const { lines, fare } = flexible({ party: [{ age, cards }] });
  expect([lines[0].label, fare.minor]).toEqual([label, minor]);
});

test("says when a card does not count", () => {
  const { value, notes } = ask({ party: [{ age: 35, cards: ["bahncard_50", "junior_card"] }] });
  expect(value[1].fare.minor).toBe(4310);
  expect(inWords(notes)).toEqual([expect.stringContaining("bahncard_50"), expect.stringContaining("junior_card")]);
});

test("needs a birth date with a card, and documents for the Channel tunnel", () => {
  expect(flexible({ party: [ADULT, { age: 40, cards: ["half_fare"] }] }).needs).toEqual({
    lead: [],
    others: ["birthDate"],
  });
  const { needs, terms } = flexible({ bounds: [bound(PARIS, LONDON)], party: [ADULT, ADULT] });
  expect(needs).toEqual({ lead: ["document"], others: ["document"] });
  expect(terms.checkIn).toContain("30 minutes");
});

test("prices by time where a stop has no position", () => {
  expect(flexible({ bounds: [bound(ZURICH, { ...BERN, position: undefined })] }).fare.minor).toBe(280 + 80 * 42);
});

test.each([
  ["planned", { bounds: [{ ...bound(ZURICH, BERN), journey: undefined }] }, undefined],
  ["on foot", { bounds: [bound(ZURICH, BERN, { kind: "walk" })] }, undefined],
  ["cancelled", { bounds: [bound(ZURICH, BERN, { cancelled: true })] }, undefined],
  ["already left", {}, DEPARTURE + MINUTE],
])("says why it offers nothing: %s", (word, query, now) => {
  expect(inWords(ask(query, now))).toMatchObject({ value: [], notes: [expect.stringContaining(word)] });
});
