import { appendFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { startFake } from "./fakes/server.ts";
import { connect } from "./support/client.ts";
import { keyFor } from "./support/keys.ts";
import { servePerron } from "./support/perron.ts";
import { late, realtime, realtimeFile } from "./support/realtime.ts";
import { bearer, messagesOf, post, toolCall } from "./support/rpc.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-02-01T07:50:00+01:00";
const LINE = gtfs({
  stops: { A: ["Aalen", 48.84, 10.1], B: ["Dreieich", 48.4, 9.98] },
  trips: [["RE 1", 106, "A 08:00, B 08:50", { trip_id: "ours" }]],
});

test("a batch that fills the queue of searches loses its own calls, and not another key's", async () => {
  const [greedy, quiet] = ["greedy", "quiet"].map(keyFor);
  const env = { PERRON_API_KEYS: `${greedy},${quiet}`, PERRON_SEARCH_THREADS: "1", PERRON_SEARCH_QUEUE: "4" };
  const { url, stop } = await servePerron({ args: ["--demo"], env });
  onTestFinished(() => stop());
  const plan = (id) => toolCall("plan_journey", { from: "Dresden Hbf", to: "Zürich HB", time: "tomorrow 08:00" }, id);
  const batch = await post(
    url,
    Array.from({ length: 50 }, (_, id) => plan(id)),
    bearer(greedy),
  );
  const [[{ result }], answers] = await Promise.all([
    post(url, plan(1), bearer(quiet)).then(messagesOf),
    messagesOf(batch),
  ]);
  expect(result.structuredContent.journeys).not.toHaveLength(0);
  expect(answers).toHaveLength(50);
  expect(JSON.stringify(answers)).toContain("too busy");
});

test("a live message that is read in a thread gives boards and plans their delays", async () => {
  const file = realtimeFile(NOW, { tripUpdates: Array.from({ length: 600 }, (_, n) => late(`${n}`.padEnd(1000), 1)) });
  // Messages that follow one another read as one.
  appendFileSync(file, realtime(NOW, { tripUpdates: [late("ours", 1), late("ours", 15)] }));
  const dataDir = await addFeed("line", LINE, { args: ["--realtime", file] });
  const { ask, close } = await connect({ dataDir, over: "http", env: { PERRON_SOURCES: "feeds", PERRON_NOW: NOW } });
  onTestFinished(close);
  const board = async () => (await ask("get_departures", { stop: "Aalen" })).departures[0].expected;
  await expect.poll(board, { timeout: 30_000 }).toContain("08:15");
  const { journeys } = await ask("plan_journey", { from: "Aalen", to: "Dreieich", time: "08:10" });
  expect(journeys[0].expected_departure).toContain("2027-02-01T08:15");
});

test("completions offer saved places, stops of feeds and listed stations, and ask no service", async () => {
  const planner = await startFake(() => ({ body: "[]" }));
  onTestFinished(planner.close);
  const env = { PERRON_SOURCES: "feeds,motis", PERRON_MOTIS_URL: planner.url, PERRON_HOME: "Some Street 1" };
  const { client, ask, close } = await connect({ dataDir: await addFeed("line", LINE), env });
  onTestFinished(close);
  await ask("set_context", { here: "51.06712,13.75389" });
  const before = planner.requests.length;
  const ref = { type: "ref/prompt", name: "plan-journey" };
  const offered = async (value) => (await client.complete({ ref, argument: { name: "to", value } })).completion.values;
  expect(await offered("")).toEqual(["home", "here"]);
  expect(await offered("Dre")).toEqual(expect.arrayContaining(["Dreieich", "Dresden Hbf"]));
  for (const typed of ["home", "motis:some-stop", "8503000", "51.1,13.7", "Dresden Hbf"]) await offered(typed);
  expect(planner.requests).toHaveLength(before);
});
