import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const [HIGH_SPEED, REGIONAL, ANY_TRAIN, BUS, TRAM] = [101, 106, 2, 3, 0];
const ACCESSIBLE = { wheelchair_boarding: 1 };

const RAIL = gtfs({
  stops: {
    BER: ["Berlin Hbf", 52.525, 13.369],
    PAN: ["S+U Pankow (Berlin)", 52.567, 13.412],
    GPA: ["Groß Pankow", 53.12, 12.05],
    DUS: ["Düsseldorf Hbf", 51.22, 6.794],
    DRE: ["Dresden Hbf", 51.04, 13.732, { platform_code: "3" }],
    LON: ["London St Pancras", 51.531, -0.126, { stop_timezone: "Europe/London" }],
    PAR: ["Paris Nord", 48.881, 2.355, { stop_timezone: "Europe/Paris" }],
    MUC: ["München Hbf", 48.14, 11.558, ACCESSIBLE],
    AUG: ["Augsburg Hbf", 48.365, 10.886, ACCESSIBLE],
    MER: ["Mering", 48.265, 10.985],
    KIS: ["Kissing", 48.3, 10.96, { wheelchair_boarding: 2 }],
    ULM: ["Ulm Hbf", 48.399, 9.983],
    WIE: ["Wien Hbf", 48.185, 16.377],
    SZG: ["Salzburg Hbf", 47.813, 13.046],
    VEN: ["Venezia", 45.441, 12.321],
    ISL: ["Insel", 54.5, 13.1],
  },
  trips: [
    ["RE 1", REGIONAL, "BER 23:40, PAN 23:50, DRE 24:35"],
    ["RB 2", REGIONAL, "GPA 10:00, PAN 11:00, BER 11:10"],
    ["ICE", HIGH_SPEED, "BER 22:05, DUS 26:30", { trip_short_name: "ICE 597" }],
    ["EST", HIGH_SPEED, "LON 09:31, PAR 11:50"],
    ["EST", HIGH_SPEED, "LON 10:31, PAR 12:50"],
    ...[0, 1, 2, 3, 4].map((n) => [
      "ICE",
      HIGH_SPEED,
      `MUC 08:${n}5, AUG 09:${n}0`,
      { wheelchair_accessible: n === 0 ? 2 : 1 },
    ]),
    ["RB 87", REGIONAL, "MUC 08:02, MER 09:30 3 3, KIS 09:40, AUG 09:55", { block_id: "B", trip_headsign: "Augsburg" }],
    ["RB 86", REGIONAL, "AUG 09:56, ULM 10:40", { block_id: "B" }],
    ["Zug", ANY_TRAIN, "MER 12:00, ULM 13:00"],
    ["Fähre", 4, "BER 09:00, ISL 15:00", { service_id: "once" }],
    ["NJ", 105, "WIE 20:00, SZG 24:10", { trip_id: "evening" }],
    ["EN", 105, "SZG 00:11, VEN 08:00", { trip_id: "morning" }],
  ],
  transfers: [{ from_trip_id: "evening", to_trip_id: "morning", transfer_type: 4 }],
  calendar_dates: [{ service_id: "once", date: 20270220, exception_type: 1 }],
});

const CITY = gtfs({
  stops: {
    HBF: ["Dresden Wiener Platz", 51.0415, 13.733],
    HB2: ["Dresden Wiener Platz", 51.0415, 13.7345],
    ALB: ["Albertplatz", 51.063, 13.746],
    BUH: ["Bühlau", 51.06, 13.85],
  },
  trips: [
    ["11", TRAM, "HBF 00:45, ALB 00:55"],
    ["11", TRAM, "HBF 06:10, ALB 06:20"],
    ["11", TRAM, "ALB 06:30, HB2 06:40"],
    ["61", BUS, "ALB 07:00, BUH 07:20"],
  ],
  frequencies: [{ trip_id: "T4", start_time: "07:00:00", end_time: "09:00:00", headway_secs: 600 }],
});

let perron = null;
beforeAll(async () => {
  const dataDir = await addFeed("city", CITY, { dataDir: await addFeed("rail", RAIL) });
  perron = await connect({ dataDir, env: { PERRON_NOW: "2027-01-14T23:30:00Z", TZ: "UTC" } });
});
afterAll(() => perron.close());

