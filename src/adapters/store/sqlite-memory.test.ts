import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { StoreAway } from "../../ports/cache.ts";
import { memoryInSqlite } from "./sqlite-memory.ts";
import { testFolder } from "./testing/folder.ts";
import { KEY, memoryContract, memoryIn } from "./testing/memory-contract.ts";

memoryContract(
  (folder = testFolder()) =>
    (key) =>
      memoryInSqlite(folder, key),
);

async function withKeyFile() {
  const folder = testFolder();
  const parts = await memoryIn(() => (key) => memoryInSqlite(folder, key === KEY ? undefined : key));
  const bytes = () => Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
  return { ...parts, folder, bytes };
}

test("reading and erasing make no file", async () => {
  const { start, folder } = await withKeyFile();
  const memory = start();
  await Promise.all([memory.context("ann"), memory.journey("ann", "j"), memory.forget("ann"), memory.tidy()]);
  await memory.amendContext("ann", { home: null });
  expect(readdirSync(folder)).toEqual([]);
});

test("its files name no person, field or place, and keep no trace of what was erased", async () => {
  const { start, query, bytes } = await withKeyFile();
  const memory = start();
  await memory.amendContext("ann-smith", { home: "Albertplatz", wheelchair: true });
  await memory.keepJourney("ann-smith", "j_0123456789ab", "Albertplatz", Infinity);
  const rows = await query("select value from contexts union select value from journeys");
  const sealed = () => rows.filter(({ value }) => bytes().includes(value));
  expect(bytes().toString("latin1")).not.toMatch(/ann-smith|Albertplatz|wheelchair|j_0123/);
  expect(sealed()).toHaveLength(3);
  await memory.forget("ann-smith");
  expect(sealed()).toEqual([]);
});

test("a data key that is set later does not lock it", async () => {
  const { start } = await withKeyFile();
  await start().amendContext("ann", { wheelchair: true });
  expect(await start("a key that the operator has set since").context("ann")).toEqual({ wheelchair: true });
});

test("one that was only begun holds nothing, and one that was restored without its marks is read", async () => {
  const begun = await withKeyFile();
  writeFileSync(join(begun.folder, "memory.begun"), "");
  writeFileSync(join(begun.folder, "memory.sqlite"), "x".repeat(9000));
  expect(await begun.start().context("ann")).toBeUndefined();

  const { start, folder } = await withKeyFile();
  await start().amendContext("ann", { wheelchair: true });
  rmSync(join(folder, "memory.made"));
  expect(await start().context("ann")).toEqual({ wheelchair: true });
});

test.each([
  ["emptied", (folder) => writeFileSync(join(folder, "memory.sqlite"), "")],
  ["deleted", (folder) => rmSync(join(folder, "memory.sqlite"))],
  ["overwritten", (folder) => writeFileSync(join(folder, "memory.sqlite"), "x".repeat(9000))],
  ["left without its key", (folder) => rmSync(join(folder, "data.key"))],
])("a file that was %s is not taken for a new one, and the fault names no path", async (_, harm) => {
  const { start, folder } = await withKeyFile();
  const first = start();
  await first.amendContext("ann", { wheelchair: true });
  await first.close();
  harm(folder);
  const fault = await start()
    .context("ann")
    .catch((error) => error);
  expect(fault).toBeInstanceOf(StoreAway);
  expect(fault.message).not.toContain(folder);
});
