import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { late, realtimeFile } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-02-01T17:00:00+01:00";
const DELAYS = { overdue: 55, due: 30, slight: 3, later: 30, bus: 45 };

const FEED = gtfs({
  stops: { O: ["Ostend", 48, 8.5], H: ["Halle", 48, 9], W: ["Westend", 48, 9.5] },
  trips: [
    ["IC 1", 102, "O 16:20, H 16:50, W 17:30", { trip_id: "overdue" }],
    ["IC 2", 102, "O 16:34, H 17:04, W 17:44", { trip_id: "due" }],
    ["IC 3", 102, "O 16:39, H 17:09, W 17:49", { trip_id: "slight" }],
    ["IC 4", 102, "O 16:50, H 17:20, W 18:00", { trip_id: "later" }],
    ["70", 3, "O 16:00, H 16:40, W 17:50", { trip_id: "bus" }],
    ...Array.from({ length: 40 }, (_, n) => [
      `S${n + 1}`,
      109,
      `O 16:${n + 10}, H 17:${String(n + 1).padStart(2, "0")}, W 18:${n + 10}`,
    ]),
  ],
});

let client = null;
beforeAll(async () => {
  const tripUpdates = Object.entries(DELAYS).map(([trip, minutes]) => late(trip, minutes));
  const dataDir = await addFeed("busy", FEED, { args: ["--realtime", realtimeFile(NOW, { tripUpdates })] });
  client = await connect({ args: ["--sources", "feeds"], dataDir, env: { PERRON_NOW: NOW } });
});
afterAll(() => client.close());

const board = (args) => client.ask("get_departures", args);
const lateNote = ({ notes = [] }) => notes.find((note) => note.startsWith("Late"));

test("the first page names the vehicles that a delay has pushed off it, trains first", async () => {
  expect(lateNote(await board({ stop: "Halle" }))).toBe(
    'Late, and so further down the board: "IC 1" towards "Westend", planned 16:50, now 17:45; ' +
      '"IC 2" towards "Westend", planned 17:04, now 17:34; "70" towards "Westend", planned 16:40, now 17:25.',
  );
});

test("the note keeps to the board's filters, and tells of arrivals too", async () => {
  expect(lateNote(await board({ stop: "Halle", modes: ["suburban"] }))).toBeUndefined();
  expect(lateNote(await board({ stop: "Halle", arrivals: true }))).toContain('"IC 2" from "Ostend", planned 17:04');
});

test("paging comes to each late train once, and names none that it has listed", async () => {
  const listed = [];
  for (
    let page = await board({ stop: "Halle", limit: 7 });
    listed.length < 45;
    page = await board({ cursor: page.cursor })
  ) {
    listed.push(...page.departures.filter(({ time }) => time.startsWith("2027-02-01")).map(({ line }) => line));
    for (const line of listed) expect(lateNote(page) ?? "").not.toContain(`"${line}"`);
  }
  expect(listed.filter((line) => line.startsWith("IC"))).toEqual(["IC 3", "IC 2", "IC 1", "IC 4"]);
});