const plan = (from, to, time, more = {}) => perron.ask("plan_journey", { from, to, time, ...more });
const textOf = async (tool, args) => (await perron.call(tool, args)).content[0].text;
const clock = (time) => time.slice(11, 16);
const legsOf = ({ legs }) =>
  legs.map(({ from, to, line, mode }) => `${clock(from.time)} ${line ?? mode} ${clock(to.time)} ${to.name}`);

describe("time", () => {
  test("a journey past midnight arrives on the next date, and the text says so", async () => {
    const question = { from: "Berlin Hbf", to: "Dresden Hbf", time: "2027-02-01 23:00" };
    const { journeys } = await perron.ask("plan_journey", question);
    expect(journeys[0]).toMatchObject({
      departure: "2027-02-01T23:40:00+01:00",
      arrival: "2027-02-02T00:35:00+01:00",
      minutes: 55,
    });
    expect(await textOf("plan_journey", question)).toMatch(/00:35.*(next day|\+1)/);
  });

  test.each([
    ["2027-10-31T22:00", "2027-10-31T21:00:00.000Z", "2027-10-31T22:05:00+01:00"],
    ["2027-03-28T22:00", "2027-03-28T20:00:00.000Z", "2027-03-28T22:05:00+02:00"],
  ])("on the day that clocks change, %s is local time", async (time, instant, departure) => {
    const reply = await plan("Berlin Hbf", "Düsseldorf", time);
    expect(new Date(reply.time).toISOString()).toBe(instant);
    expect(reply.journeys[0].departure).toBe(departure);
  });

  test("each stop has its own zone, and the duration is true", async () => {
    const reply = await plan("London", "Paris", "09:00");
    expect(reply.time).toBe("2027-01-15T09:00:00+00:00");
    expect(reply.journeys[0]).toMatchObject({
      departure: "2027-01-15T09:31:00+00:00",
      arrival: "2027-01-15T12:50:00+01:00",
      minutes: 139,
    });
  });

  test("today is the day at the stop, not the server's", async () => {
    const reply = await perron.ask("get_departures", { stop: "Wiener Platz", time: "today 06:00" });
    expect(reply.time).toBe("2027-01-15T06:00:00+01:00");
    expect(reply.departures[0]).toMatchObject({
      time: "2027-01-15T06:10:00+01:00",
      status: "timetable",
    });
  });

  test("arrive_by leads with nothing later than asked, and holds the latest departure", async () => {
    const { journeys } = await plan("München", "Augsburg", undefined, { arrive_by: "2027-02-01 09:35" });
    expect(journeys.flatMap(legsOf)).toEqual([
      "08:15 ICE 09:10 Augsburg Hbf",
      "08:25 ICE 09:20 Augsburg Hbf",
      "08:35 ICE 09:30 Augsburg Hbf",
    ]);
  });
});

test.each([
  ["Pankow", "rail:PAN"],
  ["Dusseldorf", "rail:DUS"],
  ["Duesseldorf", "rail:DUS"],
  ["Düsseldorf", "rail:DUS"],
  ["Düsseldorf".normalize("NFD"), "rail:DUS"],
  ["Berlin Hauptbahnhof", "rail:BER"],
  ["berlin hbf", "rail:BER"],
])("the name %s is %s", async (name, id) => {
  expect((await perron.ask("find_places", { query: name })).places[0].id).toBe(id);
  expect((await perron.ask("get_departures", { stop: name })).stop.id).toBe(id);
});

