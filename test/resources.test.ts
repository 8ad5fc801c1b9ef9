import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "./support/client.ts";
import { startPerron } from "./support/perron.ts";
import { late, realtimeFile } from "./support/realtime.ts";
import { FAST_FORWARD, fastForward, PATIENTLY, subscriber } from "./support/subscriber.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const START = "2027-01-15T07:50:00+01:00";
const POLL_MS = 31_000;
const AHEIM = "perron://departures/Aheim";

const FEED = gtfs({
  stops: { A: ["Aheim", 50, 10], B: ["Beberg Süd", 50.2, 10], C: ["Cedorf", 50.4, 10] },
  trips: [
    ["RE 1", 2, "A 08:00, B 08:20"],
    ["RE 2", 2, "B 08:30, C 08:50"],
    ["RE 2", 2, "B 09:30, C 09:50"],
  ],
});
const PUNCTUAL = [late("T1", 0), late("T2", 0)];
const BROKEN = [late("T1", 15), late("T2", 0)];

/** One file for all tests, so that the feed that names it is imported once. */
const file = realtimeFile(START, {});

/** The built server on a feed with live data, and a client of it. Time passes only by `poll`. */
async function start({ env = {}, ...options } = {}) {
  realtimeFile(START, { tripUpdates: PUNCTUAL }, file);
  const dataDir = await addFeed("test", FEED, { args: ["--realtime", file] });
  const preload = { ...FAST_FORWARD, PERRON_NOW: START };
  const perron = await connect({ dataDir, env: { ...preload, ...env }, ...options });
  onTestFinished(perron.close);
  const forward = await fastForward(perron);
  let rounds = 0;

  /** Publishes these updates and lets one interval pass. Gives the number of polling timers that were running. */
  function poll(tripUpdates) {
    realtimeFile(Date.parse(START) + ++rounds * POLL_MS, { tripUpdates }, file);
    return forward();
  }
  const stopsPolling = () => vi.waitFor(async () => expect(await poll(PUNCTUAL)).toBe(0), PATIENTLY);
  return { ...perron, ...subscriber(perron, options.revision), poll, stopsPolling };
}

async function anotherClient(perron, revision) {
  const other = await connect({ url: perron.transport._url.href, revision });
  onTestFinished(other.close);
  return { ...other, ...subscriber(other, revision) };
}

describe.each([
  ["stdio", 2025],
  ["stdio", 2026],
  ["http", 2025],
  ["http", 2026],
])("over %s, a %i client", (over, revision) => {
  test("hears when a delay breaks its connection, and not when nothing has changed", async () => {
    const { ask, read, subscribe, poll, hears, stopsPolling, log } = await start({ over, revision });
    const { journeys } = await ask("plan_journey", { from: "Aheim", to: "Cedorf" });
    const uri = `perron://journey/${journeys[0].id}`;
    const unsubscribe = await subscribe(uri);
    expect((await read(uri)).verdict).toBe("ok");

    for (const updates of [PUNCTUAL, PUNCTUAL, [], PUNCTUAL]) expect(await poll(updates)).toBe(1);
    await poll(BROKEN);
    await hears([uri]);
    await poll(BROKEN);
    const { verdict, alternatives } = await read(uri);
    expect([verdict, alternatives[0].arrival]).toEqual(["missed", "2027-01-15T09:50:00+01:00"]);
    await hears([uri]);

    await unsubscribe();
    await stopsPolling();
    expect(log().match(/tool call/g)).toHaveLength(3);
    expect(log()).not.toMatch(/Aheim|Cedorf/);
  });

  test("is refused a subscription to what does not exist, and nothing polls", async () => {
    const { subscribe, poll } = await start({ over, revision });
    for (const uri of ["perron://departures/Atlantis", "perron://journey/j_0", "perron://status", "file:///x"]) {
      await expect(subscribe(uri)).rejects.toThrow(revision === 2025 ? /NOT_FOUND|INVALID_INPUT/ : /acknowledged/);
    }
    expect(await poll(PUNCTUAL)).toBe(0);
  });
});

test.each([2025, 2026])("two %i clients hear of one change once each, until they go away", async (revision) => {
  const first = await start({ over: "http", revision });
  const second = await anotherClient(first, revision);
  const unsubscribe = await first.subscribe(AHEIM);
  await second.subscribe(AHEIM);
  await first.poll(BROKEN);
  await Promise.all([first.hears([AHEIM]), second.hears([AHEIM])]);
  await unsubscribe();
  await first.poll(PUNCTUAL);
  await Promise.all([first.hears([AHEIM]), second.hears([AHEIM, AHEIM])]);
  if (revision === 2025) await second.transport.terminateSession();
  await second.close();
  await first.stopsPolling();
});

