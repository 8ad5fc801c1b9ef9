import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { servePerron } from "./support/perron.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const env = { PERRON_NOW: "2027-03-10T07:00+01:00" };
const HOME_POSITION = "51.051234,13.701234";
let dataDir: string;
/** A stdio user's context lasts, so each has a folder of their own. */
let newDataDir: () => Promise<string>;
/** For the tests over HTTP that need no settings of their own, since each session has its own context. */
let server: Awaited<ReturnType<typeof servePerron>>;

// Two towns, far apart and equally busy, each with a Marktplatz and a Schulstrasse.
beforeAll(async () => {
  const feed = gtfs({
    stops: {
      A: ["Amselweg", 51.05, 13.7],
      M1: ["Marktplatz", 51.05, 13.73],
      S1: ["Schulstrasse", 51.05, 13.76],
      W: ["Werkhof", 51.05, 13.79],
      M2: ["Marktplatz", 48.1, 11.53],
      S2: ["Schulstrasse", 48.1, 11.56],
      Z: ["Zeisigweg", 48.1, 11.59],
      Y: ["Ysenburg", 48.1, 11.5],
    },
    trips: [
      ["1", 0, "A 08:00, M1 08:10, S1 08:20, W 08:30", { wheelchair_accessible: 2 }],
      ["1", 0, "A 09:00, M1 09:10, S1 09:20, W 09:30", { wheelchair_accessible: 1 }],
      ["2", 0, "W 08:00, S1 08:10, M1 08:20, A 08:30"],
      ["7", 0, "Y 08:00, M2 08:10, S2 08:20, Z 08:30"],
      ["7", 0, "Y 09:00, M2 09:10, S2 09:20, Z 09:30"],
      ["8", 0, "Z 08:00, S2 08:10, M2 08:20, Y 08:30"],
    ],
  });
  newDataDir = () => addFeed("t", feed);
  dataDir = await newDataDir();
  server = await servePerron({ dataDir, env });
});
afterAll(() => server?.stop());

async function open(options = {}) {
  const url = options.over === "http" ? server.url : undefined;
  const perron = await connect({ dataDir: await newDataDir(), url, ...options, env: { ...env, ...options.env } });
  onTestFinished(perron.close);
  return perron;
}

/** Gives these answers in turn: a text, a pattern that picks an option, or null to decline. */
function person(...answers) {
  const asked = [];
  function elicit({ message, requestedSchema }) {
    const options = requestedSchema.properties.answer.enum;
    const answer = answers[asked.push({ message, options }) - 1];
    if (!answer) return { action: "decline" };
    return { action: "accept", content: { answer: options?.find((option) => answer.test(option)) ?? answer } };
  }
  return { asked, elicit };
}

const ends = ({ from, to }) => [from.id, to.id];
const leaves = ({ journeys }) => journeys[0].departure.slice(11, 16);

test("saved places work wherever a place is taken, and fill in for a missing one", async () => {
  const { ask } = await open();
  await expect(ask("get_departures", { stop: "home" })).rejects.toThrow(/PLACE_NOT_FOUND.*`home` is not saved/);
  const saved = await ask("set_context", { home: HOME_POSITION, work: "werkhof", here: "t:M1" });
  expect(saved).toMatchObject({ remembered: true, context: { work: { id: "t:W" }, here: { name: "Marktplatz" } } });

  expect(ends(await ask("plan_journey", { from: "My home", to: "Work" }))).toEqual([HOME_POSITION, "t:W"]);
  const fromHere = await ask("plan_journey", { to: "Schulstrasse" });
  expect(ends(fromHere)).toEqual(["t:M1", "t:S1"]);
  expect(fromHere.notes.join()).toContain('`from` was not given, so it is the saved `here`, "Marktplatz"');

  const homewards = await ask("get_departures", { towards: "home" });
  expect([homewards.stop.id, ...homewards.departures.map(({ line }) => line)]).toEqual(["t:M1", "2"]);
  expect((await ask("get_departures", { stop: "Schulstrasse" })).stop.id).toBe("t:S1");
  expect((await ask("find_places")).places[0].id).toBe("t:M1");
  expect((await ask("find_places", { query: "work" })).places[0].id).toBe("t:W");
  expect((await ask("get_trip", { line: "2", stop: "work" })).towards).toBe("Amselweg");
  expect((await ask("get_trip", { line: "7" })).towards).toBe("Zeisigweg");

  await ask("set_context", { origin: "Ysenburg", destination: "Zeisigweg" });
  expect(ends(await ask("plan_journey"))).toEqual(["t:Y", "t:Z"]);
  await ask("set_context", { clear: "all", here: "Zeisigweg" });
  expect(Object.keys((await ask("set_context")).context)).toEqual(["here", "here_until"]);
  expect(ends(await ask("plan_journey", { from: "Marktplatz", to: "Schulstrasse" }))).toEqual(["t:M2", "t:S2"]);
});

test("a saved preference applies unless the argument is given, and a cursor keeps what it began with", async () => {
  const { ask } = await open();
  const journey = { from: "Amselweg", to: "Werkhof", limit: 1 };
  const { cursor } = await ask("plan_journey", { ...journey, time: "09:00" });
  await ask("set_context", { wheelchair: true });
  const accessible = await ask("plan_journey", journey);
  expect(leaves(accessible)).toBe("09:00");
  expect(accessible.notes.join()).toContain("The saved `wheelchair` applies");
  expect(leaves(await ask("plan_journey", { ...journey, wheelchair: false }))).toBe("08:00");
  expect(leaves(await ask("plan_journey", { cursor }))).toBe("08:00");

  await ask("set_context", { home: "Amselweg" });
  const checked = await ask("check_journey", { legs: [{ line: "1", from: "home", to: "Werkhof", time: "09:00" }] });
  expect(checked.journey.legs[0].from.id).toBe("t:A");
  expect(checked.notes.join()).toContain("The saved `wheelchair` applies");
});

