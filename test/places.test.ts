import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const [TRAM, BUS, INTERCITY, REGIONAL] = [0, 3, 102, 106];
const hourly = (line, mode, ...stops) =>
  [9, 10, 11, 12].flatMap((hour) =>
    [stops, stops.toReversed()].map((calls) => [
      line,
      mode,
      calls.map((stop, at) => `${stop} ${hour}:${10 + 5 * at}`).join(", "),
    ]),
  );

// Invented runs between real places, so that the gazetteer has a say.
const RAIL = gtfs({
  stops: {
    koeln: ["Köln Hbf", 50.943, 6.9587],
    deutz: ["Köln Messe/Deutz", 50.9409, 6.975],
    main: ["Frankfurt (Main) Hbf", 50.107, 8.6632],
    fra: ["Frankfurt(M) Flughafen Fernbf", 50.0531, 8.5701],
    fulda: ["Fulda", 50.5547, 9.6841],
    muenchen: ["München Hbf", 48.1402, 11.5583],
    ost: ["Ostbahnhof", 48.1274, 11.605],
    yard: ["München Nord Rbf", 48.1935, 11.52],
    berlin: ["Berlin Hbf", 52.525, 13.3694],
    oder: ["Frankfurt (Oder)", 52.3366, 14.5464],
    guben: ["Guben", 51.9587, 14.7083],
    ulm: ["Ulm Hbf", 48.3994, 9.9826],
    neuulm: ["Neu-Ulm", 48.3931, 10.0052],
    avignon: ["Avignon", 43.9419, 4.8053],
    tgv: ["Avignon TGV", 43.9217, 4.786],
    lyon: ["Lyon Part Dieu", 45.7606, 4.8594],
    paris: ["Paris Gare de Lyon", 48.8449, 2.3735],
    misplaced: ["Amsterdam Cs (nl)", 52.35, 4.9167],
    garibaldi: ["Milano Porta Garibaldi", 45.4847, 9.1875],
    t1: ["Malpensa Aeroporto T1", 45.6271, 8.7112],
    t2: ["Malpensa Aeroporto T2", 45.649, 8.722],
  },
  trips: [
    ...hourly("ICE 1", INTERCITY, "koeln", "fra", "main", "fulda", "berlin"),
    ...hourly("ICE 2", INTERCITY, "main", "ulm", "muenchen"),
    ...hourly("RE 3", REGIONAL, "berlin", "oder", "guben"),
    ...hourly("RE 4", REGIONAL, "ulm", "neuulm", "yard", "muenchen", "ost"),
    ...hourly("RE 5", REGIONAL, "koeln", "deutz"),
    ...hourly("ICE 9", INTERCITY, "misplaced", "koeln"),
    ...hourly("TGV 6", INTERCITY, "paris", "lyon", "tgv"),
    ...hourly("TER 7", REGIONAL, "lyon", "avignon"),
    ...hourly("RE 8", REGIONAL, "garibaldi", "t1", "t2"),
  ],
});
const LOMBARDY = gtfs({
  stops: { brescia: ["Brescia", 45.5325, 10.2128], cologne: ["Cologne", 45.5745, 9.9435] },
  trips: hourly("R 1", REGIONAL, "brescia", "cologne"),
});
const NAMESAKES = gtfs({
  stops: {
    roemer: ["Frankfurt (Main) Römerstadt", 50.1535, 8.6365],
    nidda: ["Frankfurt (Main) Niddapark", 50.1465, 8.6425],
    antioch: ["Antioch", 37.9954, -121.7804],
    embarcadero: ["Embarcadero", 37.7929, -122.397],
  },
  trips: [...hourly("U1", TRAM, "roemer", "nidda"), ...hourly("Y", REGIONAL, "antioch", "embarcadero")],
});
const TOWN = gtfs({
  stops: {
    gare: ["Gare Centrale", 48.5851, 7.7345, { stop_code: "4711" }],
    fer: ["Homme de Fer", 48.5841, 7.7445, { stop_code: "H208" }],
    cop: ["Copenhague", 48.5765, 7.7805],
    colmar: ["Route de Colmar", 48.5605, 7.7535],
    corner: ["Obernai-Lyon", 48.5785, 7.735],
    broglie: ["Broglie", 48.5852, 7.7505],
    lycee: ["Lycée Kléber", 48.595, 7.7585],
    street1: ["Rue Mélanie", 48.603, 7.785],
    street2: ["Rue Mélanie", 48.61, 7.792],
    centre1: ["Centre", 48.68, 7.71],
    lavoir: ["Lavoir", 48.684, 7.71],
    centre2: ["Centre", 48.47, 7.6],
    moulin: ["Moulin", 48.474, 7.6],
  },
  trips: [
    ...hourly("A", TRAM, "corner", "gare", "fer", "broglie", "lycee", "cop", "colmar"),
    ...hourly("15", BUS, "fer", "street1", "street2"),
    ...hourly("20", BUS, "centre1", "lavoir", "moulin", "centre2"),
  ],
});