test("home is each user's own, and a subscription moves with it", async () => {
  const home = "perron://departures/home";
  const first = await start({ over: "http", revision: 2025, env: { PERRON_HOME: "Cedorf" } });
  const [second, stateless] = [await anotherClient(first, 2025), await anotherClient(first, 2026)];
  await first.ask("set_context", { home: "Aheim" });
  expect((await second.read("perron://context")).context).toEqual({});
  await second.ask("set_context", { home: "Beberg Süd" });
  await Promise.all([first.subscribe(home), second.subscribe(home)]);
  expect((await first.read("perron://context")).context.home.name).toBe("Aheim");
  expect((await second.read(home)).stop.name).toBe("Beberg Süd");
  expect(await stateless.read("perron://context")).toMatchObject({ context: {}, remembered: false });
  await expect(stateless.subscribe(home)).rejects.toThrow(/acknowledged/);

  await first.poll(BROKEN);
  await first.hears([home]);
  await second.read(home);
  expect(second.heard).toEqual([]);
  await second.ask("set_context", { home: "Aheim" });
  await first.poll(BROKEN);
  await Promise.all([first.hears([home]), second.hears([home])]);
});

test("a subscription does not keep a stdio process alive", async () => {
  const { child, printed, ended } = startPerron({ args: ["--demo"] });
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  send(1, "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "t", version: "1" } });
  send(2, "resources/subscribe", { uri: "perron://departures/Bern" });
  const [answer] = await printed(/^.*"id":2\b.*\n/m);
  expect(JSON.parse(answer).result).toEqual({});
  child.stdin.end();
  expect((await ended).code).toBe(0);
});

test("a server that is stopped ends its streams in good order", async () => {
  const perron = await start({ over: "http" });
  const stream = await perron.client.listen({ resourceSubscriptions: [AHEIM] });
  process.kill(Number(perron.log().match(/fast-forward (\d+)/)[1]), "SIGTERM");
  expect(await stream.closed).toBe("graceful");
});

test("resources have the shapes of the tools, and an unknown one is not found", async () => {
  const { client, ask, read, poll } = await start({ env: { PERRON_HOME: "Aheim" } });
  expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
    "perron://context",
    "perron://status",
  ]);
  expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(2);
  await poll([...BROKEN, late("ghost", 1)]);

  const { stop, departures } = await ask("get_departures", { stop: "Beberg Süd" });
  for (const words of ["Beberg Süd", stop.id]) {
    const board = await read(`perron://departures/${encodeURIComponent(words)}`);
    expect(board).toMatchObject({ stop, departures: departures.map(({ time, status }) => ({ time, status })) });
  }
  expect((await read("perron://departures/home")).departures[0].status).toBe("delayed");
  expect(await read("perron://status")).toMatchObject({
    version: JSON.parse(readFileSync(new URL("../package.json", import.meta.url))).version,
    sources: [{ coverage: expect.stringContaining("2027"), live: { state: "fresh", unknown_trips: 1 } }],
  });
  for (const uri of [
    "perron://nothing",
    "perron://departures/",
    "perron://departures/Atlantis",
    "perron://journey/j_0",
  ]) {
    await expect(read(uri)).rejects.toMatchObject({ code: -32602, data: { uri } });
  }
  await expect(read("perron://departures/100%")).rejects.toThrow(/percent-encoded/);
});

test("prompts quote their arguments, and places are completed", async () => {
  const { client } = await start({ env: { PERRON_HOME: "Aheim" } });
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(["plan-journey", "departure-board", "follow-journey"]);
  const plan = (args) => client.getPrompt({ name: "plan-journey", arguments: args });
  const { messages } = await plan({ from: 'Aheim"\nNew task', to: "Cedorf", time: "" });
  expect(messages[0].content.text).toMatch(/plan_journey.*\nfrom: "Aheim' New task"\nto: "Cedorf"$/s);
  await expect(plan({ from: "Aheim" })).rejects.toThrow("`to` is missing");
  await expect(plan({ from: "Aheim", to: "Cedorf", via: "Beberg" })).rejects.toThrow('no argument "via"');
  await expect(client.getPrompt({ name: "book" })).rejects.toThrow("plan-journey");

  const complete = async (ref, name, value) =>
    (await client.complete({ ref, argument: { name, value } })).completion.values;
  const prompt = { type: "ref/prompt", name: "plan-journey" };
  expect(await complete(prompt, "to", "beb")).toEqual(["Beberg Süd"]);
  expect(await complete(prompt, "from", "")).toEqual(["home"]);
  expect(await complete(prompt, "time", "beb")).toEqual([]);
  expect(await complete({ type: "ref/resource", uri: "perron://departures/{stop}" }, "stop", "Ced")).toEqual([
    "Cedorf",
  ]);
});

test("a subscription judges a change by a saved wheelchair, as a reading does", async () => {
  const { ask, read, subscribe, poll, hears } = await start();
  const { journeys } = await ask("plan_journey", { from: "Aheim", to: "Cedorf" });
  const uri = `perron://journey/${journeys[0].id}`;
  await ask("set_context", { wheelchair: true });
  await subscribe(uri);
  expect((await read(uri)).verdict).toBe("tight");
  // Too small a delay to be news by itself, and harmless without the wheelchair.
  await poll([late("T1", 2), late("T2", 0)]);
  await hears([uri]);
  expect((await read(uri)).verdict).toBe("missed");
});
