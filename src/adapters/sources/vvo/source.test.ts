import { expect, onTestFinished, test } from "vitest";
import { fakeVvo } from "../../../../test/fakes/vvo.ts";
import { dresdenWorld, FIRST_HOUR } from "../../../../test/fakes/world.ts";
import { inWords } from "../../../mcp/testing/in-words.ts";
import { HOUR, MINUTE } from "../../../model/time.ts";
import { inArea, loadGrid } from "./area.ts";
import { connected, context } from "./testing/connected.ts";

const EIGHT = FIRST_HOUR + 8 * HOUR;

async function setUp() {
  const world = dresdenWorld();
  const fake = await fakeVvo(world);
  onTestFinished(fake.close);
  const source = connected(fake.url, EIGHT);
  const [a, b, c, d] = await Promise.all(world.stops.map(({ id }) => source.place(`vvo:${id}`, context)));
  const board = (query) => source.board({ stop: a, time: EIGHT, arrivals: false, count: 3, ...query }, context);
  const plan = (query) => source.plan({ from: a, to: d, time: EIGHT, arriveBy: false, count: 3, ...query }, context);
  const trip = async ({ ref }) => (await source.trip(ref, context)).value;
  return { world, fake, source, a, b, c, d, board, plan, trip };
}

test("turns Gauss-Krüger metres into degrees and back", async () => {
  const grid = await loadGrid();
  const position = grid.positionOf(4621643, 5657517);
  expect(position).toEqual({ lat: expect.closeTo(51.03993, 4), lon: expect.closeTo(13.73291, 4) });
  expect(grid.metresOf(position)).toEqual({ east: 4621643, north: 5657517 });
  expect(grid.positionOf(0, 0)).toBeUndefined();
});

test.each([
  ["Riesa", 51.309, 13.287, true],
  ["Hoyerswerda", 51.434, 14.232, true],
  ["Schöna", 50.876, 14.236, true],
  ["Altenberg", 50.765, 13.755, true],
  ["Sebnitz", 50.977, 14.268, true],
  ["Nossen", 51.06, 13.292, true],
  ["Bautzen", 51.173, 14.429, false],
  ["Bischofswerda", 51.125, 14.181, false],
  ["Freiberg", 50.909, 13.345, false],
  ["Děčín", 50.773, 14.201, false],
])("knows whether %s is in the area", (_name, lat, lon, inside) => {
  expect(inArea({ lat, lon })).toBe(inside);
});

test("fetches lines only when asked, and nothing for places elsewhere", async () => {
  const { source, fake, a, plan } = await setUp();
  const bern = { id: "46.95,7.44", name: "Bern", kind: "address", position: { lat: 46.95, lon: 7.44 } };
  fake.requests.length = 0;
  expect(await source.place("ojp:8507000", context)).toBeUndefined();
  expect((await source.findPlaces({ near: bern.position, limit: 3 }, context)).value).toEqual([]);
  await expect(plan({ to: bern })).rejects.toMatchObject({ code: "NOT_COVERED" });
  await expect(plan({ time: EIGHT + 9000 * HOUR })).rejects.toMatchObject({ code: "NOT_COVERED" });
  const [plain] = (await source.findPlaces({ text: "Ahorntal", limit: 3 }, context)).value;
  expect(plain).toEqual({ place: a, aliases: ["Dresden Ahorntal"] });
  expect(fake.requests).toHaveLength(1);
  const [{ place }] = (await source.findPlaces({ near: a.position, limit: 1, withLines: true }, context)).value;
  expect(place.lines.map(({ line, mode }) => `${mode} ${line}`)).toEqual(["regional RE 1", "bus 61"]);
});

test.each([-10, -1, 0, 5, 70, 400])("finds the very run again when it is %i minutes late", async (delay) => {
  const { world, board, trip } = await setUp();
  const [entry] = (await board()).value.entries;
  world.run("regional-8").delay = delay;
  expect((await trip(entry)).calls[0].departure).toEqual({ planned: EIGHT, expected: EIGHT + delay * MINUTE });
});

