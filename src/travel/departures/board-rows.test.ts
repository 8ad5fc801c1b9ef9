import { expect, test } from "vitest";
import { at, caller, run, scriptedSource, travelOver } from "../testing/scripted-source.ts";

/** Every page of a board from a source that lists each feed's trains, as `line number` by `[feed, line, more]`. */
async function paged(rows, limit) {
  const runs = rows.map(([feed, line, { late, ...more } = {}], index) => {
    const one = run(line, 500, 600, { mode: "long_distance", feed, ...more });
    if (late !== undefined) one.calls[0].departure.expected = at(500 + late);
    return { ...one, ref: { ...one.ref, key: `run ${index}` } };
  });
  const travel = travelOver(scriptedSource({ runs }));
  const seen = [];
  let reply = await travel.board({ stop: "Dresden", limit }, caller);
  while (reply.entries.length > 0) {
    seen.push(...reply.entries.map(({ line }) => line));
    reply = await travel.board({ cursor: reply.cursor }, caller);
  }
  return seen;
}

const to = (towards, number) => ({ towards, number });
// biome-ignore format: a table
const CASES = [
  ["one number under two names", [["de", "D 347", to("Graz")], ["at", "EC", to("Zagreb", "347")]], ["EC"]],
  ["the copy with live data", [["de", "D 347"], ["at", "EC 347", { late: 5 }]], ["EC 347"]],
  ["the cancelled copy", [["de", "D 347"], ["at", "EC 347", { cancelled: true }]], ["EC 347"]],
  ["three feeds", [["de", "D 347"], ["at", "EC 347"], ["hu", "IC 347"]], ["D 347"]],
  ["two numbers", [["de", "D 347", to("Graz")], ["at", "EC 349", to("Graz")]], ["D 347", "EC 349"]],
  ["no numbers, one way", [["de", "RB", to("Graz")], ["at", "R", to("Graz Hbf")]], ["RB"]],
  ["no numbers, two ways", [["de", "RB", to("Graz")], ["at", "R", to("Linz")]], ["RB", "R"]],
  ["two lines", [["de", "S 1", to("Graz")], ["at", "S 2", to("Graz")]], ["S 1", "S 2"]],
  ["portions", [["de", "D 347", to("Graz")], ["de", "EN 347", to("Linz")], ["at", "EC 347", to("Linz")]], ["D 347", "EN 347"]],
];

test.each(CASES)("a board of several feeds, on one page or many: %s", async (_, rows, lines) => {
  expect(await paged(rows, 10)).toEqual(lines);
  expect(await paged(rows, 1)).toEqual(lines);
});
