import { expect, test } from "vitest";
import { asker, place, region } from "../testing/scripted-region.ts";
import { caller } from "../testing/scripted-source.ts";
import { handOver, handOverStop } from "./hand-over.ts";

const stops = (name) => [
  place(`${name}:tram`, "Wiener Platz", 51.0001),
  place(`${name}:hbf`, "Hauptbahnhof", 51.002, { region: "Dresden" }),
  place(`${name}:north`, "Neustadt", 51.02, { uic: "8010089" }),
];
const service = region("service", stops("service"));
const HBF = place("x:hbf", "Dresden Hbf", 51);
const NORTH = place("x:north", "Drážďany-Nové Město", 51.03, { uic: "8010089" });
const city = (...stations) => place("x:city", "Dresden", 51.01, { kind: "city", stations });

test.each([
  ["by its number", NORTH, "service:north"],
  ["by its name, before a nearer stop", HBF, "service:hbf"],
  ["by position if no name fits", place("x:1", "Lindenallee", 51), "x:1"],
  ["never to a namesake far away", place("x:1", "Neustadt", 53, { uic: "8010089" }), "x:1"],
  ["for a city as its main station", city(NORTH, HBF), "service:hbf"],
  ["for a city of termini as its position", city(NORTH, NORTH), "x:city"],
])("a place goes %s", async (_, foreign, id) => {
  expect((await handOver(foreign, service, caller)).id).toBe(id);
});

test("the feeds get all of a city's stations", async () => {
  const { stations } = await handOver(city(HBF, NORTH), region("feeds", stops("feeds")), caller);
  expect(stations.map(({ id }) => id)).toEqual(["feeds:hbf", "feeds:north"]);
});

test("a board is that of the nearest stop, if one is near", async () => {
  expect((await handOverStop(place("x:1", "Lindenallee", 51), service, caller)).id).toBe("service:tram");
  await expect(handOverStop(place("x:1", "Lindenallee", 52), service, caller)).rejects.toMatchObject({
    code: "NOT_COVERED",
  });
});

test("the reply names the stop used, and an id as towards becomes that source's name", async () => {
  const reply = await asker([service, region("x", [HBF, NORTH])])("board", { stop: "x:hbf", towards: "x:north" });
  expect(reply.stop.id).toBe("service:hbf");
  expect(service.asked.at(-1).query.towards).toBe("Neustadt");
});
