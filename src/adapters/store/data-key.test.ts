import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataKey } from "./data-key.ts";
import { testFolder } from "./testing/folder.ts";

function folder() {
  const dataDir = testFolder();
  return { dataDir, databasePath: join(dataDir, "orders.sqlite"), setting: undefined };
}
const KEY = "0123456789abcdef".repeat(2);

test("a key is made once for each folder, for its owner alone", async () => {
  const sources = folder();
  const keys = await Promise.all([dataKey(sources), dataKey(sources), dataKey(folder())]);
  expect(keys[1]).toBe(keys[0]);
  expect(keys[2]).not.toBe(keys[0]);
  expect(Buffer.from(keys[0], "base64")).toHaveLength(32);
  expect(readdirSync(sources.dataDir)).toEqual(["data.key"]);
  if (process.platform !== "win32") expect(statSync(join(sources.dataDir, "data.key")).mode & 0o777).toBe(0o600);
});

test("the setting is used as it is, and never written down", async () => {
  const sources = folder();
  expect(await dataKey({ ...sources, setting: ` ${KEY}\n` })).toBe(KEY);
  expect(readdirSync(sources.dataDir)).toEqual([]);
  await expect(dataKey({ ...sources, setting: "hunter2" })).rejects.toThrow(/^PERRON_DATA_KEY is shorter than 32/);
});

test("a database without its key gets no new one", async () => {
  const sources = folder();
  writeFileSync(sources.databasePath, "");
  await expect(dataKey(sources)).rejects.toThrow(/key is missing.*restore .*data.key/);
  expect(readdirSync(sources.dataDir)).toEqual(["orders.sqlite"]);
});

test("a key file may have been saved by an editor, but not emptied", async () => {
  const sources = folder();
  writeFileSync(join(sources.dataDir, "data.key"), `\uFEFF${KEY}\r\n`);
  expect(await dataKey(sources)).toBe(KEY);
  writeFileSync(join(sources.dataDir, "data.key"), "");
  await expect(dataKey(sources)).rejects.toThrow(/data.key is shorter.*Restore/);
});
