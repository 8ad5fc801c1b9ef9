import { setImmediate } from "node:timers/promises";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { onBehalfOf } from "../../lib/trace.ts";
import { inWords } from "../../mcp/testing/in-words.ts";
import { searchQueue } from "./queue.ts";

/** Searches that run until `finish` ends the oldest. */
function queueOf(limits) {
  const queue = searchQueue(limits);
  const [started, running] = [[], []];
  const ask = (name, { call = {}, signal = new AbortController().signal } = {}) =>
    queue
      .inTurn({ signal, call }, (stop) => {
        started.push(name);
        return new Promise((resolve, reject) => {
          const end = () => resolve(name);
          running.push(end);
          stop.addEventListener("abort", () => {
            running.splice(running.indexOf(end), 1);
            reject(stop.reason);
          });
        });
      })
      .catch((error) => error);
  async function finish(count = 1) {
    for (let n = 0; n < count; n++) {
      running.shift()();
      await setImmediate();
    }
  }
  return { ask, finish, started, load: queue.load };
}

test("a full queue refuses a new call at once, and takes one again when there is room", async () => {
  const { ask, finish, started, load } = queueOf({ threads: 2, queue: 1 });
  for (const name of "abc") ask(name);
  expect(inWords(await ask("d"))).toMatchObject({
    code: "SERVICE_UNAVAILABLE",
    retryable: true,
    message: expect.stringContaining("too busy"),
  });
  expect(load()).toEqual({ running: 2, queued: 1, shed: 1 });
  await finish();
  ask("e");
  await finish(3);
  expect(started).toEqual(["a", "b", "c", "e"]);
  expect(load()).toEqual({ running: 0, queued: 0, shed: 1 });
});

test("a call that has begun is never refused, and goes ahead of later ones", async () => {
  const { ask, finish, started } = queueOf({ threads: 1, queue: 1 });
  const call = {};
  ask("first", { call });
  ask("later");
  ask("second", { call });
  ask("third", { call });
  await finish(4);
  expect(started).toEqual(["first", "second", "third", "later"]);
});

test("a cancelled call gives up its place", async () => {
  const { ask, finish, started, load } = queueOf({ threads: 1, queue: 2 });
  const caller = new AbortController();
  ask("a");
  const cancelled = ask("b", { signal: caller.signal });
  ask("c");
  caller.abort("gone");
  expect(await cancelled).toBe("gone");
  expect(load().queued).toBe(1);
  ask("d");
  await finish(3);
  expect(started).toEqual(["a", "c", "d"]);
});

describe("among callers", () => {
  beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
  afterEach(() => vi.useRealTimers());

  /** Each search is named after its caller, by the first letter. */
  function shared(limits) {
    const queue = queueOf(limits);
    const ask = (...names) => names.map((name) => onBehalfOf(name[0], () => queue.ask(name)));
    async function finishAfter(...times) {
      for (const ms of times) {
        await setImmediate();
        vi.advanceTimersByTime(ms);
        await queue.finish();
      }
    }
    return { ...queue, ask, finishAfter };
  }

  test("time is shared, so short searches do not take turns with long ones", async () => {
    const { ask, finishAfter, started } = shared({ threads: 1, queue: 9 });
    ask("a1", "a2", "a3", "b1", "b2", "b3");
    await finishAfter(100, 10, 10, 10, 100, 100);
    expect(started).toEqual(["a1", "b1", "b2", "b3", "a2", "a3"]);
  });

  test("time that nobody else wanted is not held against a caller", async () => {
    const { ask, finishAfter, started } = shared({ threads: 1, queue: 9 });
    ask("b1");
    await finishAfter(2000);
    ask("a1", "a2", "b2");
    await finishAfter(10, 10, 10);
    expect(started).toEqual(["b1", "a1", "b2", "a2"]);
  });

  test("a full queue sheds the latest call of the caller with the most", async () => {
    const { ask, finishAfter, load } = shared({ threads: 1, queue: 3 });
    const answers = ask("a1", "a2", "a3", "a4", "b1", "a5");
    expect(load()).toEqual({ running: 1, queued: 3, shed: 2 });
    await finishAfter(1, 1, 1, 1);
    const outcomes = (await Promise.all(answers)).map((answer) => answer.code ?? answer);
    expect(outcomes).toEqual(["a1", "a2", "a3", "SERVICE_UNAVAILABLE", "b1", "SERVICE_UNAVAILABLE"]);
  });

  test("a greedy caller's search gives way, but not again once it has lost much", async () => {
    const { ask, finishAfter, started, load } = shared({ threads: 1, queue: 9 });
    const [, answer] = ask("a1", "a2");
    await finishAfter(1000);
    vi.advanceTimersByTime(300);
    ask("b1");
    await finishAfter(1);
    ask("b2");
    await finishAfter(1, 1);
    expect(started).toEqual(["a1", "a2", "b1", "a2", "b2"]);
    expect([await answer, load()]).toEqual(["a2", { running: 0, queued: 0, shed: 0 }]);
  });
});
