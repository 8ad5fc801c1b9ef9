import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { scratchFolder } from "./support/scratch.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const [METRO, TRAIN, BUS, FERRY] = [1, 2, 3, 4];
const env = { PERRON_NOW: "2027-02-01T07:00:00+01:00" };
/** So many metres north of a whole degree. */
const at = (name, degree, metres = 0, more = {}) => [name, degree + metres / 111_195, 10, more];
const clock = (time) => time.slice(11, 16);
const steps = ({ legs }) => legs.map(({ line, mode }) => line ?? mode).join(" ");
const shuttle = (line, type, from, to, hours) =>
  hours.map((hour) => [line, type, `${from} ${hour}:10, ${to} ${hour}:20`]);

const RAIL = {
  stops: {
    A: at("Aldorf", 48),
    S: at("Großau Süd", 50),
    N: at("Nordbahnhof (Großau)", 50, 4000),
    Z: at("Zellin", 52),
    H: at("Helfort", 50, -4000),
    Y: at("Yburg", 46),
  },
  trips: [
    ["IC1", TRAIN, "A 08:00, S 10:00"],
    ["IC1", TRAIN, "A 14:00, S 16:00"],
    ["IC2", TRAIN, "N 10:50, Z 12:50"],
    ["IC2", TRAIN, "N 11:00, Z 13:00"],
    ["IC3", TRAIN, "H 12:00, Y 14:00"],
  ],
};
function between(start_date, end_date, feed) {
  const [columns] = gtfs(feed)["calendar.txt"].split("\n");
  const row = Object.fromEntries(JSON.parse(`[${columns}]`).map((column) => [column, 1]));
  return { ...feed, calendar: [{ ...row, service_id: "daily", start_date, end_date }] };
}
const METRO_LINE = {
  stops: { s: at("Süd", 50, 50), n: at("Nord", 50, 3950) },
  trips: shuttle("U1", METRO, "s", "n", [10, 11, 12, 13, 14, 15]),
};

async function serving(...feeds) {
  const dataDir = scratchFolder();
  for (const [index, feed] of feeds.entries()) await addFeed(`f${index}`, gtfs(feed), { dataDir });
  return connect({ dataDir, env });
}

async function planOn(feeds, question) {
  const perron = await serving(...feeds);
  try {
    return await perron.ask("plan_journey", question);
  } finally {
    await perron.close();
  }
}