const perron = {};
beforeAll(async () => {
  const dataDir = await addFeed("rail", RAIL);
  await addFeed("lombardy", LOMBARDY, { dataDir });
  await addFeed("namesakes", NAMESAKES, { dataDir });
  await addFeed("town", TOWN, { dataDir });
  Object.assign(perron, await connect({ dataDir, env: { PERRON_NOW: "2027-01-15T08:00:00+01:00" } }));
});
afterAll(() => perron.close());

const board = (stop, more) => perron.ask("get_departures", { stop, ...more });
const plan = (from, to) => perron.ask("plan_journey", { from, to });

describe("a name", () => {
  test.each([
    ["Keulen", "rail:koeln"],
    ["Monaco di Baviera", "rail:muenchen"],
    ["Мюнхен", "rail:muenchen"],
    ["Munihc", "rail:muenchen"],
    ["Munich East", "rail:ost"],
    ["Cologne central station", "rail:koeln"],
    ["Deutz", "rail:deutz"],
    ["Amsterdam Centraal", "rail:misplaced"],
    ["Ulm", "rail:ulm"],
    ["Neu-Ulm", "rail:neuulm"],
    ["Gare de Lyon", "rail:paris"],
    ["Lyon", "rail:lyon"],
    ["Cologne, Italy", "lombardy:cologne"],
    ["FRA", "rail:fra"],
    ["aéroport de Francfort", "rail:fra"],
    ["Malpensa terminal 2", "rail:t2"],
    ["gare de Strasbourg", "town:gare"],
    ["4711", "town:gare"],
    ["h208", "town:fer"],
    ["Ulmer Hauptbahnhof", "rail:ulm"],
  ])("%s is %s", async (text, id) => {
    expect((await board(text)).stop.id).toBe(id);
  });

  test.each([
    ["Munich airport", "München Nord Rbf"],
    ["Colmar", "Centre"],
    ["Obernai", "Centre"],
    ["Kempten", "Neu-Ulm"],
  ])("%s is known but not served, and the nearest stop is %s", async (text, nearest) => {
    await expect(board(text)).rejects.toThrow(
      new RegExp(`^NOT_COVERED: .*nearest is "${nearest}" \\(id .+\\), \\d+ km`),
    );
  });

  test.each([
    "4712",
    "place Kléber",
    "Köln Zoo",
    "Fulda Ost",
    "Kiel airport",
    "airport bus",
    "Köln Düsseldorf",
    "Broglie France",
    "Hamburger Bahnhof",
  ])("%s is not taken for another", async (text) => {
    await expect(board(text)).rejects.toThrow(/^PLACE_NOT_FOUND/);
  });

  test("of a main station is not that of another station in its city", async () => {
    expect((await perron.ask("find_places", { query: "Milano Centrale" })).places[0].name).toBe("Milano Centrale");
  });

  test("of a square finds the stop that is named after it, and says so", async () => {
    const { stop, notes } = await board("place Broglie");
    expect(stop.id).toBe("town:broglie");
    expect(notes.join()).toContain('taken to mean "Broglie" in "Strasbourg, France"');
  });

  test("with a slip is said to be a guess", async () => {
    expect((await board("Fuldda")).notes.join()).toMatch(/"Fuldda" was taken to mean "Fulda".*Check/);
  });

  test("of a terminus needs no city", async () => {
    expect((await perron.ask("find_places", { query: "Euston" })).places[0].name).toBe("London Euston");
  });

  test("in another language is a direction too", async () => {
    const { departures } = await board("Fulda", { towards: "Colonia" });
    expect([...new Set(departures.map(({ towards }) => towards))]).toEqual(["Köln Hbf"]);
  });
});

