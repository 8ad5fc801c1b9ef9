import { describe, expect, test } from "vitest";
import { at, feedOf, listing, NOW, planner, TRIPS } from "./testing/planner.ts";

const PARTS = {
  first: ["R", 0, 21, "A 08:00 B1 08:20"],
  second: ["R", 0, 23, "B1 08:25 C 08:40"],
  third: ["R", 0, 25, "C 08:45 D 09:00"],
  joining: ["R", 1, 27, "D 08:10 C 08:35"],
};
const inSeat = (...links) => ({
  "transfers.txt": ["from_trip_id,to_trip_id,from_stop_id,to_stop_id,transfer_type"]
    .concat(links.map(([from, to, stop]) => [from, to, stop, stop, 4].join()))
    .join("\n"),
});
const LINKS = [
  ["first", "second", "B1"],
  ["second", "third", "C"],
];
const feed = await feedOf(PARTS, inSeat(...LINKS));
const rowOf = async ({ board }, stop, number) => (await board(stop)).entries.find((row) => row.number === number);

describe("a vehicle without wheelchair access", () => {
  const report = (tripId, access, delay = undefined) => ({
    tripUpdate: { trip: { tripId }, vehicle: { wheelchairAccessible: `WHEELCHAIR_${access}` }, delay },
  });
  const barred = report("first", "INACCESSIBLE");

  test("has none as the trips that it goes on as", async () => {
    const asked = planner([barred], { feed });
    expect([await rowOf(asked, "B", "23"), await rowOf(asked, "C", "25")]).toMatchObject([
      { wheelchair: "no" },
      { wheelchair: "no" },
    ]);
    const { rides } = await asked.plan("B", "C", NOW, { wheelchair: true });
    expect(rides.filter(({ from }) => from.departure.planned === at("08:25"))).toEqual([]);
  });

  test("unless their own live data says otherwise, or shows them to be another vehicle", async () => {
    const swapped = planner([barred, report("second", "ACCESSIBLE")], { feed });
    expect((await rowOf(swapped, "B", "23")).wheelchair).toBe("yes");
    expect((await rowOf(swapped, "C", "25")).wheelchair).toBeUndefined();
    const punctual = { tripUpdate: { trip: { tripId: "second" }, delay: 0 } };
    const overtaken = planner([report("first", "INACCESSIBLE", 1800), punctual], { feed });
    expect((await rowOf(overtaken, "B", "23")).wheelchair).toBeUndefined();
  });

  test("says nothing of a train that it is only a part of", async () => {
    const joined = await feedOf(PARTS, inSeat(...LINKS, ["joining", "third", "C"]));
    expect((await rowOf(planner([barred], { feed: joined }), "C", "25")).wheelchair).toBeUndefined();
  });
});

describe("a trip that is given a new stop", () => {
  const replaced = (tripId, way) => listing("REPLACEMENT", { tripId }, way);

  test("still goes on as its next trip, and makes it late", async () => {
    const asked = planner([replaced("first", "A 08:00 E 08:15 B1 08:35")], { feed });
    expect((await rowOf(asked, "B", "23")).moment).toMatchObject({ expected: at("08:35"), carried: true });
    const { continuations } = await asked.trip(await rowOf(asked, "A", "21"));
    expect(continuations).toMatchObject([{ stop: "Bach", towards: "Celle" }]);
  });

  test("is still one train with the next trip of its number", async () => {
    const cut = await feedOf({ first: PARTS.first, second: PARTS.second.with(2, 21) }, inSeat(LINKS[0]));
    const asked = planner([replaced("first", "A 08:00 E 08:15 B1 08:35")], { feed: cut });
    const { value } = await asked.source.trip((await rowOf(asked, "A", "21")).ref, asked.context, { whole: true });
    expect(value.calls.map(({ stop }) => stop.name)).toEqual(["Aach", "Eck", "Bach", "Celle"]);
  });

  const diverted = replaced("up", "A 08:00 E 08:15 B1 08:35 D 09:15");
  const numbered = (rows) => rows.filter(({ number }) => number === "11");

  test("is late and skips its stops as a copy too, which has no row beside it", async () => {
    const { plan, board } = planner([diverted], { feed: await feedOf({ ...TRIPS, again: TRIPS.up }) });
    expect(numbered((await plan("A", "C")).rides)).toEqual([]);
    expect(numbered((await board("B")).entries)).toMatchObject([{ moment: { expected: at("08:35") } }]);
  });

  test("goes on in another feed, beyond the end that its own has", async () => {
    const short = await feedOf({ up: ["R", 0, 11, "A 08:00 B1 08:20"] });
    const others = [{ name: "g", feed: await feedOf() }];
    const { plan, board } = planner([replaced("up", "A 08:00 E 08:15 B1 08:35")], { feed: short, others });
    expect(numbered((await plan("g:B", "g:D")).rides)).toMatchObject([{ to: { arrival: { expected: at("09:15") } } }]);
    expect(numbered((await board("g:B")).entries)).toMatchObject([{ moment: { expected: at("08:35") } }]);
    expect(numbered((await board("A")).entries)).toHaveLength(1);
  });

  test("is not cancelled for another source that knows only its line", async () => {
    const asked = planner([listing("REPLACEMENT", { tripId: "bus" }, "A 08:30 D 08:50 B2 09:10 C 09:50")]);
    const { call, mode, line } = (await planner([]).board("A")).entries.find((row) => row.line === "7");
    const { value } = await asked.source.sameRuns({ mode, line, calls: [call] }, asked.context);
    expect(value.map(({ calls }) => calls.length)).toEqual([4]);
  });
});

test("an added trip is of the route that it names, though its id is that of another's trip", async () => {
  const update = listing("ADDED", { tripId: "up", routeId: "Q", startTime: "07:00:00" }, "A 07:00 D 07:30");
  expect((await planner([update]).board("A")).entries[0]).toMatchObject({ line: "7", mode: "bus" });
});