describe("crossing a city", () => {
  let perron = null;
  beforeAll(async () => {
    perron = await serving(RAIL);
  });
  afterAll(() => perron.close());
  const plan = (from, to, more) => perron.ask("plan_journey", { from, to, ...more });

  test.each([{}, { arrive_by: "14:00" }, { wheelchair: true, bike: true, time: "07:00", min_transfer_minutes: 20 }])(
    "is a leg of its own, with a generous estimate and no promises: %j",
    async (more) => {
      const journey = (await plan("Aldorf", "Zellin", more)).journeys.find(({ arrival }) => clock(arrival) === "13:00");
      expect([steps(journey), clock(journey.departure), journey.transfers]).toEqual(["IC1 other IC2", "08:00", 1]);
      const { from, to, notes, ...crossing } = journey.legs[1];
      expect(crossing).toEqual({ mode: "other", approximate: true, distance_m: 4000 });
      expect([from, to].map(({ time }) => clock(time))).toEqual(["10:00", "10:55"]);
      expect(notes).toEqual([expect.stringMatching(/own way.*estimate/)]);
    },
  );

  test("is told in the text, and kept by a check", async () => {
    const planned = await perron.call("plan_journey", { from: "Aldorf", to: "Zellin" });
    expect(planned.content[0].text).toMatch(/across town, about 55 min.*"Großau Süd" → .*\n.*estimate/);
    const { journey } = await perron.ask("check_journey", { journey_id: planned.structuredContent.journeys[0].id });
    expect(steps(journey)).toBe("IC1 other IC2");
  });

  test.each([
    [15, "tight"],
    [30, "missed"],
  ])("after a delay of %i minutes it is %s, as its time is generous", async (delay_minutes, verdict) => {
    const [{ id }] = (await plan("Aldorf", "Zellin")).journeys;
    expect((await perron.ask("check_journey", { journey_id: id, delay_minutes })).verdict).toBe(verdict);
  });

  test("is no walk in a journey that was planned elsewhere", async () => {
    const legs = [
      { line: "IC1", from: "Aldorf", to: "Großau Süd", time: "08:00" },
      { line: "IC2", from: "f0:N", to: "Zellin", time: "11:00" },
    ];
    expect(steps((await perron.ask("check_journey", { legs })).journey)).toBe("IC1 other IC2");
  });

  test.each([
    ["f0:S", "f0:Z", "other IC2"],
    ["f0:A", "f0:N", "IC1 other"],
    ["f0:S", "f0:N", "other"],
  ])("leads from %s to %s, which were asked for", async (from, to, expected) => {
    const [journey] = (await plan(from, to)).journeys;
    expect([journey.legs[0].from.id, steps(journey), journey.legs.at(-1).to.id]).toEqual([from, expected, to]);
  });

  test("is no part of a stay", async () => {
    const arrival = async (stay_minutes) =>
      (await plan("Aldorf", "Zellin", { via: "f0:S", stay_minutes })).journeys[0].arrival;
    expect([await arrival(5), await arrival(30)]).toEqual(["2027-02-01T13:00:00+01:00", "2027-02-02T12:50:00+01:00"]);
  });

  test.each(["Zellin", "f0:N"])("is not for someone who wants a direct ride to %s", async (to) => {
    expect((await plan("f0:S", to, { max_transfers: 0 })).journeys).toEqual([]);
  });

  test.each([
    [15, "tight"],
    [30, "missed"],
  ])("after a delay of %i minutes, plan B is the next train on the other side", async (delay_minutes, verdict) => {
    const later = ["11:40, Z 13:40", "13:00, Z 15:00"].map((calls) => ["IC2", TRAIN, `N ${calls}`]);
    const perron = await serving({ ...RAIL, trips: [...RAIL.trips, ...later] });
    onTestFinished(() => perron.close());
    const [{ id }] = (await perron.ask("plan_journey", { from: "Aldorf", to: "Zellin" })).journeys;
    const check = await perron.ask("check_journey", { journey_id: id, delay_minutes });
    expect([check.verdict, clock(check.alternatives[0].arrival)]).toEqual([verdict, "13:40"]);
  });

  test("leads to a via in town and on from it, with no ride out and back", async () => {
    const stops = { ...RAIL.stops, O: at("Großau Ost", 50, 2000) };
    const trips = [
      ["IC1", TRAIN, "A 08:00, S 10:00"],
      ["IC3", TRAIN, "O 11:00, Y 13:00"],
      ["IC3", TRAIN, "Y 13:30, O 15:30"],
      ["IC2", TRAIN, "N 12:00, Z 14:00"],
      ["IC2", TRAIN, "N 17:00, Z 19:00"],
    ];
    const [journey] = (await planOn([{ stops, trips }], { from: "Aldorf", to: "Zellin", via: "Großau Ost" })).journeys;
    expect([steps(journey), clock(journey.arrival)]).toEqual(["IC1 other other IC2", "14:00"]);
  });

  test("does not lead to a train across the same town", async () => {
    const stops = { ...RAIL.stops, O: at("Großau Ost", 50, 1000) };
    const trips = [...RAIL.trips, ["IC3", TRAIN, "O 08:00, N 08:04"]];
    expect((await planOn([{ stops, trips }], { from: "f0:S", to: "f0:N" })).journeys.map(steps)).toEqual(["other"]);
  });

  test("is not reached by riding away from a station that has the link", async () => {
    const stops = { ...RAIL.stops, V: at("Großau Vorstadt", 50, -2000) };
    const trips = [
      ["IC1", TRAIN, "A 08:00, S 10:00"],
      ["RB", TRAIN, "S 10:10, V 10:15"],
      ["RB", TRAIN, "V 11:10, S 11:15"],
      ...shuttle("S1", TRAIN, "S", "N", [13, 14, 15, 16, 17, 18]),
      ["IC2", TRAIN, "N 12:00, Z 14:00"],
      ["IC2", TRAIN, "N 14:00, Z 16:00"],
    ];
    const { journeys } = await planOn([{ stops, trips }], { from: "Aldorf", to: "Zellin" });
    expect(journeys.map(steps)).toEqual(["IC1 S1 IC2"]);
  });

  test("does not lead to another town, however near", async () => {
    expect((await plan("Aldorf", "Yburg")).journeys).toEqual([]);
  });

  test("joins two feeds", async () => {
    const half = (trips) => ({ ...RAIL, trips });
    const feeds = [half(RAIL.trips.slice(0, 2)), half(RAIL.trips.slice(2))];
    expect(steps((await planOn(feeds, { from: "Aldorf", to: "Zellin" })).journeys[0])).toBe("IC1 other IC2");
  });

  const LAPSED = between(20270101, 20270131, { stops: RAIL.stops, trips: [["9", BUS, "A 08:00, Y 12:00"]] });
  test.each([
    ["", []],
    [" and a third has run out", [LAPSED]],
  ])("is never used where another feed has the link, even if that is slower%s", async (_, others) => {
    const late = { ...METRO_LINE, trips: shuttle("U1", METRO, "s", "n", [11, 12, 13, 14, 15, 16]) };
    const { journeys } = await planOn([RAIL, late, ...others], { from: "Aldorf", to: "Zellin" });
    expect(journeys.map(steps)).toEqual(["IC1 walk U1 walk IC2"]);
    expect(journeys[0].arrival).toMatch(/^2027-02-02/);
  });

  test.each([
    ["is of another year", 20290101, 20291231],
    ["has run out", 20270101, 20270131],
  ])("is used where that feed %s", async (_, start_date, end_date) => {
    const later = between(start_date, end_date, METRO_LINE);
    expect(steps((await planOn([RAIL, later], { from: "Aldorf", to: "Zellin" })).journeys[0])).toBe("IC1 other IC2");
  });

  test("gives way to a rare vehicle that runs just then", async () => {
    const rare = { ...METRO_LINE, trips: METRO_LINE.trips.slice(0, 1) };
    const { journeys } = await planOn([RAIL, rare], { from: "Aldorf", to: "Zellin", limit: 5 });
    expect(journeys.filter(({ arrival }) => arrival.startsWith("2027-02-01")).map(steps)).toEqual([
      "IC1 walk U1 walk IC2",
    ]);
  });
});

