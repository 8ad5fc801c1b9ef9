import { expect, test } from "vitest";
import { asker, credited, place, region } from "../../testing/scripted-region.ts";
import { EMPTY_GAZETTEER } from "../../testing/scripted-source.ts";

const WIEN_HBF = place("station:1", "Wien Hbf", 48.2, { uic: "8103000" });
const WIEN = place("station:2", "Wien", 48.21, { kind: "city", stations: [WIEN_HBF] });
const PARIS = place("station:3", "Paris", 48.8, { kind: "city", stations: [place("station:4", "Paris Nord", 48.8)] });
const CREDIT = { name: "stations", attribution: "Invented" };
const entry = (place, size = 2_000_000) => place && { place, names: [place.name], size, country: "AT", naming: "own" };

function world() {
  const feeds = region(
    "feeds",
    [place("feeds:1", "Altdorf", 52), place("feeds:2", "Bergheim Kirche", 52.1), place("feeds:3", "Lindau", 52.2)],
    { area: [52, 53] },
  );
  const dresden = { region: "Dresden" };
  const vvo = region(
    "vvo",
    [
      place("vvo:1", "Hauptbahnhof", 51, dresden),
      place("vvo:2", "Postplatz", 51.01, dresden),
      place("vvo:3", "Berliner Straße", 51.02, dresden),
      place("vvo:4", "Berlin Hbf", 53.5),
      place("vvo:5", "Colosseum", 51.03, { ...dresden, kind: "poi" }),
      place("vvo:6", "Prager Straße 10", 51.04, { ...dresden, kind: "address" }),
    ],
    { area: [50.5, 51.5] },
  );
  const motis = region("motis", [
    place("motis:hbf", "Hauptbahnhof", 47, { region: "München" }),
    place("motis:marien", "Marienplatz", 47.02, { region: "München" }),
    place("motis:berlin", "Berlin Hbf", 53.5),
    place("motis:bergheim", "Bergheim", 50),
    place("motis:landau", "Landau", 49),
    place("motis:cafe", "Bern", 51.05, { kind: "poi" }),
    place("motis:bern", "Bern", 46),
    place("motis:hamlet", "Bern", 54),
    place("motis:rome", "Colosseum", 41, { kind: "poi" }),
    place("motis:eiffel", "Tour Eiffel", 48.81, { kind: "poi" }),
    place("motis:sushi", "Tokyo Sushi", 45, { kind: "poi" }),
    place("motis:wien", "Wien Hauptbahnhof", 48.2, { uic: "8103000" }),
    place("motis:riga", "Rīgas Centrālā stacija", 56.905),
    place("motis:bar", "Lindau", 52.21, { kind: "poi" }),
    place("motis:meidling", "Wien Meidling", 48.17),
    place("motis:centrum", "Vienna Centrum", 48.22),
    place("motis:street", "Riga", 48.5),
    place("motis:named", "Paris Gare de Vienne", 48.82),
  ]);
  const towns = {
    vienna: { ...entry(WIEN), naming: "foreign" },
    paris: entry(PARIS),
    altdorf: entry(place("station:5", "Altdorf", 46.9, { kind: "city" }), 900),
    riga: entry(place("station:6", "Riga", 56.9, { kind: "city" })),
    landau: entry(place("station:7", "Landau", 44, { kind: "city" }), 10_000),
    "de vienne": entry(WIEN),
    vienne: entry(WIEN),
  };
  const gazetteer = {
    ...EMPTY_GAZETTEER,
    creditsFor: ({ id }) => (id.startsWith("station:") ? [CREDIT] : []),
    named: async (text) => [towns[text.toLowerCase()] ?? []].flat(),
    byCode: async (text) => entry({ FRPAR: PARIS, PARIS: WIEN, 8103000: WIEN_HBF }[text]),
    byId: async (id) => entry([WIEN, WIEN_HBF].find((one) => one.id === id)),
  };
  const ask = asker([feeds, vvo, motis], { gazetteer });
  const resolve = async (home) => (await ask("setContext", { home })).saved.home.id;
  const servicesAsked = () =>
    [vvo, motis]
      .filter(({ asked }) => asked.length > 0)
      .map(({ name }) => name)
      .join();
  return { feeds, gazetteer, ask, resolve, servicesAsked };
}

test.each([
  ["Altdorf", "feeds:1", ""],
  ["Vienna", "station:2", ""],
  ["FRPAR", "station:3", ""],
  ["PARIS", "station:3", ""],
  ["station:1", "station:1", ""],
  ["8103000", "station:1", ""],
  ["frpar", "station:3", "vvo,motis"],
  ["Postplatz", "vvo:2", "vvo"],
  ["Prager Straße 10, Dresden", "vvo:6", "vvo"],
  ["Prager Str. 10, 01069 Dresden, Germany", "vvo:6", "vvo"],
  ["Berlin Hbf", "motis:berlin", "vvo,motis"],
  ["Bergheim", "motis:bergheim", "vvo,motis"],
  ["Landau", "motis:landau", "motis"],
  ["Gare de Vienne", "motis:named", "motis"],
  ["Vienna Meidling", "motis:meidling", "motis"],
  ["Vienna Centrum", "motis:centrum", "motis"],
  ["Riga", "motis:riga", "motis"],
  ["Altdorff", "feeds:1", "vvo,motis"],
  ["Bern", "motis:bern", "vvo,motis"],
  ["Colosseum", "motis:rome", "vvo,motis"],
  ["Eiffel Tower", "motis:eiffel", "vvo,motis"],
])("%s is %s, asking [%s]", async (text, id, services) => {
  const { resolve, servicesAsked } = world();
  expect(await resolve(text)).toBe(id);
  expect(servicesAsked()).toBe(services);
});

