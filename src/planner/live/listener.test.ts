import { afterEach, expect, test, vi } from "vitest";
import { LARGE_MESSAGE_BYTES, listenerOn } from "./listener.ts";

afterEach(() => vi.useRealTimers());

/** Each message is large and new, and is read once the test calls `finish`. */
function listening() {
  vi.useFakeTimers();
  const reads = [];
  const channel = { read: async () => Buffer.alloc(LARGE_MESSAGE_BYTES, reads.length) };
  const { listen } = listenerOn(channel, () => new Promise((resolve) => reads.push(resolve)), Date.now);
  async function finish(made) {
    await vi.advanceTimersByTimeAsync(0);
    reads.at(-1)({ readings: [{ made }] });
    await vi.advanceTimersByTimeAsync(0);
  }
  return { listen, finish, reads };
}

test("a message that takes too long to read is answered without, read only once, and used when ready", async () => {
  const { listen, finish, reads } = listening();
  const first = listen();
  await vi.advanceTimersByTimeAsync(40_000);
  expect([await first, await listen()]).toEqual(Array(2).fill({ fault: "it is large, and is still being read" }));
  await finish(1);
  expect(reads).toHaveLength(1);
  const next = listen();
  await vi.advanceTimersByTimeAsync(0);
  expect((await next).made).toBe(1);
});

test("a message that is read within a second is waited for", async () => {
  const { listen, finish } = listening();
  await Promise.all([listen(), finish(1)]);
  await vi.advanceTimersByTimeAsync(30_000);
  const next = listen();
  await vi.advanceTimersByTimeAsync(900);
  await finish(2);
  expect((await next).made).toBe(2);
});

test("a recent message stands in for a slow one, at once after the first time, and an older one does not", async () => {
  const { listen, finish } = listening();
  await Promise.all([listen(), finish(1)]);
  for (const [made, wait] of [
    [1, 1000],
    [2, 1],
  ]) {
    await vi.advanceTimersByTimeAsync(30_000);
    const answered = vi.fn();
    listen().then(answered);
    await vi.advanceTimersByTimeAsync(wait);
    expect(answered).toHaveBeenCalledWith({ readings: [{ made }], made });
    await vi.advanceTimersByTimeAsync(2000);
    await finish(made + 1);
    expect((await listen()).made).toBe(made + 1);
  }
  await vi.advanceTimersByTimeAsync(120_000);
  const late = listen();
  await vi.advanceTimersByTimeAsync(2000);
  await finish(4);
  expect((await late).made).toBe(4);
});