test("takes neither a late run ahead nor the next one for the run asked about", async () => {
  const { world, board, trip } = await setUp();
  const [entry] = (await board()).value.entries;
  world.run("regional-7").delay = 59;
  expect((await trip(entry)).calls[0].departure).toEqual({ planned: EIGHT });
  world.runs.splice(world.runs.indexOf(world.run("regional-8")), 1);
  expect(await trip(entry)).toBeUndefined();
});

test("a ride's trip has the ride's own arrival, and its cancellation", async () => {
  const { world, plan, trip } = await setUp();
  const [ride] = (await plan()).value.journeys[0].legs;
  expect((await trip(ride)).calls[1]).toMatchObject({ stop: ride.to.stop, arrival: { planned: EIGHT + 20 * MINUTE } });
  world.run("regional-8").cancelled = true;
  expect((await trip(ride)).cancelled).toBe(true);
});

test("filters a board across pages, and by the stops that follow", async () => {
  const { board, b, trip } = await setUp();
  const lines = async (query) => (await board(query)).value.entries.map(({ line }) => line);
  expect(await lines({ line: "61", count: 23 })).toEqual(Array(23).fill("61"));
  expect(await lines({ towards: "Birkenau" })).toEqual(["RE 1", "RE 1", "RE 1"]);
  expect(await lines({ stop: b, arrivals: true, towards: "Cäcilienhöhe" })).toEqual([]);
  const [arrival] = (await board({ stop: b, arrivals: true, towards: "Ahorntal" })).value.entries;
  expect((await trip(arrival)).calls[1].arrival).toEqual(arrival.moment);
});

test("searches on in either direction until it has enough, none on the wrong side", async () => {
  const { plan } = await setUp();
  const hours = async (query) =>
    (await plan({ count: 6, ...query })).value.journeys.map(
      ({ legs }) => (legs[0].from.departure.planned - EIGHT) / HOUR,
    );
  expect((await hours({ time: EIGHT + 1000 })).slice(0, 6)).toEqual([1, 2, 3, 4, 5, 6]);
  expect((await hours({ arriveBy: true })).slice(0, 6)).toEqual([-1, -2, -3, -4, -5, -6]);
  expect(await hours({ maxTransfers: 0 })).toEqual([]);
  expect(await hours({ minTransferMinutes: 9 })).toEqual([]);
});

test("a walk ends at the place as given, and shares its ride's delay", async () => {
  const { world, plan, d } = await setUp();
  world.run("tram-8").delay = 3;
  const to = { id: "x", name: "Home", kind: "address", position: { ...d.position, lat: d.position.lat + 0.002 } };
  const [{ legs, fare }] = (await plan({ to, wheelchair: true })).value.journeys;
  expect(legs.at(-1).to).toEqual({
    stop: to,
    arrival: { planned: EIGHT + 49 * MINUTE, expected: EIGHT + 52 * MINUTE },
  });
  expect(legs[0].wheelchair).toBe("unknown");
  expect(fare).toEqual({ minor: 340, currency: "EUR" });
});

test("route changes are alerts, and their failure only a note", async () => {
  const { world, fake, board } = await setUp();
  world.run("regional-8").alert = "Bauarbeiten";
  expect((await board()).value.entries[0].alerts).toMatchObject([
    { title: "Bauarbeiten", text: "Bitte mehr Zeit einplanen." },
  ]);
  fake.fail("forbidden", ({ path }) => path === "/rc");
  const { value, notes } = await board();
  expect(value.entries).toHaveLength(3);
  expect(inWords(notes)).toEqual([expect.stringContaining("route changes")]);
});

test("an odd reply is a failure, never an empty board", async () => {
  const { fake, board } = await setUp();
  fake.fail("oddShape");
  await expect(board()).rejects.toMatchObject({ code: "SERVICE_UNAVAILABLE" });
});
