import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../adapters/http/testing/loopback.ts";
import { checkedName } from "./feed-name.ts";
import { KNOWN_FEEDS } from "./known-feeds.ts";
import { knownNamed, searchKnown } from "./known-search.ts";
import { served, setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

test.each([
  ["München", "germany-long-distance germany-regional munich"],
  ["muenchen tram", "munich"],
  ["Österreich", "vienna"],
  ["at", "vienna"],
  ["Wiener Linien", "vienna"],
  ["kobenhavn", "denmark"],
  ["GDAŃSK", "gdansk"],
  ["the Netherlands GTFS", "eurostar netherlands"],
  ["Deutsche Bahn", "germany-long-distance germany-regional"],
  ["paris, RER", "transilien"],
  ["Czech Republic", "prague"],
  ["budap", "budapest"],
  ["Norwya", "norway"],
  ["Bern", ""],
  ["Tokyo", ""],
])("%j finds %j", (words, names) => {
  expect(
    searchKnown(KNOWN_FEEDS, words)
      .map(({ name }) => name)
      .join(" "),
  ).toBe(names);
});

test("each known feed has a name of its own that leads to it, and a dated catalogue", () => {
  expect(searchKnown(KNOWN_FEEDS, "")).toEqual(KNOWN_FEEDS);
  for (const feed of KNOWN_FEEDS) {
    expect(knownNamed(KNOWN_FEEDS, checkedName(feed.name))).toBe(feed);
    expect(knownNamed(KNOWN_FEEDS, ` ${feed.name.toUpperCase().replaceAll("-", " ")}`)).toBe(feed);
    expect(feed.confirmedBy).toMatch(/\d{4}-\d\d-\d\d/);
  }
});

test("a near miss is never taken for a name, but suggests some", () => {
  expect(() => knownNamed(KNOWN_FEEDS, "helsinky")).toThrow("Did you mean finland-rail or helsinki?");
  expect(() => knownNamed(KNOWN_FEEDS, "tokyo")).toThrow("perron feeds search");
  for (const path of ["./berlin", "berlin.zip"]) expect(knownNamed(KNOWN_FEEDS, path)).toBeUndefined();
});

async function knownTown() {
  const body = await zipped(smallFeed());
  const base = await serve((_, response) => response.end(body));
  const terms = { licence: "CC-BY-4.0", credit: "Town Transport" };
  const town = { ...KNOWN_FEEDS[0], name: "town", url: `${base}/gtfs.zip`, realtime: [`${base}/live`], terms };
  return { town, ...setUp({ known: [town] }) };
}

test("a name brings the timetable, its live data and a credit that outlasts the built-in list", async () => {
  const { town, store, open } = await knownTown();
  const { feed } = await store.add("Town");
  expect(feed).toMatchObject({ name: "town", terms: town.terms, realtime: [{ origin: town.realtime[0] }] });
  const later = open({ known: [] });
  await later.update("town", { force: true });
  expect((await later.current()).feeds[0].feed.about.attribution).toBe("Town Transport, CC-BY-4.0; Buses");
});

test("live data that the operator chose stays, and the credit goes with the origin", async () => {
  const { town, store, zip } = await knownTown();
  const own = `${town.url}/own`;
  await store.add("town", { realtime: [own] });
  expect((await store.add("town")).feed.realtime).toMatchObject([{ origin: own }]);
  expect((await store.add(await zip("other.zip"), { name: "town" })).feed.terms).toBeUndefined();
  await expect(store.add("town")).rejects.toThrow("--name town");
});

test("a file of that name comes first", async () => {
  const { store, zip, home } = await knownTown();
  await zip("town", "Gamma");
  const before = fs.realpathSync(".");
  process.chdir(home);
  onTestFinished(() => process.chdir(before));
  await store.add("town");
  expect(await served(store)).toEqual(["town Gamma"]);
});
