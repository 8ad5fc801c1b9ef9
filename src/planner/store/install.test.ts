import fs from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { serve } from "../../adapters/http/testing/loopback.ts";
import { served, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

/** A publisher that tells its versions apart by one header, and records how it answered. */
async function publishing(header = "etag", condition = "if-none-match") {
  const publisher = { version: "1", body: await zipped(smallFeed()), statuses: [] };
  const base = await serve((request, response) => {
    const status = request.headers[condition] === publisher.version ? 304 : 200;
    publisher.statuses.push(status);
    response.writeHead(status, { [header]: publisher.version }).end(publisher.body);
  });
  const scratch = setUp();
  await scratch.store.add(`${base}/city.zip`);
  const update = async (options) => (await scratch.store.update("city", options)).change;
  return { publisher, update, ...scratch };
}

test.each([
  ["etag", "if-none-match"],
  ["last-modified", "if-modified-since"],
])("by its %s, only what changed is fetched, and only new bytes are imported", async (header, condition) => {
  const { publisher, update, store } = await publishing(header, condition);
  const holdings = await store.current();
  expect(await update()).toBe("unchanged");
  publisher.version = "2";
  expect([await update(), await update()]).toEqual(["unchanged", "unchanged"]);
  expect(await store.current()).toBe(holdings);
  expect(await update({ force: true })).toBe("replaced");
  Object.assign(publisher, { version: "3", body: await zipped(smallFeed("Gamma")) });
  expect(await update()).toBe("replaced");
  expect(publisher.statuses).toEqual([200, 304, 200, 304, 200, 200]);
  expect(await served(store)).toEqual(["city Gamma"]);
});

test("a link that now leads to another file is fetched, however old that file is", async () => {
  const files = { "/a": await zipped(smallFeed()), "/b": await zipped(smallFeed("Gamma")) };
  let location = "/a";
  const base = await serve(({ url, headers }, response) => {
    if (url === "/city.zip") response.writeHead(302, { location }).end();
    else response.writeHead(headers["if-modified-since"] ? 304 : 200, { "last-modified": "then" }).end(files[url]);
  });
  const { store } = setUp();
  await store.add(`${base}/city.zip`);
  expect((await store.update("city")).change).toBe("unchanged");
  location = "/b";
  await store.update("city");
  expect(await served(store)).toEqual(["city Gamma"]);
});

test("an update mends damaged files, although the publisher has nothing new", async () => {
  const { update, stored } = await publishing();
  for (const damage of [
    () => fs.writeFileSync(stored("gtfs.zip"), fs.readFileSync(stored("gtfs.zip")).reverse()),
    () => fs.truncateSync(stored("compiled"), 100),
    () => fs.rmSync(stored(""), { recursive: true }),
  ]) {
    damage();
    expect([await update(), await update()]).toEqual(["replaced", "unchanged"]);
  }
});

test("a folder changes with its tables' bytes, not with their dates", async () => {
  const { store, save } = setUp();
  const paths = Object.entries(smallFeed()).map(([name, text]) => save(`town/${name}`, text));
  await store.add(dirname(paths[0]));
  fs.utimesSync(paths[0], 1e9, 1e9);
  expect((await store.update("town")).change).toBe("unchanged");
  save("town/stops.txt", smallFeed("Zeta")["stops.txt"]);
  expect((await store.update("town")).change).toBe("replaced");
});

test("a list without checksums opens, and gains them at its first update", async () => {
  const { update, store, listFile } = await publishing();
  const { sha256, validators, checkedAt, ...entry } = JSON.parse(fs.readFileSync(listFile, "utf8")).feeds[0];
  fs.writeFileSync(listFile, JSON.stringify({ version: 1, feeds: [entry] }));
  expect(await served(store)).toEqual(["city Beta"]);
  expect([await update(), await update()]).toEqual(["replaced", "unchanged"]);
});