test.each([
  ["Hauptbahnhof", "AMBIGUOUS_PLACE"],
  ["Tokyo", "PLACE_NOT_FOUND"],
])("%s alone is %s", async (text, code) => {
  await expect(world().resolve(text)).rejects.toMatchObject({ code });
});

test("the other end says whose Hauptbahnhof is meant, and who need not be asked", async () => {
  expect((await world().ask("plan", { from: "Hauptbahnhof", to: "Postplatz" })).from.id).toBe("vvo:1");
  expect((await world().ask("plan", { from: "Hauptbahnhof", to: "Marienplatz" })).from.id).toBe("motis:hbf");
  const { ask, servicesAsked } = world();
  expect((await ask("plan", { from: "Hauptbahnhof", to: "47.01,13" })).from.id).toBe("motis:hbf");
  expect(servicesAsked()).toBe("motis");
});

test("the gazetteer is credited where its place is shown", async () => {
  const { ask } = world();
  expect(credited(await ask("board", { stop: "Lindau" }))).toEqual(["feeds"]);
  const reply = await ask("board", { stop: "Vienna" });
  expect([reply.stop.id, ...credited(reply)]).toEqual(["motis:wien", "motis", "stations"]);
  expect(await ask("findPlaces", { query: "Vienna" })).toMatchObject({
    places: [WIEN, WIEN_HBF],
    credits: [CREDIT],
  });
});

test("a town of the gazetteer yields to a sight of its name beside the other end", async () => {
  const stops = [place("motis:north", "Nørreport", 55.68), place("motis:park", "Tivoli", 55.67, { kind: "poi" })];
  const town = place("station:town", "Tivoli", 42, { kind: "city", stations: [place("station:halt", "Tivoli", 42)] });
  const gazetteer = { ...EMPTY_GAZETTEER, named: async (text) => (text === "Tivoli" ? [entry(town, 55_000)] : []) };
  const ask = asker([region("motis", stops)], { gazetteer });
  expect((await ask("plan", { from: "Nørreport", to: "Tivoli" })).to.id).toBe("motis:park");
});

test("a place of another kind than was asked for settles nothing", async () => {
  const { places } = await world().ask("findPlaces", { query: "Lindau", kind: "poi" });
  expect(places.map(({ kind }) => kind)).toContain("poi");
});

test("a place of the gazetteer that no source covers is not covered", async () => {
  const ask = asker([region("vvo", [], { area: [50, 52] })], { gazetteer: world().gazetteer });
  await expect(ask("board", { stop: "FRPAR" })).rejects.toMatchObject({ code: "NOT_COVERED" });
});

test("a small town yields to a feed's district that is near the other end, or if nobody covers the town", async () => {
  const stops = [place("feeds:hbf", "Dresden Hbf", 51), place("feeds:district", "Dresden-Neustadt", 51.02)];
  const feeds = region("feeds", stops, { area: [50.5, 51.5] });
  const town = place("station:town", "Neustadt", 49, { kind: "city" });
  const dresden = entry(place("station:dresden", "Dresden", 51, { kind: "city" }), 500_000);
  const gazetteer = {
    ...world().gazetteer,
    named: async (text) => (text === "Neustadt" ? [entry(town, 50_000)] : []),
    townAt: async ({ lat }) => (lat > 50 ? dresden : undefined),
  };
  const everywhere = asker([feeds, region("motis", [])], { gazetteer });
  expect((await everywhere("plan", { from: "Neustadt", to: "Dresden Hbf" })).from.id).toBe("feeds:district");
  expect((await everywhere("plan", { from: "Neustadt", to: "48,13" })).from.id).toBe("station:town");
  expect((await asker([feeds], { gazetteer })("board", { stop: "Neustadt" })).stop.id).toBe("feeds:district");
});

test("a stop's very name is that stop, and not the bare middle of a district of that name in its city", async () => {
  const stops = [place("feeds:hbf", "Hauptbahnhof", 51), place("feeds:stop", "Weststadt", 51.02)];
  const feeds = region("feeds", [place("feeds:park", "Waldpark", 51.051), ...stops], { area: [50.5, 51.5] });
  const district = { ...entry(place("geonames:1", "Weststadt", 51.05, { kind: "city" }), 250_000), isDistrict: true };
  const gazetteer = { ...EMPTY_GAZETTEER, named: async (text) => (text === "Weststadt" ? [district] : []) };
  expect((await asker([feeds], { gazetteer })("plan", { from: "feeds:hbf", to: "Weststadt" })).to.id).toBe(
    "feeds:stop",
  );
});

test.each([500, 10_000, 15_000, 50_000])(
  "a station that its feed puts a little off is no rival to itself, at a listed size of %i",
  async (size) => {
    const stops = [place("feeds:stop", "Talheim", 51.3), place("feeds:hbf", "Hauptbahnhof", 51)];
    const feeds = region("feeds", stops, { area: [50.5, 51.5] });
    const listed = entry(place("station:1", "Dalheim", 51.306), size);
    const gazetteer = { ...EMPTY_GAZETTEER, named: async (text) => (text === "Talheim" ? [listed] : []) };
    expect((await asker([feeds], { gazetteer })("plan", { from: "feeds:hbf", to: "Talheim" })).to.id).toBe(
      "feeds:stop",
    );
  },
);
