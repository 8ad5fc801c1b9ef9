import { expect, test, vi } from "vitest";
import { HOUR } from "../../model/time.ts";
import { backdate, setUp } from "./testing/scratch-store.ts";

// Each server looks once and stops, where it would sleep until its next look.
const sleeping = vi.hoisted(() => new WeakMap());
vi.mock("node:timers/promises", () => ({
  setTimeout: async (_ms, _value, { signal }) => sleeping.get(signal).abort(),
}));

test("a feed is tried once a day, through restarts, failures and several servers", async () => {
  const { store, open, zip, listFile } = setUp();
  await store.add(await zip("city.zip"));

  async function triesAfter(hours, update = (name) => store.update(name)) {
    backdate(listFile, hours * HOUR);
    const counted = vi.fn(update);
    const log = { info() {}, warn() {} };
    const servers = [new AbortController(), new AbortController()];
    for (const server of servers) sleeping.set(server.signal, server);
    await Promise.all(servers.map(({ signal }) => open().refreshDaily({ update: counted, log, signal })));
    return counted.mock.calls.length;
  }

  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1)).toBe(1);
  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1, () => Promise.reject(new Error("down")))).toBe(1);
  expect(await triesAfter(23)).toBe(0);
  expect(await triesAfter(1)).toBe(1);
});
