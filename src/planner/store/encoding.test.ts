import fs from "node:fs";
import { dirname } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { served, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

function savedAs(encoding, terminus) {
  const files = smallFeed(terminus);
  return zipped({ ...files, "stops.txt": iconv.encode(files["stops.txt"], encoding) });
}

/** A data folder as release 0.1.0 wrote it. "coast" is Windows-1252 with one accent; "edited" has one such row in UTF-8. */
function setUpFormat1() {
  const scratch = setUp();
  fs.cpSync(new URL("testing/format-1", import.meta.url), dirname(scratch.listFile), { recursive: true });
  return { ...scratch, listed: () => JSON.parse(fs.readFileSync(scratch.listFile, "utf8")) };
}

test("a chosen code page holds for compiling anew, updates and replacements, until it is given up", async () => {
  const { store, open, save, stored } = setUp();
  const path = save("city.zip", await savedAs("cp852", "Łódź"));
  const { recoded } = await store.add(path, { encoding: "CP852" });
  expect(recoded).toEqual([{ file: "stops.txt", encoding: "cp852", example: "Łódź" }]);
  fs.rmSync(stored("compiled"));
  expect(await served(open())).toEqual(["city Łódź"]);

  for (const [encoding, renew] of [
    ["utf-8", () => store.update("city")],
    ["cp852", () => store.update("city")],
    ["cp852", () => store.add(path)],
  ]) {
    save("city.zip", await savedAs(encoding, "Třeboň"));
    expect(await renew()).toMatchObject({ change: "replaced", feed: { encoding: "cp852" } });
    expect(await served(store)).toEqual(["city Třeboň"]);
  }
  const detected = await store.add(path, { encoding: "auto" });
  expect(detected.feed.encoding).toBeUndefined();
  expect(detected.recoded).toHaveLength(1);
});

test("a code page that was found holds for an update with less to go by", async () => {
  const { store, save } = setUp();
  await store.add(save("city.zip", await savedAs("windows-1252", "Hôtel de Ville à Besançon Aéroport")));
  save("city.zip", await savedAs("windows-1252", "Sète"));
  await store.update("city");
  expect(await served(store)).toEqual(["city Sète"]);
});

test("an unknown code page is refused before anything is stored", async () => {
  const { store, zip } = setUp();
  await expect(store.add(await zip("city.zip"), { encoding: "latin-99" })).rejects.toThrow("no code page");
  expect(await store.list()).toEqual([]);
});

test("the feeds of a list of format 1 are compiled anew as they were read", async () => {
  const { store, listed } = setUpFormat1();
  const before = listed();
  expect(await served(store)).toEqual(["coast Sète", "edited Mödling", "plain Łódź"]);
  expect(Buffer.from((await store.current()).feeds[1].feed.stops.name.bytes).toString()).toContain("Vöslau");
  expect(listed()).toEqual(before);
});

test("a list of format 1 is kept whole by the first change, which makes it format 2", async () => {
  const { store, zip, listed } = setUpFormat1();
  const { feeds } = listed();
  await store.add(await zip("city.zip"));
  expect(listed()).toMatchObject({ version: 2, feeds: [...feeds, { name: "city" }] });
  expect(await served(store)).toEqual(["coast Sète", "edited Mödling", "plain Łódź", "city Beta"]);
});

test("an update keeps the reading of format 1 only where a table needs it", async () => {
  const { store, save, listed, listFile } = setUpFormat1();
  const list = listed();
  list.feeds[0].origin = save("coast.zip", await savedAs("windows-1252", "Liège"));
  list.feeds[2].origin = save("plain.zip", await savedAs("utf-8", "Łomża"));
  fs.writeFileSync(listFile, JSON.stringify(list));
  await store.update("coast");
  await store.update("plain");
  expect(await served(store)).toEqual(["coast Liège", "edited Mödling", "plain Łomża"]);
  expect(listed().feeds[2].encoding).toBeUndefined();
});
