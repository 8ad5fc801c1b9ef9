import Papa from "papaparse";
import { expect, test } from "vitest";
import { importFeed } from "../../formats/gtfs/import-feed.ts";
import { isoDate } from "../../model/time.ts";
import { demoCatalogue } from "./catalogue.ts";
import { demoGtfs } from "./gtfs.ts";
import { LINES } from "./lines.ts";
import { STATIONS } from "./stations.ts";

const files = demoGtfs();
const stopTimes = Papa.parse(files["stop_times.txt"], { header: true }).data;

/** Minutes of the day at which a line arrives at or leaves a platform. */
const minutesAt = (route, stop, column) =>
  stopTimes
    .filter((row) => row.trip_id.startsWith(`${route}-`) && row.stop_id === stop)
    .map((row) => row[column].split(":"))
    .map(([hours, minutes]) => (hours * 60 + Number(minutes)) % 1440);

test("is one feed for the whole century that says it is invented", async () => {
  const catalogue = demoCatalogue(Date.now);
  const holdings = await catalogue.current();
  const [{ name, feed }] = holdings.feeds;
  expect(name).toBe("demo");
  expect(feed.about.attribution).toBe("Perron");
  expect([feed.about.firstDay, feed.about.lastDay].map(isoDate)).toEqual(["2000-01-01", "2099-12-31"]);
  expect(await catalogue.current()).toBe(holdings);
});

test("imports without a skipped row, and serves every station", async () => {
  expect((await importFeed(files)).report.skipped).toEqual([]);
  const served = new Set(stopTimes.map((row) => row.stop_id.split(":")[0]));
  expect(STATIONS.filter(({ id }) => !served.has(id))).toEqual([]);
});

test("runs each departure of each line once", async () => {
  const { slotTime } = (await importFeed(files)).feed.timetable;
  const starts = LINES.flatMap(({ out, back }) => [...out, ...back]);
  expect(slotTime.toSorted()).toEqual(Int32Array.from(starts, (minutes) => minutes * 60).sort());
});

test.each([
  ["IC1", "8507000:5", "IC61", "8507000:6"],
  ["IC61", "8507000:4", "IC1", "8507000:2"],
])("in every hour %s at %s has six minutes to change to %s", (first, from, second, to) => {
  const departures = minutesAt(second, to, "departure_time");
  const connecting = minutesAt(first, from, "arrival_time").filter((time) => departures.includes((time + 6) % 1440));
  expect(new Set(connecting.map((time) => Math.floor(time / 60))).size).toBe(24);
});