describe("filters", () => {
  const MORNING = "2027-02-01 08:00";

  test("a mode filter acts inside the search", async () => {
    const { journeys } = await plan("München", "Augsburg", MORNING, { modes: ["regional"] });
    expect(legsOf(journeys[0])).toEqual(["08:02 RB 87 09:55 Augsburg Hbf"]);
  });

  test("a train of unknown kind passes a train filter, with a note", async () => {
    const reply = await plan("Mering", "Ulm", "2027-02-01 11:00", { modes: ["high_speed"] });
    expect(reply.journeys[0].legs[0].mode).toBe("rail");
    expect(reply.notes.join(" ")).toMatch(/kind/);
  });

  test("wheelchair leaves out what is known to be inaccessible, and marks what is unknown", async () => {
    const train = await plan("München", "Augsburg", MORNING, { wheelchair: true });
    expect(train.journeys[0].legs).toMatchObject([{ from: { time: "2027-02-01T08:15:00+01:00" }, wheelchair: "yes" }]);
    const bus = await plan("Albertplatz", "Bühlau", MORNING, { wheelchair: true, bike: true });
    expect(bus.journeys[0].legs).toMatchObject([
      { line: "61", wheelchair: "unknown", bike: "unknown", approximate: true },
    ]);
    const barred = await plan("München", "Kissing", MORNING, { wheelchair: true });
    expect(barred.journeys).toEqual([]);
    expect(barred.notes.join(" ")).toContain('"Kissing" as not accessible');
    const [ride] = (await plan("München", "Kissing", "2027-02-01 08:10")).journeys[0].legs;
    expect(ride).toMatchObject({ wheelchair: "no", notes: [expect.stringContaining('The stop "Kissing"')] });
  });

  test("an area or a date without data is not covered, which is not the same as no trains", async () => {
    await expect(plan("35.68,139.77", "35.17,136.88")).rejects.toThrow(/^NOT_COVERED: .*not near any stop/);
    await expect(plan("Tokyo", "Nagoya")).rejects.toThrow(
      /^NOT_COVERED: "Tokyo" .*Their nearest is ".+" \(id .+\), \d+ km/,
    );
    await expect(plan("Xanadu Ost", "Augsburg")).rejects.toThrow(/^PLACE_NOT_FOUND: .*may not be covered/);
    await expect(plan("München", "Augsburg", "2028-03-01 08:00")).rejects.toThrow(
      /^NOT_COVERED: .*2027-01-01 to 2027-12-31/,
    );
    await expect(perron.ask("get_departures", { stop: "Ulm", time: "2026-03-01" })).rejects.toThrow(/^NOT_COVERED/);
  });

  test("a date that the feed has hardly any trips for is said to be so", async () => {
    const sparse = gtfs({
      stops: { A: ["Aach", 48, 9], B: ["Bach", 49, 9] },
      trips: [["RE", REGIONAL, "A 08:00, B 09:00", { service_id: "rare" }]],
      calendar_dates: [20270201, 20270301].map((date) => ({ service_id: "rare", date, exception_type: 1 })),
    });
    const { ask, close } = await connect({ dataDir: await addFeed("sparse", sparse) });
    const notesOn = async (time) => (await ask("get_departures", { stop: "Aach", time })).notes?.join(" ") ?? "";
    expect(await notesOn("2027-02-10 07:00")).toContain("may be incomplete");
    expect(await notesOn("2027-02-01 07:00")).not.toContain("may be incomplete");
    await close();
  });

  test("with no journey in 24 hours, the reply tells of the next one and leads to it", async () => {
    const reply = await plan("Insel", "Ulm", MORNING);
    expect([reply.journeys, reply.cursor]).toEqual([[], undefined]);
    const ferry = await plan("Berlin Hbf", "Insel", MORNING, { modes: "ferry" });
    expect(ferry.journeys).toEqual([]);
    expect(ferry.notes.join(" ")).toContain("2027-02-20 09:00");
    const { journeys } = await perron.ask("plan_journey", { cursor: ferry.cursor });
    expect(journeys[0].departure).toBe("2027-02-20T09:00:00+01:00");
  });
});

