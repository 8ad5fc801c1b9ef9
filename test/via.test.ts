import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { SOURCES } from "./fakes/sources.ts";
import { connect } from "./support/client.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const REGIONAL = 106;

const FEED = gtfs({
  stops: {
    A: ["Aheim", 51, 10],
    B: ["Beberg", 51.2, 10.2],
    C: ["Cedorf", 51.2, 10.6],
    D: ["Destadt", 51, 10.8],
  },
  trips: [
    ["RE 1", REGIONAL, "A 08:00, D 08:30"],
    ["RE 1", REGIONAL, "A 09:00, D 09:30"],
    ["RB 2", REGIONAL, "A 08:05, B 08:25-08:26, C 08:45"],
    ["RB 2", REGIONAL, "A 09:05, B 09:25-09:26, C 09:45"],
    ["RB 3", REGIONAL, "C 08:55, D 09:15"],
    ["RB 3", REGIONAL, "C 09:55, D 10:15"],
  ],
});

let perron = null;
beforeAll(async () => {
  perron = await connect({ dataDir: await addFeed("rail", FEED), env: { PERRON_NOW: "2027-01-14T06:50:00Z" } });
});
afterAll(() => perron.close());

const QUESTION = { from: "Aheim", to: "Destadt", via: "Beberg", limit: 1 };
const plan = (more) => perron.ask("plan_journey", { ...QUESTION, ...more });
const rides = ({ legs }) => legs.map(({ line, from }) => `${line} ${from.time.slice(11, 16)}`);

test("goes by way of a stop where the train only halts", async () => {
  const reply = await plan();
  expect(reply.via.name).toBe("Beberg");
  expect(rides(reply.journeys[0])).toEqual(["RB 2 08:05", "RB 3 08:55"]);
});

test("gets off for a stay, and says so", async () => {
  const { content, structuredContent } = await perron.call("plan_journey", { ...QUESTION, stay_minutes: 30 });
  expect(content[0].text).toMatch(/via "Beberg" .*, staying at least 30 min/);
  expect(structuredContent.stay_minutes).toBe(30);
  expect(rides(structuredContent.journeys[0])).toEqual(["RB 2 08:05", "RB 2 09:26", "RB 3 09:55"]);
});

test("alternatives keep a via that is ahead, and do not go back to one that is passed", async () => {
  const { id } = (await plan()).journeys[0];
  const check = (more) => perron.ask("check_journey", { journey_id: id, delay_minutes: 20, ...more });
  const before = await check();
  expect(before.alternatives.length).toBeGreaterThan(0);
  expect(before.alternatives.flatMap(rides).join()).not.toContain("RE 1");
  const after = await check({ at_stop: "Cedorf" });
  expect(rides(after.alternatives[0])).toEqual(["RB 3 09:55"]);
});

test("saved passes apply until an empty list or `clear` says otherwise", async () => {
  const saved = await perron.ask("set_context", { passes: "GA, deutschlandticket, ga" });
  expect(saved.context.passes).toEqual(["deutschlandticket", "ga"]);
  const notes = async (more) => String((await plan(more)).notes);
  expect(await notes()).toContain("The saved `passes` applies");
  expect(await notes({ passes: [] })).not.toContain("passes");
  expect((await perron.ask("set_context", { clear: ["passes"] })).context).toEqual({});
});

// The fakes take no notice of a via, so each service also has to plan the halves.
test.each(["motis", "vvo", "ojp"])("%s rides through the via, or gets off for a stay", async (name) => {
  const { fake, env } = await SOURCES[name].start(SOURCES[name].makeWorld());
  const client = await connect({ env: { PERRON_SOURCES: name, PERRON_NOW: "2027-02-01T08:05:00+01:00", ...env } });
  onTestFinished(() => Promise.all([client.close(), fake.close()]));
  const question = { from: "Ahorntal", to: "Cäcilienhöhe", via: "Birkenau", limit: 2 };
  const found = async (more) => (await client.ask("plan_journey", { ...question, ...more })).journeys.map(rides);
  expect(await found()).toEqual([["RE 1 09:00"], ["RE 1 10:00"]]);
  expect(await found({ stay_minutes: 30, arrive_by: "12:00" })).toEqual([
    ["RE 1 09:00", "RE 1 10:21"],
    ["RE 1 10:00", "RE 1 11:21"],
  ]);
});

test("a check says when a delay cuts the stay at a via short", async () => {
  const demo = await connect({ args: ["--demo"], env: { PERRON_NOW: "2027-03-10T08:40:00+01:00" } });
  onTestFinished(demo.close);
  const trip = { from: "Zürich HB", to: "Interlaken Ost", time: "9:20", via: "Bern", stay_minutes: 90 };
  const [{ id }] = (await demo.ask("plan_journey", trip)).journeys;
  const notesWith = async (more) => ((await demo.ask("check_journey", { journey_id: id, ...more })).notes ?? []).join();
  expect(await notesWith({ delay_minutes: 80 })).toContain('The stay of 90 min at "Bern" is cut short');
  expect(await notesWith({})).not.toContain("cut short");
});
