import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { DAY } from "../../model/time.ts";
import { backdate, served, setUp } from "./testing/scratch-store.ts";

const disk = vi.hoisted(() => ({ busyRenames: 0, lockFault: undefined, lockTries: 0 }));
const fault = vi.hoisted(() => (code, errno) => Object.assign(new Error(code), { code, errno }));

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  const tries = new Map();
  async function rename(from, to) {
    tries.set(to, (tries.get(to) ?? 0) + 1);
    if (tries.get(to) <= disk.busyRenames) throw fault("EPERM", -1);
    tries.delete(to);
    return real.rename(from, to);
  }
  return { ...real, rename };
});
vi.mock("node:timers/promises", async (original) => {
  const { setTimeout } = await original();
  return { setTimeout: (ms, ...rest) => setTimeout(ms > 1000 ? ms : 1, ...rest) };
});
vi.mock("proper-lockfile", async (original) => {
  const { default: real } = await original();
  async function lock(...args) {
    disk.lockTries++;
    if (disk.lockFault) throw disk.lockFault;
    return real.lock(...args);
  }
  return { default: { lock } };
});

afterEach(() => void Object.assign(disk, { busyRenames: 0, lockFault: undefined }));

test("an import and a compiling anew outlast a virus scanner that holds their new files", async () => {
  const { store, zip, stored } = setUp();
  disk.busyRenames = 3;
  await store.add(await zip("city.zip"));
  fs.rmSync(stored("compiled"));
  expect(await served(store)).toEqual(["city Beta"]);
  expect(fs.existsSync(stored("compiled"))).toBe(true);
});

test("a file that is never let go is blamed on another program, and the old feed stays", async () => {
  const { store, zip } = setUp();
  await store.add(await zip("city.zip"));
  disk.busyRenames = Infinity;
  await expect(store.add(await zip("city.zip", "Gamma"))).rejects.toThrow("virus scanner");
  expect(await served(store)).toEqual(["city Beta"]);
});

test("on a read-only disk, each change says so at its first try", async () => {
  const { store, zip } = setUp();
  const path = await zip("city.zip");
  await store.add(path);
  Object.assign(disk, { lockFault: fault("EROFS", -30), lockTries: 0 });
  for (const change of [() => store.add(path), () => store.update("city"), () => store.remove("city")]) {
    await expect(change()).rejects.toThrow("The data folder is read-only");
  }
  expect(disk.lockTries).toBe(3);
  expect(await served(store)).toEqual(["city Beta"]);
});

test.each([
  ["read-only", fault("EROFS", -30)],
  ["locked", fault("ELOCKED")],
])("a server that stops does not go on waiting to refresh a %s folder", async (_, lockFault) => {
  const { store, zip, listFile } = setUp();
  await store.add(await zip("city.zip"));
  backdate(listFile, DAY);
  Object.assign(disk, { lockFault, lockTries: 0 });
  const stopping = new AbortController();
  const refreshing = store.refreshDaily({ filesToo: true, log: { warn() {} }, signal: stopping.signal });
  await vi.waitUntil(() => disk.lockTries > 0, { interval: 1, timeout: 20_000 });
  stopping.abort();
  const tries = disk.lockTries;
  await refreshing;
  expect(disk.lockTries).toBe(tries);
});
