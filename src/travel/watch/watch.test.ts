import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { onBehalfOf } from "../../lib/trace.ts";
import { inWords } from "../../mcp/testing/in-words.ts";
import { HOUR, MINUTE } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { at, caller, portsOver, run, scriptedSource } from "../testing/scripted-source.ts";
import { createTravel } from "../travel.ts";
import { MAX_PER_USER, MAX_SUBSCRIPTIONS, POLL_INTERVAL } from "./poller.ts";
import { createWatch } from "./watch.ts";

beforeEach(() => vi.useFakeTimers({ now: at(480) }));
afterEach(() => vi.useRealTimers());

const pass = (ms = POLL_INTERVAL) => vi.advanceTimersByTimeAsync(ms);

function delay({ calls: [from, to] }, minutes) {
  for (const moment of [from.departure, to.arrival]) {
    moment.expected = minutes === undefined ? undefined : moment.planned + minutes * MINUTE;
  }
}

/** A punctual vehicle every five minutes from 08:30, each taking half an hour. */
function setUp() {
  const runs = Array.from({ length: 60 }, (_, index) => run("RE 1", 510 + 5 * index, 540 + 5 * index));
  for (const trip of runs) delay(trip, 0);
  const { calls, ...service } = structuredClone(runs[0]);
  const journeys = [{ legs: [{ ...service, kind: "ride", from: calls[0], to: calls[1], stops: [] }] }];
  const source = scriptedSource({ runs, journeys });
  const ports = portsOver([source], Date.now);
  const log = { error: vi.fn() };
  const watch = createWatch(ports, log);
  async function subscribe(kind, words, more = {}) {
    const [subscription, notify] = [new AbortController(), vi.fn()];
    await watch[kind](words, { signal: subscription.signal, notify, ...more });
    return { notify, end: () => subscription.abort() };
  }
  async function follow() {
    const { journeys } = await createTravel(ports).plan({ from: "Dresden", to: "London" }, caller);
    return subscribe("journey", journeys[0].id);
  }
  return { runs, source, ports, log, follow, board: (words = "Dresden", more?) => subscribe("board", words, more) };
}

test("many subscribers to one stop cost one poll, which keeps no handles and ends with the last", async () => {
  const { board, source, ports } = setUp();
  const kept = vi.spyOn(ports.cache, "set");
  const [last, ...others] = await Promise.all(["Dresden", "dresden", "test:dresden"].map((words) => board(words)));
  await pass();
  expect(source.asked).toHaveLength(2);
  for (const { end } of others) end();
  await pass();
  last.end();
  await pass(HOUR);
  expect(source.asked).toHaveLength(3);
  expect(vi.getTimerCount()).toBe(0);
  expect(kept).not.toHaveBeenCalled();
});

test.each([
  ["a delay", (trip) => delay(trip, 3)],
  ["a delay that takes it off the board", (trip) => delay(trip, 400)],
  ["a cancellation", (trip) => Object.assign(trip, { cancelled: true })],
  ["a platform", (trip) => Object.assign(trip.calls[0], { platform: "7", plannedPlatform: "6" })],
  ["a train cut short", (trip) => Object.assign(trip, { towards: "Köln", plannedTowards: "London" })],
  ["an alert", (trip) => Object.assign(trip, { alerts: [{ title: "Strike" }] })],
])("%s is told once", async (_, change) => {
  const { board, runs } = setUp();
  const { notify } = await board();
  change(runs[1]);
  await pass();
  expect(notify).toHaveBeenCalledOnce();
  await pass(10 * MINUTE);
  expect(notify).toHaveBeenCalledOnce();
});

test("a creeping delay is told when it adds up", async () => {
  const { board, runs } = setUp();
  const { notify } = await board();
  const told = [];
  for (const minutes of [1, 2, 3, 4, 2, 5, 6]) {
    delay(runs[0], minutes);
    await pass();
    told.push(notify.mock.calls.length);
  }
  expect(told).toEqual([0, 0, 1, 1, 1, 1, 2]);
});

test("rows that leave, or move up from below as they already were, are no news", async () => {
  const { board, runs } = setUp();
  const { notify } = await board();
  delay(runs[15], 4);
  runs[35].cancelled = true;
  await pass(4 * HOUR);
  expect(notify).not.toHaveBeenCalled();
});

test("a passing failure is no news, but a delay that is no longer known is", async () => {
  const { board, runs, source, log } = setUp();
  delay(runs[0], 10);
  const { notify } = await board();
  vi.spyOn(source, "board").mockRejectedValueOnce(new WordedError("SERVICE_UNAVAILABLE", "Down."));
  await pass();
  for (const minutes of [undefined, 10, undefined]) {
    delay(runs[0], minutes);
    await pass(2 * MINUTE);
  }
  expect(notify).not.toHaveBeenCalled();
  await pass(10 * MINUTE);
  expect(notify).toHaveBeenCalledOnce();
  expect(log.error).not.toHaveBeenCalled();
});

test("nothing polls for a client that is away; it hears on its return, or is dropped after an hour", async () => {
  const { board, runs, source } = setUp();
  const reachable = vi.fn(() => false);
  const { notify } = await board("Dresden", { reachable });
  delay(runs[0], 10);
  await pass(5 * MINUTE);
  expect(source.asked).toHaveLength(1);
  reachable.mockReturnValueOnce(true);
  await pass();
  expect(notify).toHaveBeenCalledOnce();
  await pass(HOUR + MINUTE);
  expect(vi.getTimerCount()).toBe(0);
});

test("a journey is followed until it arrives, also when live data fails on a late train", async () => {
  const { follow, runs } = setUp();
  const { notify } = await follow();
  delay(runs[0], 20);
  await pass(62 * MINUTE);
  expect(notify).toHaveBeenCalledOnce();
  delay(runs[0], undefined);
  await pass(10 * MINUTE);
  expect(notify).toHaveBeenCalledOnce();
  delay(runs[0], 20);
  await pass(15 * MINUTE);
  expect(notify).toHaveBeenCalledTimes(2);
  expect(vi.getTimerCount()).toBe(0);
});

test("subscriptions are capped for each user and overall", async () => {
  const { board } = setUp();
  const many = (count, more?) => Promise.all(Array.from({ length: count }, () => board("test:dresden", more)));
  const [first] = await many(MAX_PER_USER, { user: "one" });
  await expect(inWords(many(1, { user: "one" }))).rejects.toThrow("You have 20 subscriptions");
  first.end();
  await many(1, { user: "one" });
  await many(MAX_SUBSCRIPTIONS - MAX_PER_USER);
  await expect(many(1, { user: "two" })).rejects.toMatchObject({ code: "RATE_LIMIT_EXCEEDED" });
});

test("one caller cannot take the last subscriptions", async () => {
  const { board } = setUp();
  const subscribe = (name) => onBehalfOf(name, () => board("test:dresden"));
  await Promise.all(Array.from({ length: 0.8 * MAX_SUBSCRIPTIONS }, () => subscribe("greedy")));
  await expect(inWords(subscribe("greedy"))).rejects.toThrow("You have 1600 subscriptions");
  await expect(subscribe("quiet")).resolves.toHaveProperty("end");
});
