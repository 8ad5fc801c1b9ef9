import { expect, test, vi } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { DAY, HOUR } from "../../model/time.ts";
import { StoreAway } from "../../ports/cache.ts";
import {
  at,
  DRESDEN,
  journey,
  LONDON,
  caller as nobody,
  portsOver,
  run,
  scriptedSource,
  travelOver,
} from "../testing/scripted-source.ts";
import { createTravel } from "../travel.ts";
import { savedName } from "./saved-places.ts";

const caller = { ...nobody, user: "one" };
const saved = async (travel) => (await travel.savedContext(caller)).saved;

test("a call that fails changes nothing", async () => {
  const travel = travelOver(scriptedSource());
  await travel.setContext({ home: "Dresden" }, caller);
  const failing = { clear: ["all"], here: "London", bike: true, work: "Atlantis" };
  await expect(travel.setContext(failing, caller)).rejects.toMatchObject({ code: "PLACE_NOT_FOUND" });
  await expect(inWords(travel.setContext({ home: "London", clear: ["home"] }, caller))).rejects.toThrow(
    /both given and in/,
  );
  expect(await saved(travel)).toEqual({ home: DRESDEN });
});

test("calls at the same time lose no field", async () => {
  const travel = travelOver(scriptedSource());
  const questions = [{ home: "Dresden" }, { work: "London" }, { bike: true }, { language: "de" }];
  await Promise.all(questions.map((question) => travel.setContext(question, caller)));
  expect(await saved(travel)).toEqual({ home: DRESDEN, work: LONDON, bike: true, language: "de" });
});

test("`here` lasts an hour, and the rest until the user is forgotten", async () => {
  const travel = travelOver(scriptedSource());
  await travel.setContext({ here: "home", home: "Dresden" }, caller);
  travel.clock.now += HOUR - 1;
  expect((await travel.board({}, caller)).stop).toEqual(DRESDEN);
  travel.clock.now += 1;
  await expect(inWords(travel.board({}, caller))).rejects.toThrow(/`stop` is missing/);
  await expect(inWords(travel.board({ stop: "here" }, caller))).rejects.toThrow(/more than an hour ago/);
  travel.clock.now += 29 * DAY;
  expect(await saved(travel)).toEqual({ home: DRESDEN });
});

test.each([
  ["plan", { from: "Dresden", to: "London", limit: 1 }],
  ["board", { stop: "Dresden", limit: 1 }],
])("%s uses the saved language unless one is given, and its cursor keeps it", async (method, question) => {
  const source = scriptedSource({ journeys: [journey(500, 600), journey(560, 660)], runs: [run("1", 500, 600)] });
  const asked = vi.spyOn(source, method);
  const travel = travelOver(source);
  const language = () => asked.mock.lastCall[1].language;
  await travel.setContext({ language: "de" }, caller);
  await travel[method](question, { ...caller, language: "fr" });
  expect(language()).toBe("fr");
  const { cursor } = await travel[method](question, caller);
  expect(language()).toBe("de");
  await travel.setContext({ language: "it" }, caller);
  await travel[method]({ cursor }, caller);
  expect(language()).toBe("de");
});

test("a line with many runs is followed from `here`", async () => {
  const travel = travelOver(scriptedSource({ runs: [run("1", 400, 600), run("1", 500, 700)] }));
  expect((await travel.trip({ line: "1" }, caller)).trip.ref.key).toBe("1 400 600");
  await travel.setContext({ here: "Dresden" }, caller);
  expect((await travel.trip({ line: "1" }, caller)).trip.ref.key).toBe("1 500 700");
});

test.each([
  [" My  Home ", "home"],
  ['"HOME".', "home"],
  ["nach Hause", "home"],
  ["the office", "work"],
  ["current_location", "here"],
  ["Home Park", undefined],
  ["Post Office", undefined],
])("%j is the saved place %s", (words, name) => {
  expect(savedName(words)).toBe(name);
});

test("a context that cannot be read is not taken for an empty one", async () => {
  const ports = portsOver([scriptedSource()], () => at(8 * 60));
  const travel = createTravel(ports);
  await travel.setContext({ home: "Dresden", here: "Dresden", wheelchair: true }, caller);
  vi.spyOn(ports.cache.shared, "record").mockRejectedValue(new StoreAway());
  expect(inWords((await travel.board({ stop: "Dresden" }, caller)).notes)[0]).toMatch(/cannot be read.*`wheelchair`/);
  await expect(inWords(travel.board({}, caller))).rejects.toThrow(/cannot be read/);
  const unavailable = { code: "SERVICE_UNAVAILABLE" };
  await expect(travel.board({ stop: "home" }, caller)).rejects.toMatchObject(unavailable);
  await expect(travel.savedContext(caller)).rejects.toMatchObject(unavailable);
  await expect(travel.setContext({ clear: ["home"] }, caller)).rejects.toMatchObject(unavailable);
});