test("settings fill the context over stdio, and one that gives no place is named", async () => {
  const { ask } = await open({ env: { PERRON_HOME: "Amselweg", PERRON_WORK: "Atlantis" } });
  expect((await ask("get_departures", { stop: "home" })).stop.id).toBe("t:A");
  await expect(ask("get_departures", { stop: "work" })).rejects.toThrow(/PLACE_NOT_FOUND: The setting PERRON_WORK/);
  expect((await ask("set_context", { bike: true })).notes.join()).toContain("PERRON_WORK");
  expect((await ask("set_context", { clear: ["home", "work"] })).context).toEqual({ bike: true });
});

test("sessions never see each other's context, and a stateless caller has none", async () => {
  const { url, stop } = await servePerron({ dataDir, env: { ...env, PERRON_HOME: "Werkhof" } });
  onTestFinished(() => stop());
  const [one, other, stateless] = await Promise.all([
    open({ url, sdk: "v1" }),
    open({ url, revision: 2025 }),
    open({ url }),
  ]);
  await one.ask("set_context", { home: "Amselweg", wheelchair: true });
  expect((await other.ask("set_context")).context).toEqual({});
  await other.ask("set_context", { home: "Zeisigweg" });
  expect(await stateless.ask("set_context", { home: "Ysenburg" })).toMatchObject({
    remembered: false,
    context: { home: { id: "t:Y" } },
  });

  expect((await one.ask("get_departures", { stop: "home" })).stop.id).toBe("t:A");
  expect((await other.ask("get_departures", { stop: "home" })).stop.id).toBe("t:Z");
  expect((await stateless.ask("set_context")).context).toEqual({});
  await expect(stateless.ask("get_departures", { stop: "home" })).rejects.toThrow(/Nothing is remembered/);
});

describe.each([
  { over: "stdio", revision: 2026 },
  { over: "stdio", sdk: "v1" },
  { over: "http", revision: 2026 },
  { over: "http", revision: 2025 },
])("asking the person: %o", (client) => {
  test("for missing and ambiguous places in turn, with the plain error on a refusal", async () => {
    const { asked, elicit } = person("Marktplatz", "Schulstrasse", /7, 8/, /1, 2/, null, null);
    const { ask } = await open({ ...client, elicit });
    expect(ends(await ask("plan_journey"))).toEqual(["t:M2", "t:S2"]);
    expect(asked.map(({ message }) => message)).toEqual([
      "Where does your journey start?",
      "Where do you want to go?",
      'Which "Marktplatz" do you mean as your start?',
    ]);
    expect((await ask("set_context", { work: "Schulstrasse" })).context.work.id).toBe("t:S1");
    await expect(ask("get_departures", { stop: "Marktplatz" })).rejects.toThrow(/^AMBIGUOUS_PLACE.*t:M1/);
    await expect(ask("plan_journey")).rejects.toThrow(/^INVALID_INPUT: `from` and `to` are missing/);
    expect(asked).toHaveLength(6);
  });

  test("gives the plain error where the client cannot ask", async () => {
    const { ask } = await open(client);
    await expect(ask("get_departures", { stop: "Marktplatz" })).rejects.toThrow(/^AMBIGUOUS_PLACE/);
    await expect(ask("get_departures")).rejects.toThrow(/^INVALID_INPUT: `stop` is missing/);
  });
});

test.each([2025, 2026])("what is saved while a %i client is asked counts for the answer", async (revision) => {
  const { elicit } = person("Amselweg");
  const { ask } = await open({
    revision,
    elicit: (params) => ask("set_context", { wheelchair: true }).then(() => elicit(params)),
  });
  expect(leaves(await ask("plan_journey", { to: "Werkhof" }))).toBe("09:00");
});

test("a 2025 call outside a session gets the plain error", async () => {
  const response = await fetch(server.url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_departures" } }),
  });
  expect(await response.text()).toContain("INVALID_INPUT: `stop` is missing");
});

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [path, readFileSync(path, "latin1")]);

test.each(["stdio", "http"])("no location reaches the log, or the data folder in the clear, over %s", async (over) => {
  const dataDir = await newDataDir();
  const before = new Map(contentsOf(dataDir));
  const { elicit } = person("Zeisigweg", /7, 8/);
  const settings = { ...env, PERRON_LOG_LEVEL: "debug", PERRON_WORK: "Werkhof" };
  const { ask, call, log, close } = await connect({ over, revision: 2025, elicit, dataDir, env: settings });
  try {
    await ask("set_context", { home: HOME_POSITION, origin: "Ysenburg" });
    await ask("plan_journey");
    await ask("get_departures", { stop: "Marktplatz" });
    await ask("find_places", { near: "home" });
    expect((await call("set_context", { here: "Atlantis" })).isError).toBe(true);
  } finally {
    await close();
  }
  expect(log()).toContain("set_context");
  expect(log()).not.toMatch(/Ysenburg|Zeisigweg|Marktplatz|Werkhof|Atlantis|051234|701234|\bt:[A-Z]/i);
  const written = contentsOf(dataDir).filter(([path, content]) => before.get(path) !== content);
  expect(written.length > 0).toBe(over === "stdio");
  expect(written.join()).not.toMatch(/Ysenburg|Zeisigweg|Marktplatz|Werkhof|Atlantis|051234|701234/i);
});