describe("journeys", () => {
  test("two feeds join by a walk, and each ride is told in full", async () => {
    const question = { from: "Berlin Hbf", to: "Albertplatz", time: "2027-02-01 23:00" };
    const { journeys, sources } = await perron.ask("plan_journey", question);
    expect(legsOf(journeys[0])).toEqual([
      "23:40 RE 1 00:35 Dresden Hbf",
      "00:35 walk 00:39 Dresden Wiener Platz",
      "00:45 11 00:55 Albertplatz",
    ]);
    expect(sources.map(({ name }) => name).sort()).toEqual(["city", "rail"]);
    expect(await textOf("plan_journey", question)).toMatch(
      /RE 1 towards "Dresden Hbf".*23:40 "Berlin Hbf".*00:35.*"Dresden Hbf", platform 3/s,
    );
  });

  test("coordinates work at either end, and a short way is walked", async () => {
    const { journeys } = await plan("51.0648,13.746", "51.0618,13.85", "2027-02-01 08:00");
    expect(journeys[0].legs.map(({ mode, from }) => `${clock(from.time)} ${mode}`)).toEqual([
      "08:06 walk",
      "08:10 bus",
      "08:30 walk",
    ]);
    const near = await plan("Dresden Hbf", "Wiener Platz", "2027-02-01 08:00");
    expect(near.journeys.map(legsOf)).toEqual([["08:00 walk 08:04 Dresden Wiener Platz"]]);
  });

  test("two stops of one station are a walk apart, and one stop is no journey", async () => {
    const { journeys } = await plan("city:HB2", "city:HBF", "2027-02-01 08:00");
    expect(journeys[0].legs).toMatchObject([
      { mode: "walk", from: { id: "city:HB2" }, to: { id: "city:HBF" }, distance_m: 105 },
    ]);
    await expect(plan("city:HBF", "Wiener Platz")).rejects.toThrow(/^INVALID_INPUT: .*are both/);
  });

  test("a vehicle that goes on as another line is no change", async () => {
    const { journeys } = await plan("Mering", "Ulm", "2027-02-01 09:00");
    expect(journeys[0]).toMatchObject({
      transfers: 0,
      legs: [{ line: "RB 87" }, { line: "RB 86", stay_aboard: true }],
    });
    expect(journeys[0].legs[0].notes[0]).toContain("request stop");
  });

  test("one can stay aboard into the next service day", async () => {
    const { journeys } = await plan("Wien", "Venezia", "2027-02-01 19:00");
    expect(journeys[0]).toMatchObject({ transfers: 0, arrival: "2027-02-02T08:00:00+01:00" });
    const trip = await perron.ask("get_trip", { trip_id: journeys[0].legs[0].trip_id });
    expect(trip.notes.join(" ")).toContain('continues as "EN" towards "Venezia"');
  });

  test("cursors walk through the day in both directions, with no gap and no repeat", async () => {
    const times = ({ journeys }) => journeys.map(({ departure }) => clock(departure));
    const first = await plan("Albertplatz", "Bühlau", "2027-02-01 07:35");
    expect(times(first)).toEqual(["07:40", "07:50", "08:00"]);
    expect(times(await perron.ask("plan_journey", { cursor: first.cursor }))).toEqual(["08:10", "08:20", "08:30"]);
    expect(times(await perron.ask("plan_journey", { cursor: first.earlier_cursor }))).toEqual([
      "07:10",
      "07:20",
      "07:30",
    ]);
  });
});

describe("boards and trips", () => {
  const board = async (stop, more) =>
    (await perron.ask("get_departures", { stop, time: "2027-02-01 08:00", ...more })).departures.map(
      ({ time, line }) => `${clock(time)} ${line}`,
    );

  test("towards matches any later stop of the vehicle, also under its next line", async () => {
    expect(await board("München", { towards: "Mering" })).toEqual(["08:02 RB 87"]);
    expect(await board("München", { towards: "Ulm" })).toEqual(["08:02 RB 87"]);
    expect(await board("Mering", { towards: "München" })).toEqual([]);
  });

  test("line matches a train number, and arrivals say where from", async () => {
    expect(await board("Berlin Hbf", { line: "ice597" })).toEqual(["22:05 ICE"]);
    const { departures } = await perron.ask("get_departures", {
      stop: "Ulm",
      time: "2027-02-01 08:00",
      arrivals: true,
    });
    expect(departures.map(({ from }) => from)).toEqual(["Augsburg Hbf", "Mering"]);
  });

  test("a trip is found by its id, by line and stop, and by its number alone", async () => {
    const time = "2027-02-01 20:00";
    const { departures } = await perron.ask("get_departures", { stop: "Berlin Hbf", time });
    for (const args of [
      { trip_id: departures[0].trip_id },
      { line: "ICE", stop: "Berlin Hbf", time },
      { line: "597", time },
    ]) {
      expect(await perron.ask("get_trip", args)).toMatchObject({
        number: "597",
        stops: [
          { departure: "2027-02-01T22:05:00+01:00" },
          { name: "Düsseldorf Hbf", arrival: "2027-02-02T02:30:00+01:00" },
        ],
      });
    }
  });

  test("a stop lists its lines", async () => {
    const { places } = await perron.ask("find_places", { near: "48.366,10.886", radius_m: 500 });
    expect(places).toMatchObject([{ id: "rail:AUG", lines: [{ line: "ICE" }, { line: "RB 86" }, { line: "RB 87" }] }]);
  });
});
