import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const RAIL = 2;
const numbered = (trip_short_name) => ({ trip_short_name });
const NAMES = "Ahlbach Bergen Cella Dornau Gabel Fenne Hainau Imsel Jolle Kamm Lohe Moor Nauen Oste Pohl Quern".split(
  " ",
);
const FEED = gtfs({
  stops: Object.fromEntries(NAMES.map((name, at) => [name[0], [name, 50 + at / 5, 9]])),
  trips: [
    ["EC", RAIL, "A 08:00, B 09:00", numbered("45")],
    ["IC", RAIL, "B 09:02, C 10:00", numbered("45")],
    ["RE7", RAIL, "D 08:00, G 08:30-08:32, F 09:00"],
    ["RE70", RAIL, "G 08:33, H 09:05"],
    ["RE70", RAIL, "H 09:55, G 10:27"],
    ["RE7", RAIL, "F 10:00, G 10:25-10:30, D 11:00"],
    ["AVE", RAIL, "I 08:00, J 08:40, K 09:20", numbered("3162")],
    ["AVE", RAIL, "I 08:00, J 08:40, K 09:20", numbered("3162")],
    ["AVE", RAIL, "J 08:40, K 09:20", numbered("3162")],
    ["AVANT", RAIL, "I 08:00, J 08:40", numbered("34162")],
    ["R", RAIL, "I 09:00, J 09:08", numbered("11")],
    ["R", RAIL, "I 09:00, J 09:08, L 09:30", numbered("13")],
    ["TGV", RAIL, "K 11:00, L 12:00-12:10, M 13:00-13:10, N 14:00", numbered("8615")],
    ["TGV", RAIL, "J 11:00, L 12:00-12:10, M 13:00-13:10, O 14:00", numbered("8715")],
    ["S", RAIL, "N 15:00, O 15:10", { trip_short_name: "27", block_id: "short" }],
    ["S", RAIL, "N 15:00, O 15:10", { trip_short_name: "27", block_id: "long" }],
    ["S", RAIL, "O 15:12, P 15:30", { trip_short_name: "27", block_id: "short" }],
    ["S", RAIL, "O 15:12, P 15:30, Q 15:50", { trip_short_name: "27", block_id: "long" }],
  ],
  transfers: [
    { from_stop_id: "G", to_stop_id: "G", from_trip_id: "T3", to_trip_id: "T4", transfer_type: 4 },
    { from_stop_id: "G", to_stop_id: "G", from_trip_id: "T5", to_trip_id: "T6", transfer_type: 4 },
  ],
});

let perron = null;
beforeAll(async () => {
  perron = await connect({ dataDir: await addFeed("rail", FEED), env: { PERRON_NOW: "2027-02-01T07:50:00+01:00" } });
});
afterAll(() => perron.close());

const plan = async (from, to, more) =>
  (await perron.ask("plan_journey", { from: `rail:${from}`, to: `rail:${to}`, ...more })).journeys[0];
const board = async (stop, more) =>
  (await perron.ask("get_departures", { stop: `rail:${stop}`, ...more })).departures.filter(({ time }) =>
    time.startsWith("2027-02-01"),
  );
const INFERRED = expect.stringMatching(/"Bergen" is inferred/);

describe("a train that the feed cuts", () => {
  test.each([{}, { arrive_by: "10:30" }])("is one ride, said to be inferred: %o", async (when) => {
    expect(await plan("A", "C", { max_transfers: 0, ...when })).toMatchObject({
      transfers: 0,
      legs: [{ towards: "Cella" }, { stay_aboard: true, stay_aboard_inferred: true, notes: [INFERRED] }],
    });
  });

  test("does not miss itself when it is late, however it is described", async () => {
    const leg = (line, from, to, time) => ({ line, from: `rail:${from}`, to: `rail:${to}`, time });
    for (const which of [
      { journey_id: (await plan("A", "C")).id },
      { legs: [leg("45", "A", "C", "08:00")] },
      { legs: [leg("45", "A", "B", "08:00"), leg("45", "B", "C", "09:02")] },
    ]) {
      expect(await perron.ask("check_journey", { ...which, delay_minutes: 20 })).toMatchObject({
        verdict: "ok",
        delay_minutes: 20,
        journey: { transfers: 0, legs: [{}, { notes: [INFERRED] }] },
      });
    }
  });

  test("has its real ends on boards and as a trip", async () => {
    const [row] = await board("A", { towards: "Cella" });
    expect(row).toMatchObject({ towards: "Cella", notes: [INFERRED] });
    expect(await board("C", { arrivals: true, towards: "Ahlbach" })).toMatchObject([
      { from: "Ahlbach", notes: [INFERRED] },
    ]);
    for (const which of [{ trip_id: row.trip_id }, { line: "EC 45" }]) {
      expect(await perron.ask("get_trip", which)).toMatchObject({
        towards: "Cella",
        notes: expect.arrayContaining([INFERRED]),
      });
    }
  });
});

describe("a train that divides and joins midway", () => {
  const partFor = (place) => [`The train divides at "Gabel": be in the part for "${place}".`];

  test.each([{}, { arrive_by: "11:30" }])("is direct either way, and names the part to be in: %o", async (when) => {
    const [rear, front, back] = [await plan("D", "H", when), await plan("D", "F", when), await plan("H", "D", when)];
    expect(rear).toMatchObject({ transfers: 0, legs: [{ notes: partFor("Hainau") }, { stay_aboard: true }] });
    expect(rear.legs[1].stay_aboard_inferred).toBeUndefined();
    expect(front.legs).toMatchObject([{ notes: partFor("Fenne") }]);
    expect(back.transfers).toBe(0);
    expect([...back.legs, ...(await plan("D", "G", when)).legs].flatMap(({ notes = [] }) => notes)).toEqual([]);
  });

  test("is found by the destination of either part, but only before it divides", async () => {
    expect(await board("D", { towards: "Hainau" })).toMatchObject([
      { notes: [expect.stringMatching(/divides.*Hainau/)] },
    ]);
    expect(await board("G", { towards: "Hainau" })).toMatchObject([{ line: "RE70" }]);
  });
});

describe("a train that is published twice", () => {
  test("is one row, unlike two that only run side by side", async () => {
    expect(await board("I")).toMatchObject([
      { number: "3162", towards: "Kamm", notes: ['Also listed as "AVANT 34162".'] },
      { number: "11" },
      { number: "13" },
    ]);
    expect(await board("K", { arrivals: true })).toMatchObject([{ from: "Imsel" }]);
  });

  test("is found by either name, and whole", async () => {
    expect(await board("I", { line: "AVANT" })).toMatchObject([{ number: "34162" }]);
    expect((await perron.ask("get_trip", { line: "3162", time: "09:00" })).stops).toHaveLength(3);
  });

  test("does not divide where its copies go on together", async () => {
    const rows = await board("N");
    expect(rows).toHaveLength(1);
    expect(JSON.stringify([rows, await plan("N", "Q")])).not.toContain("divides");
  });

  test("keeps a row for each portion that goes its own way, and a move between them is said to be one", async () => {
    expect((await board("L")).map(({ towards }) => towards).sort()).toEqual(["Nauen", "Oste"]);
    const { legs } = await plan("K", "O");
    expect(legs[1].notes).toEqual([expect.stringContaining("both rides are one train")]);
  });
});
