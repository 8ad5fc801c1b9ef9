import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { searchQueue } from "./queue.ts";

/** Searches that run until `finish` ends the oldest. */
function queueOf(limits) {
  const queue = searchQueue(limits);
  const [started, running] = [[], []];
  const ask = (name, { call = {}, signal = new AbortController().signal } = {}) =>
    queue
      .inTurn({ signal, call }, () => {
        started.push(name);
        return new Promise((resolve) => running.push(() => resolve(name)));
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
