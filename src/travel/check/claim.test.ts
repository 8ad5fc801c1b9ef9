import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { estimateClaim } from "./claim.ts";

const [BERLIN, ZURICH, LONDON] = ["Berlin", "Zurich", "London"].map((city) => ({ zone: `Europe/${city}` }));
const train = (from, to, mode = "long_distance") => [{ mode, from: { stop: from }, to: { stop: to } }];

test("Switzerland pays nothing under five francs", () => {
  const amount = (farePaid) => estimateClaim(train(ZURICH, ZURICH), 70, { farePaid }).claim.amount;
  expect([amount("19.00"), amount("20")]).toEqual([0, 500].map((minor) => ({ minor, currency: "CHF" })));
});

test("a UIC number goes before the timetable's zone", () => {
  const [bern, basel] = ["8507000", "8500010"].map((uic) => ({ ...BERLIN, uic }));
  expect(estimateClaim(train(bern, basel), 130, {}).claim).toMatchObject({
    percent: 50,
    scheme: "swiss",
  });
});

test("small amounts and regional trains come with their conditions", () => {
  const { claim } = estimateClaim(train(BERLIN, BERLIN, "regional"), 61, { farePaid: "12" });
  expect(claim.conditions.join(" ")).toMatch(/under_eu_minimum.*regional_exempt.*passes_differ/);
});

test.each([
  [train(BERLIN, LONDON), 130, "only the rules of the EU and Switzerland"],
  [train(BERLIN, BERLIN, "bus"), 130, "do not cover"],
  [train(BERLIN, BERLIN), undefined, "Give `final_arrival`"],
])("says why there is none: %#", (rides, delay, reason) => {
  expect(inWords(estimateClaim(rides, delay, { farePaid: "80" }))).toEqual({
    notes: [expect.stringContaining(reason)],
  });
});
