import { expect, test } from "vitest";
import { inCommon } from "./common.ts";
import { meetingPoints, outings } from "./shortlist.ts";

const stop = (name, km, more = {}) => ({
  id: `a:${name}`,
  name,
  kind: "stop",
  position: { lat: 50 + km / 111.2, lon: 10 },
  ...more,
});
const reached = (name, km, importance, ...minutes) => ({
  place: stop(name, km),
  importance,
  travel: minutes.map((each) => ({ minutes: each, transfers: 0 })),
});
const names = (destinations) => destinations.map(({ place }) => place.name);
const row = (place, minutes, importance = 1) => ({ place, minutes, transfers: 0, importance });

test("a town appears once, by its main station, and the origin's own town not at all", () => {
  const all = [
    reached("Start", 0, 900, 0),
    reached("Start Süd", 6, 800, 8),
    reached("Au Nord", 95, 120, 50),
    reached("Au Hbf", 100, 100, 58),
    reached("Berg", 200, 10, 90),
  ];
  expect(names(outings(all, stop("Start", 0), 10))).toEqual(["Au Hbf", "Berg"]);
});

test("a short list has near places as well as far ones", () => {
  const far = [300, 340, 380, 420].map((km) => reached(`Far ${km}`, km, 1000 - km, km / 4 + 100));
  const chosen = outings([...far, reached("Near", 60, 400, 30)], stop("Start", 0), 3);
  expect(names(chosen)).toEqual(["Near", "Far 300", "Far 340"]);
});

test("to meet, a busy station beats a halt beside it, but not one that is much fairer", () => {
  const all = [
    reached("Halt", 98, 1, 60, 60),
    reached("Mitte", 100, 500, 63, 57),
    reached("Metropole", 160, 5000, 100, 20),
  ];
  const origins = [stop("A", 0), stop("B", 200)];
  expect(names(meetingPoints(all, origins, 5))).toEqual(["Mitte", "Metropole"]);
  expect(names(meetingPoints(all, origins, 1))).toEqual(["Mitte"]);
});

test.each([
  ["its name", stop("Hauptbahnhof", 0.2), 1],
  ["its number", stop("Gare Centrale", 0.2, { uic: "8000001" }), 1],
  ["no neighbour", stop("Au Markt", 0.2), 0],
  ["no namesake", stop("Hauptbahnhof", 5), 0],
])("a station in another feed is known by %s", async (_, other, count) => {
  const byOrigin = [[row(other, 20)], [row(stop("Au Hbf", 0, { uic: "8000001" }), 30, 9)]];
  const common = await inCommon(byOrigin, new AbortController().signal);
  const merged = { place: { name: "Au Hbf" }, travel: [{ minutes: 20 }, { minutes: 30 }] };
  expect(common).toMatchObject(Array(count).fill(merged));
});
