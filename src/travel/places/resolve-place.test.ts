import { expect, test, vi } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { WordedError } from "../../model/worded-error.ts";
import { portsOver } from "../testing/scripted-source.ts";
import { findPlaces } from "./find-places.ts";
import { resolveEnds } from "./resolve-ends.ts";
import { resolvePlace } from "./resolve-place.ts";

const stop = (id, name, lat, importance = 1) => ({
  place: { id: `x:${id}`, name, kind: "stop", zone: "Europe/Berlin", position: { lat, lon: 10 } },
  importance,
});
const MATCHES = [
  stop("linz", "Linz Hbf", 48, 100),
  stop("south", "Neustadt", 48.1),
  stop("north", "Neustadt", 53),
  stop("busy", "Neustadt Ost", 50, 900),
  stop("small", "Halle (Westf)", 52),
  stop("big", "Halle (Saale) Hbf", 51, 50),
];
/** Like a live service, it answers anything with loose matches. */
const loose = {
  name: "loose",
  coverage: async () => "live",
  place: async (id) => MATCHES.find(({ place }) => place.id === id)?.place,
  findPlaces: async () => ({ value: MATCHES, credits: [{ name: "Test rail", attribution: "" }] }),
};
const failing = (code) => ({ name: "failing", findPlaces: () => Promise.reject(new WordedError(code, "No.")) });
const over = (...sources) => portsOver(sources, () => 0);
const asking = { signal: new AbortController().signal };
const resolve = (text, sources = [loose]) => resolvePlace(text, over(...sources), asking);

test.each([
  ["x:north", "x:north"],
  [" linz hauptbahnhof ", "x:linz"],
  ["Halle", "x:big"],
])("resolves %s", async (text, id) => {
  expect((await resolve(text)).id).toBe(id);
});

test.each(["38.5,-9.25", "(38.5, -9.25)", "38.5N 9.25W", "W9.25 N38.5", "38,5 -9,25", `38°30'N 9°15'0"W`])(
  "reads %s as a point in its own zone",
  async (text) => {
    expect(await resolve(text, [])).toMatchObject({ id: "38.5,-9.25", kind: "address" });
    expect((await resolve("38.72,-9.14", [])).zone).toBe("Europe/Lisbon");
  },
);

test.each(["91,10", "50.1,181", " ", "a".repeat(201)])("refuses %s", async (text) => {
  await expect(resolve(text)).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

test("a real tie lists its candidates, and a busier near match is not among them", async () => {
  await expect(inWords(resolve("Neustadt"))).rejects.toMatchObject({
    code: "AMBIGUOUS_PLACE",
    message: expect.stringContaining('"Neustadt" (id x:north)'),
    candidates: [{ id: "x:south" }, { id: "x:north" }],
  });
});

test("the other end breaks a tie, whichever end is tied", async () => {
  expect((await resolveEnds("Neustadt", "Linz", over(loose), asking)).from.id).toBe("x:south");
  expect((await resolveEnds("53.1,10", "Neustadt", over(loose), asking)).to.id).toBe("x:north");
});

test.each(["Tokyo", "Graz Hbf"])("%s is not found among loose matches", async (text) => {
  await expect(inWords(resolve(text))).rejects.toMatchObject({
    code: "PLACE_NOT_FOUND",
    message: expect.stringMatching(/"Test rail".*not be covered.*"Linz Hbf"/),
  });
});

test("a source's failure is told only if no other source has the place", async () => {
  expect((await resolve("Linz", [failing("NOT_COVERED"), loose])).id).toBe("x:linz");
  await expect(resolve("Linz", [failing("NOT_COVERED")])).rejects.toMatchObject({ code: "NOT_COVERED" });
  await expect(resolve("Graz", [failing("SERVICE_UNAVAILABLE"), loose])).rejects.toMatchObject({ retryable: true });
});

const find = (question) => findPlaces(question, over(loose), asking);

test("finding gives five places with their distances, or the one with that id", async () => {
  const { places } = await find({ near: "48,10" });
  expect(places).toHaveLength(5);
  expect(places[1].distanceMetres).toBe(11_120);
  expect(await find({ query: "x:big" })).toMatchObject({ places: [{ id: "x:big" }], credits: [{ name: "Test rail" }] });
});

test.each([{}, { query: "Linz", radiusMetres: 500 }])("finding refuses %o", async (question) => {
  await expect(find(question)).rejects.toMatchObject({ code: "INVALID_INPUT" });
});

test("an id at one end leaves one search for the name at the other, and two ids look up no town", async () => {
  const feeds = { ...loose, name: "feeds", findPlaces: vi.fn(loose.findPlaces) };
  const ports = over(feeds);
  ports.gazetteer = { ...ports.gazetteer, townAt: vi.fn(ports.gazetteer.townAt) };
  await resolveEnds("x:linz", "x:north", ports, asking);
  expect(ports.gazetteer.townAt).not.toHaveBeenCalled();
  expect((await resolveEnds("Neustadt", "x:linz", ports, asking)).from.id).toBe("x:south");
  expect(feeds.findPlaces).toHaveBeenCalledOnce();
});
