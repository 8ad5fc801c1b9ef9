import { expect, test, vi } from "vitest";
import * as z from "zod/v4";
import { dispatcherOver } from "../testing/dispatcher.ts";
import { board, plan } from "../testing/replies.ts";
import { readArguments } from "./arguments.ts";

async function understood(args, tool = "plan_journey") {
  const travel = { plan: vi.fn(async () => plan([])), board: vi.fn(async () => board([])) };
  const outcome = await dispatcherOver(travel).ask(tool, args);
  const [question, caller] = travel.plan.mock.calls[0] ?? travel.board.mock.calls[0] ?? [];
  return outcome.ok ? { ...question, language: caller.language } : outcome.error;
}

test.each([
  [
    { limit: "5", wheelchair: "false", bike: "True" },
    { limit: 5, wheelchair: false, bike: true },
  ],
  [
    { max_transfers: "0", min_transfer_minutes: 7 },
    { maxTransfers: 0, minTransferMinutes: 7 },
  ],
  [
    { from: 8503000, to: " Bern ", arrive_by: "9:00" },
    { from: "8503000", to: "Bern", arriveBy: "9:00" },
  ],
  [
    { from: "null", to: "[1]" },
    { from: "null", to: "[1]" },
  ],
  [{ modes: '["tram","BUS"]' }, { modes: ["tram", "bus"] }],
  [{ modes: "Tram, high-speed," }, { modes: ["tram", "high_speed"] }],
  [{ modes: "rail" }, { modes: ["rail"] }],
  [{ modes: '"rail"' }, { modes: ["rail"] }],
  [{ sort: "Duration" }, { sort: "duration" }],
  [{ language: "DE_CH" }, { language: "de-CH" }],
  [{ time: null, limit: "", modes: " ", sort: "", bike: "null" }, {}],
  ['{"from":"Bern"}', { from: "Bern" }],
  [null, {}],
])("takes %j", async (args, question) => {
  expect(await understood(args)).toEqual(question);
});

test("takes a line as a number", async () => {
  expect(await understood({ stop: "Postplatz", line: 11 }, "get_departures")).toEqual({
    stop: "Postplatz",
    line: "11",
  });
});

test.each([
  [{ limit: "many" }, '`limit` must be a whole number from 1 to 20, not "many". Correct that and call again.'],
  [{ limit: 0 }, "from 1 to 20, not 0."],
  [{ limit: 2.5, bike: "perhaps" }, /`bike` must be true or false.*`limit` must be a whole number/],
  [{ modes: "tram,zeppelin" }, /each one of high_speed, .*, not "zeppelin"/],
  [{ modes: Array(100_000).fill("bus") }, "a list of up to 30"],
  [{ time: 8.3 }, "`time` must be text"],
  [{ from: { name: "Bern" } }, "`from` must be text of up to 200 characters, not an object."],
  [{ from: "x".repeat(1_000_000) }, /^.{50,180}\(1000000 characters\)/],
  [{ language: "German please" }, "a language tag such as"],
  [["Bern", "Thun"], "The arguments must be an object"],
  ['{"__proto__":{"limit":1}}', 'There is no argument "__proto__"'],
])("refuses bad input, case %#", async (args, message) => {
  const error = await understood(args);
  expect(error).toMatchObject({ code: "INVALID_INPUT", retryable: false });
  expect(error.message).toMatch(message);
});

test.each([
  ["weelchair", "wheelchair"],
  ["arriveBy", "arrive_by"],
  ["arrival_time", "arrive_by"],
  ["departure_time", "time"],
  ["destination", "to"],
  ["transfers", "max_transfers"],
  ["mode", "modes"],
  ["From", "from"],
])("answers the unknown argument %s with %s", async (given, nearest) => {
  expect((await understood({ [given]: "1" })).message).toContain(`"${given}"; the nearest is \`${nearest}\``);
});

test("names the field of a list's item that is wrong", () => {
  const input = z.object({ legs: z.array(z.object({ from: z.string().max(9) })).max(2) });
  const read = (legs) => () => readArguments({ legs }, input, z.toJSONSchema(input));
  expect(read([{ from: "A" }, { from: true }])).toThrow("`legs[1].from` must be text of up to 9 characters, not true.");
  expect(read([{}])).toThrow("`legs[0].from` must be text of up to 9 characters, but is missing.");
  expect(read([7])).toThrow("`legs` must be a list of up to 2, each an object with from, not 7.");
});

test("a list sent as text is parted at its commas, but not within a position", () => {
  const input = z.object({ origins: z.array(z.string()) });
  const schema = { type: "object", properties: { origins: { type: "array", items: { type: "string" } } } };
  const { origins } = readArguments({ origins: "Bern, 51.05, 13.73,8503000" }, input, schema);
  expect(origins).toEqual(["Bern", "51.05, 13.73", "8503000"]);
});