describe("on foot", () => {
  const child = { parent_station: "P" };
  const LAND = {
    stops: {
      A: at("Aldorf", 48),
      B: at("Birkau", 49),
      O: at("Omnibushof", 49, 600),
      C: at("Calbeck", 50),
      P: at("Talgemeinde", 51, 0, { location_type: 1 }),
      P1: at("Talgemeinde", 51, 0, child),
      P2: at("Sägewerk", 51, 3000, child),
      P3: at("Talgemeinde", 51, -1000, child),
      D: at("Dorna", 52),
      E: at("Eschau", 53),
      W: at("Westkai", 54),
      WB: at("Fährhaus", 54, -30),
      X: at("Ostkai", 54, 300),
      XB: at("Zollhaus", 54, 330),
      F: at("Fernau", 55),
      G: at("Gossel", 56),
      K: at("Kanalufer", 57),
      L: at("Lagerhaus", 57, 300),
    },
    trips: [
      ["RB", TRAIN, "A 08:00, B 08:30"],
      ["X5", BUS, "O 08:40, C 09:10"],
      ["X5", BUS, "O 08:50, C 09:20"],
      ["1", BUS, "C 10:00, P1 10:30"],
      ["2", BUS, "P2 10:45, D 11:00"],
      ["3", BUS, "P3 10:40, E 11:00"],
      ["3", BUS, "P3 10:55, E 11:15"],
      ["4", BUS, "F 08:00, WB 08:20"],
      ["F1", FERRY, "W 09:00, X 09:05"],
      ["5", BUS, "XB 08:40, G 09:00"],
      ["5", BUS, "XB 09:40, G 10:00"],
      ["F2", FERRY, "K 09:00, L 09:03"],
      ["6", BUS, "K 09:30, L 09:32"],
    ],
    transfers: [{ from_stop_id: "P", to_stop_id: "P", transfer_type: 2, min_transfer_time: 120 }],
  };
  let perron = null;
  beforeAll(async () => {
    perron = await serving(LAND);
  });
  afterAll(() => perron.close());

  async function today(from, to) {
    const { journeys } = await perron.ask("plan_journey", { from, to });
    return journeys
      .filter(({ arrival }) => arrival.startsWith("2027-02-01"))
      .map((one) => `${steps(one)} ${clock(one.arrival)}`);
  }

  test.each([
    ["a station's buses are reached 600 m off, with time for it", "Aldorf", "Calbeck", ["RB walk X5 09:20"]],
    ["so is their stop", "Aldorf", "Omnibushof", ["RB walk 08:41"]],
    ["a station's rule does not carry anyone 3 km", "Calbeck", "Dorna", []],
    ["a stop that far off is walked to from the rest of its station", "Calbeck", "f0:P3", ["1 walk 10:48"]],
    ["1 km within a station takes more than its rule says", "Calbeck", "Eschau", ["1 walk 3 11:15"]],
    ["nobody walks between a ferry's quays", "Westkai", "Ostkai", ["F1 09:05"]],
    ["nor between the stops beside them", "Fernau", "Gossel", ["4 walk F1 walk 5 10:00"]],
    ["unless a bus shows that there is a way", "Kanalufer", "Lagerhaus", ["walk 07:07", "F2 09:03", "6 09:32"]],
  ])("%s", async (_, from, to, expected) => expect(await today(from, to)).toEqual(expected));

  test("a far stop with a name of its own is a place of its own", async () => {
    const { places } = await perron.ask("find_places", { query: "Sägewerk" });
    expect(places[0]).toMatchObject({ id: "f0:P2", name: "Sägewerk" });
  });

  test("a station reaches the buses of another feed", async () => {
    const feeds = [LAND.trips.slice(0, 1), LAND.trips.slice(1, 3)].map((trips) => ({ stops: LAND.stops, trips }));
    expect(steps((await planOn(feeds, { from: "Aldorf", to: "Calbeck" })).journeys[0])).toBe("RB walk X5");
  });
});

