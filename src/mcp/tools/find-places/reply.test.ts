import { expect, test } from "vitest";
import { answered } from "../../testing/dispatcher.ts";
import { reply, stop } from "../../testing/replies.ts";

test("gives each place its id, position, map and lines", async () => {
  const place = stop("Aheim", {
    position: { lat: 51.050_000_01, lon: 13.73 },
    region: "Sachsen",
    distanceMetres: 119.6,
    lines: ["Nord", "Süd"].map((towards) => ({ line: "11", mode: "tram", towards })),
  });
  const { text, structured } = await answered("find_places", reply({ places: [place] }));
  expect(text).toContain('1. "Aheim" in "Sachsen" [test:Aheim], stop, 120 m away, at 51.05,13.73');
  expect(text).toContain('tram 11 to "Nord", "Süd"');
  expect(structured.places[0]).toMatchObject({
    distance_m: 120,
    map_url: "https://www.openstreetmap.org/?mlat=51.05&mlon=13.73&zoom=17",
  });
});

test("a place with many lines names some of each mode, and says that there are more", async () => {
  const buses = Array.from({ length: 40 }, (_, index) => ({ line: `${index}`, mode: "bus" }));
  const places = [stop("Aheim", { lines: [...buses, { line: "U2", mode: "metro" }] })];
  const { text, structured } = await answered("find_places", reply({ places }));
  expect(structured.places[0].lines).toHaveLength(12);
  expect(text).toContain("metro U2");
  expect(structured.notes[0]).toContain("get_departures");
});
