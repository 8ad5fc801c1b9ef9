import { afterEach, expect, test, vi } from "vitest";
import { listenerOn } from "./listener.ts";

afterEach(() => vi.useRealTimers());

const SLOW = expect.stringContaining("still on its way");
const pass = (seconds) => vi.advanceTimersByTimeAsync(1000 * seconds);
const after = (seconds, value) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds, value));

/** Each message is new, and has its number as the time when it was made. */
function listening(takes) {
  vi.useFakeTimers();
  const channel = { read: vi.fn(() => after(takes.download ?? 0, Buffer.of(channel.read.mock.calls.length))) };
  const read = ([made]) => after(takes.reading ?? 0, { readings: [{ made }] });
  const { listen } = listenerOn(channel, read, Date.now);
  async function ask() {
    const [asked, answer] = [Date.now(), vi.fn()];
    listen().then(answer);
    while (answer.mock.calls.length === 0) await pass(0.01);
    const { made, fault } = answer.mock.calls[0][0];
    return { made, fault, waited: Math.round((Date.now() - asked) / 1000) };
  }
  return { ask, channel };
}

test.each(["download", "reading"])("a slow %s is answered without, done once, and used when ready", async (step) => {
  const { ask, channel } = listening({ [step]: 50 });
  expect(await ask()).toEqual({ fault: SLOW, waited: 4 });
  await pass(40);
  expect(await ask()).toEqual({ fault: SLOW, waited: 0 });
  expect(channel.read).toHaveBeenCalledTimes(1);
  await pass(10);
  expect(await ask()).toEqual({ made: 1, waited: 0 });
});

test("a recent message stands in for a slow one, and at once after the first time", async () => {
  const takes = { download: 0.9 };
  const { ask } = listening(takes);
  await ask();
  await pass(30);
  expect(await ask()).toEqual({ made: 2, waited: 1 });
  takes.download = 3;
  await pass(30);
  expect(await ask()).toEqual({ made: 2, waited: 1 });
  await pass(30);
  expect(await ask()).toEqual({ made: 3, waited: 0 });
  await pass(180);
  expect(await ask()).toEqual({ made: 5, waited: 3 });
});

test("an older message stands in with a word, and a slow publisher is given its time again later", async () => {
  const takes = { download: 10 };
  const { ask } = listening(takes);
  await ask();
  await pass(180);
  expect(await ask()).toEqual({ made: 1, fault: SLOW, waited: 0 });
  takes.download = 2;
  await pass(900);
  expect(await ask()).toEqual({ made: 3, waited: 2 });
});

test("a publisher that hangs is given up on, and keeps only the first question waiting", async () => {
  const { ask, channel } = listening({});
  const timeout = vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => {
    const limit = new AbortController();
    setTimeout(() => limit.abort(), ms);
    return limit.signal;
  });
  channel.read.mockImplementation((signal) => new Promise((_, fail) => signal.addEventListener("abort", fail)));
  await ask();
  await pass(120);
  expect(await ask()).toEqual({ fault: "it did not arrive within 2 minutes", waited: 0 });
  expect(channel.read).toHaveBeenCalledTimes(2);
  timeout.mockRestore();
});
