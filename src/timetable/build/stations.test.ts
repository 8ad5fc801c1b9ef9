import { expect, test } from "vitest";
import { column, importWith, stopTimes } from "../../formats/gtfs/testing/gtfs.ts";

async function stations(...rows) {
  const { feed } = await importWith({
    "stops.txt": ["stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station", ...rows, "Z,End,50,16"].join(
      "\n",
    ),
    "stop_times.txt": stopTimes("T1 B 08:00 Z 09:00"),
  });
  const ids = column(feed.stops.id);
  return Array.from(feed.stops.station.subarray(0, -1), (stop) => ids[stop]).join("");
}

test("the busiest of same-named neighbours stands for them", async () => {
  expect(
    await stations(
      "A,ST.-ANNA,48.001,16",
      "B,St. Anna,48,16",
      "C,St. Anna (Bahnsteige 1-2),48.002,16",
      "D,St. Anna (3),48.002,16",
      "E,St. Anna (Friedhof),48.002,16",
    ),
  ).toBe("BBBBE");
});

test("neighbours do not chain", async () => {
  expect(await stations("B,Road,48,16", "C,Road,48.003,16", "D,Road,48.006,16")).toBe("BBD");
});

test("a stop joins a same-named parent station, but parent stations stay apart", async () => {
  expect(await stations("P,Hbf,48,16,1", "Q,Hbf,48.003,16,1", "A,Track 1,48,16,0,P", "B,Hbf,48.001,16")).toBe("PQPP");
});

test("stops without a position, or with parents in a loop, stand alone", async () => {
  expect(await stations("A,Hbf,0,0", "B,Hbf,0,0", "C,One,48,16,0,D", "D,Two,48,16,0,C")).toBe("ABCD");
});