test("a long way round is called a detour, unless it was asked for", async () => {
  const perron = await serving({
    stops: { A: at("Aldorf", 48), B: at("Birkau", 48, 50_000), F: at("Fernau", 50) },
    trips: [
      ["IC1", TRAIN, "A 08:00, F 10:00"],
      ["IC2", TRAIN, "F 10:30, B 12:00"],
    ],
  });
  const notes = async (to, more) => (await perron.ask("plan_journey", { from: "Aldorf", to, ...more })).notes ?? [];
  expect(await notes("Birkau")).toEqual([
    expect.stringMatching(/detour: 395 km or more, for places 5[01] km apart.*may lack/),
  ]);
  expect([await notes("Fernau"), await notes("Birkau", { via: "Fernau" })]).toEqual([[], []]);
  await perron.close();
});

test("so it is with a via, modes or passes, unless these rule out a direct line", async () => {
  const perron = await serving({
    stops: {
      A: at("Aldorf", 48),
      B: at("Birkau", 48, 50_000),
      C: at("Calbeck", 48, 55_000),
      D: at("Dornau", 48, -50_000),
      F: at("Fernau", 50),
    },
    trips: [
      ["RE1", TRAIN, "A 08:00, F 10:00"],
      ["RE2", TRAIN, "F 10:30, B 12:00, C 12:10"],
      ["RE3", TRAIN, "F 10:30, D 12:00"],
      ["X5", 3, "A 08:30, D 09:30"],
    ],
  });
  const isDetour = async (to, more) =>
    /detour/.test((await perron.ask("plan_journey", { from: "Aldorf", to, ...more })).notes?.join());
  expect(await isDetour("Calbeck", { via: "Birkau" })).toBe(true);
  expect(await isDetour("Birkau", { modes: ["rail"] })).toBe(true);
  expect(await isDetour("Birkau", { passes: ["deutschlandticket"] })).toBe(true);
  expect(await isDetour("Dornau", { modes: ["rail"] })).toBe(false);
  await perron.close();
});

test("a town's stations that are linked only by way of the next are a walk apart", async () => {
  const hours = [11, 12, 13, 14, 15, 16];
  const { journeys } = await planOn(
    [
      {
        stops: {
          A: at("Aldorf", 48),
          L: at("Seebach Hafen", 50),
          M: at("Seebach Markt", 50, 1100),
          J: at("Jochberg", 50, 4000),
          Z: at("Zellin", 52),
        },
        trips: [
          ["IC1", TRAIN, "A 08:00, L 10:00"],
          ["IC2", TRAIN, "M 10:30, Z 12:00"],
          ...hours.flatMap((hour) => [
            ["R1", TRAIN, `L ${hour}:00, J ${hour}:05`],
            ["R2", TRAIN, `J ${hour}:15, M ${hour}:20`],
          ]),
        ],
      },
    ],
    { from: "Aldorf", to: "Zellin" },
  );
  expect([steps(journeys[0]), journeys[0].arrival]).toEqual(["IC1 walk IC2", "2027-02-01T12:00:00+01:00"]);
});

test("a place that the data has no stop near is said to be so", async () => {
  const perron = await serving(RAIL);
  const notes = async (metres) =>
    (await perron.ask("plan_journey", { from: "Aldorf", to: `${at("", 52, metres)[1]},10`, limit: 1 })).notes;
  expect([await notes(900), await notes(2000)]).toEqual([
    undefined,
    [expect.stringMatching(/no stop within 2000 m.*may not be possible/)],
  ]);
  await perron.close();
});