describe("namesakes", () => {
  test.each([
    ["Berlin", "Frankfurt", "rail:main"],
    ["Fulda", "Cologne", "rail:koeln"],
    ["Brescia", "Cologne", "lombardy:cologne"],
    ["Homme de Fer", "Copenhague", "town:cop"],
    ["Paris", "Lyon", "rail:lyon"],
    ["Malpensa airport", "city centre", "rail:garibaldi"],
    ["Fulda", "the airport", "rail:fra"],
    ["Broglie", "to the station", "town:gare"],
    ["Lavoir", "Centre", "town:centre1"],
  ])("from %s, %s is %s, and so on the way back", async (other, text, id) => {
    expect((await plan(other, text)).to.id).toBe(id);
    expect((await plan(text, other)).from.id).toBe(id);
  });

  test("a city's name is not lost to a stop in another feed", async () => {
    await expect(plan("Berlin", "Copenhague")).rejects.toThrow(/^NOT_COVERED: "København"/);
    expect((await plan("Brescia", "Köln")).to.id).toBe("rail:koeln");
  });

  test("from a whole town, a name is another town before it is one of its own stops", async () => {
    await expect(plan("Strasbourg", "Copenhague")).rejects.toThrow(/^NOT_COVERED: "København"/);
  });

  test("an id is never said to be a guess", async () => {
    const { notes = [] } = await plan("rail:koeln", "rail:berlin");
    expect(notes.join()).not.toContain("taken to mean");
  });

  test("the one that won by its size names the other", async () => {
    expect((await board("Frankfurt")).notes.join()).toMatch(/could also be "Frankfurt \(Oder\)".*rail:oder/);
    expect((await board("Rue Mélanie")).notes.join()).toMatch(/could also be "Rue Mélanie".*town:street2/);
  });

  test.each([
    ["Römerstadt", "Niddapark"],
    ["Niddapark", "Römerstadt"],
    ["Embarcadero", "Antioch"],
    ["Antioch", "Embarcadero"],
  ])("from %s to %s, a far town under a foreign name is no rival", async (from, to) => {
    expect(((await plan(from, to)).notes ?? []).join()).not.toContain("could also be");
  });

  test("a real tie is a question whose candidates can be told apart", async () => {
    await expect(board("Centre")).rejects.toThrow(
      /^AMBIGUOUS_PLACE(?=.*near "Lavoir" \(id town:centre1)(?=.*"Moulin")/,
    );
    await expect(plan("Guben", "Frankfurt")).rejects.toThrow(/^AMBIGUOUS_PLACE(?=.*rail:oder)(?=.*rail:main)/);
  });
});

describe("a place of several stations", () => {
  test.each([
    ["Avignon", ["rail:avignon", "rail:tgv"]],
    ["Malpensa airport", ["rail:t1", "rail:t2"]],
  ])("%s has %j, and an id that leads back to it", async (query, ids) => {
    const [{ id }, ...stations] = (await perron.ask("find_places", { query })).places;
    expect(stations.map((station) => station.id).sort()).toEqual(ids);
    const { stop, departures } = await board(id);
    expect(stop.id).toBe(id);
    expect(departures.length).toBeGreaterThan(0);
  });

  test("a town's high-speed station counts", async () => {
    expect((await plan("Paris", "Avignon")).journeys[0].legs.at(-1).to.id).toBe("rail:tgv");
  });
});
