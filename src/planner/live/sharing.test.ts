import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { importWith } from "../../formats/gtfs/testing/gtfs.ts";
import { sharedLive } from "./sharing.ts";

test("a question does not wait without end for another feed's runs to be matched, and is told so", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  const { feed } = await importWith({});
  const lender = { snapshot: { runs: Array(10).fill({ slot: -1, day: 0 }) }, notes: [] };
  const slowSearch = vi.fn(() => vi.advanceTimersByTime(1000) && []);
  const feeds = ["plain", "live"].map((name) => ({ name, feed }));
  const liveOf = sharedLive(feeds, [undefined, { now: async () => lender }], slowSearch, () => [0, 1]);
  expect((await liveOf(0)).notes).toMatchObject([{ code: "live_data_unused", feed: "live" }]);
  expect(slowSearch.mock.calls.length).toBeLessThan(10);
  while (slowSearch.mock.calls.length < 10) await setImmediate();
  await setImmediate();
  expect(await liveOf(0)).toBeUndefined();
});
