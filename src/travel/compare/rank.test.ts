import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { caller, journey, scriptedSource, shape, travelOver } from "../testing/scripted-source.ts";

const costing = (minor, one, currency = "EUR") => ({ ...one, fare: { minor, currency } });
const rank = (journeys, weights) =>
  travelOver(scriptedSource({ journeys })).rank({ from: "Dresden", to: "London", weights }, caller);
const totals = ({ ranked }) => ranked.map(({ journey, total }) => [shape(journey)[0], total]);

const SLOW = journey(490, 610);
const FAST = journey(560, 620, 1);

test("scores against the best, in the proportions asked for", async () => {
  expect(totals(await rank([SLOW, FAST], { duration: 3, changes: 1 }))).toEqual([
    [560, 87.5],
    [490, 62.5],
  ]);
});

test("the earlier arrival breaks a tie", async () => {
  expect(totals(await rank([SLOW, FAST], { duration: 1, changes: 1 }))[0]).toEqual([490, 75]);
});

test("a price counts only if every journey has one, in one currency", async () => {
  const weights = { duration: 1, price: 3 };
  const cheap = costing(1000, SLOW);
  expect(totals(await rank([cheap, costing(4000, FAST)], weights))[0]).toEqual([490, 87.5]);
  for (const other of [FAST, costing(4000, FAST, "CZK")]) {
    const reply = await rank([cheap, other], weights);
    expect([reply.weights, reply.unknown, totals(reply)[0]]).toEqual([{ duration: 1 }, ["price"], [560, 100]]);
  }
});

test("never recommends a cancelled journey", async () => {
  const reply = await rank([SLOW, journey(485, 515, 0, { cancelled: true })], { duration: 1 });
  expect(totals(reply)).toEqual([[490, 100]]);
  expect(String(inWords(reply.notes))).toContain("cancelled");
});

test("no journeys is an empty ranking, and no weights an error", async () => {
  expect((await rank([], { price: 1 })).ranked).toEqual([]);
  await expect(rank([SLOW], { duration: 0 })).rejects.toMatchObject({ code: "INVALID_INPUT" });
});
