import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { asker, credited, fail, hang, place, region } from "../testing/scripted-region.ts";
import { clockTime } from "../testing/scripted-source.ts";

const source = (name, options = {}) =>
  region(name, [place(`${name}:a`, "Altdorf", 51), place(`${name}:b`, "Bergheim", 51.2)], options);
const ENDS = { from: "Altdorf", to: "Bergheim" };
const POINTS = { from: "51,13", to: "51.2,13" };
const failing = (name, code) => Object.assign(source(name), { fault: fail(code) });

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

test("only the first source that covers both ends is asked", async () => {
  const sources = [source("small", { area: [50, 51.1] }), source("wide"), source("spare")];
  expect(credited(await asker(sources)("plan", POINTS))).toEqual(["wide"]);
  expect([...sources[0].asked, ...sources[2].asked]).toEqual([]);
  await expect(asker([sources[0]])("plan", POINTS)).rejects.toMatchObject({ code: "NOT_COVERED" });
});

test.each([
  [true, "9:00", "live"],
  [true, "12:00", "feeds"],
  [false, "9:00", "feeds"],
])("with seeksBest %s, travel at %s goes to %s", async (seeksBest, time, name) => {
  const sources = [source("feeds", { data: "timetable", hours: [13] }), source("live", { hours: [13] })];
  expect(credited(await asker(sources, { seeksBest })("plan", { ...POINTS, time }))).toEqual([name]);
});

describe.each([
  ["plan", POINTS],
  ["board", { stop: "51,13" }],
])("%s", (useCase, question) => {
  const ask = (...sources) => asker(sources)(useCase, question);
  const empty = (name) => source(name, { hours: [] });

  test("falls back, saying who failed and who had nothing", async () => {
    expect(inWords((await ask(failing("one", "SERVICE_UNAVAILABLE"), empty("two"), source("three"))).notes)).toEqual([
      "The source one failed, so this is without it: It is down.",
      "The source two had nothing, so this is from three.",
    ]);
  });

  test("a failure outranks no coverage and a later empty answer", async () => {
    const asking = ask(failing("one", "NOT_COVERED"), failing("two", "RATE_LIMIT_EXCEEDED"), empty("three"));
    await expect(asking).rejects.toMatchObject({ code: "RATE_LIMIT_EXCEEDED" });
  });

  test("an empty answer tells of a later failure", async () => {
    const { notes } = await ask(empty("one"), failing("two", "SERVICE_UNAVAILABLE"));
    expect(inWords(notes)).toEqual([expect.stringMatching(/^No /), expect.stringContaining("two failed")]);
  });

  test("a bug is not hidden by a fall-back", async () => {
    const broken = Object.assign(source("one"), { fault: () => Promise.reject(new TypeError()) });
    await expect(inWords(ask(broken, source("two")))).rejects.toThrow(TypeError);
  });

  test("a cursor stays with its source, and repeats nothing when another takes over", async () => {
    const [one, two] = [failing("one", "SERVICE_UNAVAILABLE"), source("two", { line: "RE1" })];
    const call = asker([one, two]);
    const first = await call(useCase, { ...question, limit: 1 });
    one.fault = undefined;
    const second = await call(useCase, { cursor: first.cursor });
    two.fault = fail("SERVICE_UNAVAILABLE");
    const third = await call(useCase, { cursor: second.cursor });
    const rows = [first, second, third].flatMap(
      ({ journeys, entries }) => entries ?? journeys.map(({ legs }) => legs[0]),
    );
    expect(rows.map((row) => `${row.ref.source} ${clockTime((row.moment ?? row.from.departure).planned)}`)).toEqual([
      "two 08:00",
      "two 09:00",
      "one 10:00",
    ]);
  });
});

test("each hanging source has half of the time left, once, and is then cancelled", async () => {
  const sources = [
    Object.assign(source("one"), { fault: hang }),
    Object.assign(source("two"), { fault: hang }),
    source("three"),
  ];
  const asking = asker(sources)("plan", ENDS);
  await vi.advanceTimersByTimeAsync(4999);
  expect(sources[0].asked[0].signal.aborted).toBe(false);
  await vi.advanceTimersByTimeAsync(1);
  expect(sources[0].asked[0].signal.aborted).toBe(true);
  await vi.advanceTimersByTimeAsync(2500);
  const reply = await asking;
  expect(reply).toMatchObject({ from: { id: "three:a" }, to: { id: "three:b" }, journeys: { length: 3 } });
  expect(inWords(reply.notes)).toEqual([
    expect.stringMatching(/one failed.*in time/),
    expect.stringMatching(/two failed/),
  ]);
  expect(sources.slice(0, 2).map(({ asked }) => asked.length)).toEqual([1, 1]);
});

test("the last source has all the time left", async () => {
  const slow = Object.assign(source("slow"), { fault: () => new Promise((resolve) => setTimeout(resolve, 9000)) });
  const asking = asker([slow])("plan", { from: "slow:a", to: "slow:b" });
  await vi.advanceTimersByTimeAsync(9000);
  expect((await asking).journeys).toHaveLength(3);
});

test("a trip asks for the formation at its stop, and a check for none", async () => {
  const only = source("only");
  const ask = asker([only]);
  await ask("trip", { line: "RE 1", stop: "Altdorf" });
  await ask("check", { legs: [{ ...ENDS, line: "RE 1", time: "9:00" }] });
  expect(only.asked.filter(({ method }) => method === "trip").map(({ extras }) => extras?.formation.at.id)).toEqual([
    "only:a",
    undefined,
  ]);
});

test("described legs and a search for places fall back too", async () => {
  const ask = asker([failing("one", "SERVICE_UNAVAILABLE"), source("two")]);
  const checked = await ask("check", { legs: [{ from: "one:a", to: "one:b", line: "RE 1", time: "9:00" }] });
  expect(checked.journey.legs).toMatchObject([{ from: { stop: { id: "two:a" } }, to: { stop: { id: "two:b" } } }]);
  for (const question of [{ query: "Altdorf" }, { near: "51,13" }]) {
    const found = await ask("findPlaces", question);
    expect(inWords(found)).toMatchObject({
      credits: [{ name: "two" }],
      notes: [expect.stringContaining("one failed")],
    });
  }
});
