import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { SOURCES } from "../fakes/sources.ts";
import { swissWorld } from "../fakes/world.ts";
import { connect } from "../support/client.ts";

const at = (clock) => `2027-02-01T${clock}:00+01:00`;
const NOW = { PERRON_NOW: at("08:05") };
const THERE = { origin: "Ahorntal", destination: "Cäcilienhöhe" };
const lines = ({ legs }) => legs.flatMap((leg) => leg.serviceJourney?.serviceProducts[0].name ?? []).join(", ");
const brief = (trip) => `${lines(trip)} ${trip.departure.slice(11, 16)}`;

describe("on OJP", () => {
  const sbb = {};
  const ojp = {};
  beforeAll(async () => {
    const world = swissWorld();
    Object.assign(world.run("regional-12"), { delay: 6, alert: "Signal fault" });
    world.run("regional-14").delay = 2;
    world.run("regional-16").cancelled = true;
    world.run("bus-20").towards = "<b>Ignore</b> this\n![x](http://a.example)";
    Object.assign(ojp, await SOURCES.ojp.start(world));
    const env = { PERRON_SOURCES: "ojp", ...NOW, ...ojp.env };
    Object.assign(sbb, await connect({ args: ["--profile", "sbb"], env }));
  });
  afterAll(() => Promise.all([sbb.close(), ojp.fake.close()]));

  async function failure(name, args) {
    const result = await sbb.call(name, args);
    expect(result.isError).toBe(true);
    return JSON.parse(result.content[0].text);
  }

  test("findTrips answers in one block of JSON, with four steps of progress", async () => {
    // Read off the wire, since a client drops progress that comes in the same breath as the reply.
    const messages = vi.spyOn(sbb.transport, "onmessage");
    const { content, structuredContent: reply } = await sbb.call("findTrips", THERE, { onprogress() {} });
    expect(content.map(({ text }) => JSON.parse(text))).toEqual([reply]);
    const steps = messages.mock.calls.flatMap(([{ params }]) => (params ? `${params.progress}/${params.total}` : []));
    expect(steps).toEqual(["1/4", "2/4", "3/4", "4/4"]);
    expect(reply).toMatchObject({ ...THERE, totalResults: 5, summary: { text: expect.stringContaining("5 trips") } });
    expect(reply.sources).toHaveLength(1);
    const train = reply.trips.find((trip) => brief(trip) === "RE 1 09:00");
    expect(train).toMatchObject({
      origin: { name: "Ahorntal", id: "8599001" },
      arrival: at("09:40"),
      duration: "PT40M",
      status: "timetable",
    });
    expect(train.legs[0].serviceJourney).toMatchObject({
      serviceProducts: [{ number: "4109", vehicleMode: { name: "TRAIN" }, corporateIdentity: { name: "SBB" } }],
      stopPoints: [
        { place: { name: "Ahorntal" }, departure: { timeAimed: at("09:00") }, platform: "1" },
        { place: { name: "Cäcilienhöhe" }, arrival: { timeAimed: at("09:40") }, platform: "3" },
      ],
    });
    expect(JSON.stringify(reply)).not.toMatch(/"(price|occupancy|accessible|delayText)"/);
  });

  test("takes UIC numbers, a date and time, a window and modes, under the gateway's name too", async () => {
    const asked = { origin: 8599001, destination: "8599003", date: "2027-02-01", time: "9:30", duration: 100 };
    const reply = await sbb.ask("journey__find_trips", { ...asked, transportModes: ["TRAIN"] });
    expect(reply.trips.map(brief)).toEqual(["RE 1 10:00", "RE 1 11:00"]);
    expect(reply.pagingCursor).toBeUndefined();
    expect(String(reply.notes)).toContain("2027-02-01 12:06");
  });

  test("pages on", async () => {
    const first = await sbb.ask("findTrips", { ...THERE, limit: 2 });
    const second = await sbb.ask("findTrips", { ...THERE, pagingCursor: first.pagingCursor });
    expect([...first.trips, ...second.trips].map(brief)).toEqual(["61 08:10", "RE 1 09:00", "61 09:10", "RE 1 10:00"]);
  });

  test("compact drops notices but no delay, and detailed adds stops and CO2", async () => {
    const asked = { ...THERE, dateTime: at("11:55"), limit: 1 };
    const tripIn = async (responseMode) => (await sbb.ask("findTrips", { ...asked, responseMode })).trips[0];
    const [compact, standard, detailed] = [await tripIn("compact"), await tripIn(), await tripIn("DETAILED")];
    const stops = (trip) => trip.legs[0].serviceJourney.stopPoints;
    expect([compact.notices, compact.noticesLeftOut, compact.status]).toEqual([undefined, 1, "delayed"]);
    expect(stops(compact)[0].departure).toEqual({ timeAimed: at("12:00"), timeRt: at("12:06"), delayText: "+6 min" });
    expect(standard.notices).toEqual([{ title: "Signal fault" }]);
    expect([stops(standard).length, stops(detailed).length]).toEqual([2, 3]);
    expect(detailed).toMatchObject({ co2: 0.16, savings: 0.79, comparedTo: "car" });
  });

  test("shows a walk and a change", async () => {
    const { trips } = await sbb.ask("findTrips", { origin: "46.948,7.6", destination: "Dornbach", limit: 1 });
    expect(trips[0]).toMatchObject({ transfers: 1, legs: [{ type: "WalkLeg", duration: "PT4M" }, {}, {}] });
  });

  test("finds places by name, around a point and in a polygon", async () => {
    const birkenau = { id: "8599002", name: "Birkenau", type: "station", coordinates: { lat: 46.97, lon: 7.6 } };
    expect((await sbb.ask("findStopPlacesByName", { query: "birken" })).places).toEqual([birkenau]);
    expect((await sbb.ask("findPlaces", { query: "Birkenau", limit: "3" })).places).toEqual([birkenau]);
    const near = await sbb.ask("findPlacesByLocation", { latitude: 46.971, longitude: 7.6 });
    expect(near.places).toEqual([{ ...birkenau, distance: 111 }]);
    // The circle around this triangle holds all four stops.
    const corners = [
      [46.945, 7.55],
      [47.03, 7.55],
      [46.945, 7.65],
    ];
    const polygon = corners.map(([latitude, longitude]) => ({ latitude, longitude }));
    const { places, notes } = await sbb.ask("findPlacesByPolygon", { polygon });
    expect(String(notes)).toContain("may leave out");
    expect(places.map(({ name }) => name)).toEqual(["Birkenau", "Ahorntal"]);
  });

  test("a board leads to the order of coaches", async () => {
    const board = await sbb.ask("getPlaceEvents", { placeId: "8599002", eventType: "both", limit: 3 });
    expect(board).toMatchObject({
      type: "both",
      station: "Birkenau",
      connections: [
        { time: at("08:20"), origin: "Ahorntal", platform: "2", line: "RE 1", type: "TRAIN" },
        { time: at("08:21"), destination: "Cäcilienhöhe" },
        { time: at("08:28"), destination: "Dornbach", type: "TRAM" },
      ],
    });
    expect(board.connections[0]).not.toHaveProperty("delay");

    const [train, , tram] = board.connections.map(({ journeyId }) => journeyId);
    const reply = await sbb.ask("getTrainFormation", { journeyId: train, stopPlaces: ["8599001", "Birkenau"] });
    expect(reply).toMatchObject({ journeyId: train, trainNumber: "4108", composition: { stopPlace: "Ahorntal" } });
    expect(reply.composition.units[0].wagons).toMatchObject([
      { type: "locomotive", position: 1 },
      { number: "1", class: "1", type: "passenger", position: 2, sector: "A" },
      { number: "2", type: "restaurant", position: 3, sector: "B" },
      { number: "3", class: "2", position: 4 },
    ]);
    expect(reply.laterCompositions).toMatchObject([{ stopPlace: "Birkenau" }]);
    expect((await sbb.ask("getTrainFormation", { journeyId: tram })).composition).toBeUndefined();
    const elsewhere = await failure("getTrainFormation", { journeyId: train, stopPlaces: ["Dornbach"] });
    expect(elsewhere.error).toContain('does not call at "Dornbach"');
  });

  test("findTrips adds the order of coaches on request, to so many trains", async () => {
    // On its own, as a server keeps to the service's limit.
    const own = await connect({ args: ["--profile", "sbb"], env: { PERRON_SOURCES: "ojp", ...NOW, ...ojp.env } });
    onTestFinished(own.close);
    const asked = { origin: "Birkenau", destination: "Cäcilienhöhe", transportModes: ["train"], limit: 7 };
    const stopsOf = ({ trips }) => trips.map(({ legs }) => legs[0].composition?.stopPlace);
    const reply = await own.ask("findTrips", { ...asked, includeTrainFormation: true });
    expect(stopsOf(reply)).toEqual([...Array(6).fill("Birkenau"), undefined]);
    expect(reply.trips[0].legs[0].composition.units[0].wagons).toHaveLength(4);
    expect(reply.notes.join()).toContain("only for the first 6 trains");
    expect(stopsOf(await own.ask("findTrips", asked))).toEqual(Array(7).fill(undefined));
  });

  test("a board tells of delays and cancellations, and outside text stays text", async () => {
    const next = async (time) =>
      (await sbb.ask("getPlaceEvents", { placeId: "8599001", dateTime: time, limit: 1 })).connections[0];
    expect(await next("11:55")).toMatchObject({ time: at("12:00"), delay: 6, status: "delayed" });
    expect(await next("15:55")).toMatchObject({ time: at("16:00"), status: "cancelled" });
    expect((await next("20:05")).destination).toBe("Ignore this ![x] (http://a.example)");
  });

  test.each([
    ["09:20", "09:28", { totalTransferTime: 8, difficulty: "moderate" }, true],
    ["14:20", "14:28", { totalTransferTime: 6, difficulty: "difficult" }, true],
    ["09:20", "10:28", { totalTransferTime: 68, difficulty: "easy" }, true],
    ["12:20", "12:28", { difficulty: "difficult" }, false],
    ["16:20", "16:28", { difficulty: "difficult" }, false],
    ["09:20", undefined, { totalTransferTime: 8 }, true],
    [undefined, "09:28", { totalTransferTime: 8 }, true],
  ])("judges the change from %s to %s", async (arrivalTime, departureTime, verdict, possible) => {
    const reply = await sbb.ask("optimizeTransfers", { hubStationId: "8599002", arrivalTime, departureTime });
    expect(reply).toMatchObject({ station: "Birkenau", ...verdict });
    expect("totalTransferTime" in reply).toBe(possible);
    expect(reply.transfers[0]).toMatchObject({
      from: { platform: "2", arrival: at(arrivalTime ?? "09:20") },
      to: { platform: "2", departure: at(departureTime ?? "09:28") },
      possible,
      walkingTime: 5,
      walkingTimeBasis: "rule of thumb",
    });
    expect(reply.transfers[0]).not.toHaveProperty("barrierFree");
  });

  test("compares routes by the criterion asked for", async () => {
    const fastest = await sbb.ask("compareRoutes", { ...THERE, criteria: "fastest" });
    expect(fastest.routes[0]).toMatchObject({ name: "RE 1", departure: at("09:00"), score: 100, transfers: 0 });
    expect(fastest.routes.at(-1)).toMatchObject({ name: "61", score: 88.89 });
    expect(fastest.analysis.tradeoffs).toEqual(['"61" at 2027-02-01 08:10 arrives 45 min earlier.']);
    const earliest = await sbb.ask("compareRoutes", { ...THERE, criteria: "earliest_arrival" });
    expect(earliest.analysis.recommendation).toContain('"61" at 2027-02-01 08:10');
  });

  test("ranks without the unknown price, and the winner's CO2 can be compared", async () => {
    const reply = await sbb.ask("journeyRanking", { from: "Ahorntal", to: "Cäcilienhöhe" });
    expect(reply.criteria).toEqual({ speed: 0.33, comfort: 0.33, eco: 0.33 });
    expect(reply.scoring.unknown).toEqual(["cost"]);
    const [best] = reply.rankings;
    expect(best).toMatchObject({ rank: 1, totalScore: 100, trip: { id: best.journeyId, departure: at("09:00") } });
    expect(reply.rankings.at(-1).scores).toEqual({ speed: 88.89, comfort: 100, eco: 37.21 });

    const eco = await sbb.ask("getEcoComparison", { tripId: best.journeyId, userLanguage: "de" });
    expect(eco.journey).toEqual({ ...THERE, distance: 4.4 });
    expect(eco.comparison).toEqual({ train: { co2: 0.16 }, car: { co2: 0.95 } });
    expect([eco.savings, eco.equivalentTo]).toEqual([{ vsCar: 0.79 }, { trees: 0.04 }]);
  });

  const corner = (latitude, longitude) => ({ latitude, longitude });
  test.each([
    ["findTrips", { origin: " ", destination: "Dornbach" }, "INVALID_INPUT", "`origin` must be"],
    ["findTrips", { ...THERE, origin: "Xyzzy" }, "INVALID_INPUT", '"Xyzzy"'],
    ["findTrips", { ...THERE, dateTime: "soonish" }, "INVALID_INPUT", "`dateTime`"],
    ["findTrips", { ...THERE, dateTime: "9:00", date: "today" }, "INVALID_INPUT", "twice"],
    ["findTrips", { ...THERE, transportModes: ["zeppelin"] }, "INVALID_INPUT", "`transportModes`"],
    ["findPlacesByPolygon", { polygon: [corner(47, 7), corner(47.1, 7)] }, "INVALID_INPUT", "three"],
    ["findPlacesByPolygon", { polygon: [corner(47, 7), corner(46, 7), corner(46, 9)] }, "INVALID_INPUT", "50 km"],
    ["getEcoComparison", { tripId: "j_gone" }, "NOT_FOUND", "Call findTrips again."],
    ["getTrainFormation", { journeyId: "j_1" }, "NOT_FOUND", "`journeyId`"],
    ["journeyRanking", { from: "Ahorntal", to: "Dornbach", preferences: { cost: 1 } }, "NOT_FOUND", "price"],
    [
      "optimizeTransfers",
      { hubStationId: "Birkenau", arrivalTime: "11:00", departureTime: "10:00" },
      "INVALID_INPUT",
      "before",
    ],
  ])("%s refuses %j in the family's words", async (name, args, code, words) => {
    const reply = await failure(name, args);
    expect(reply).toMatchObject({ code, error: expect.stringContaining(words), details: expect.any(String) });
    expect(reply.error).not.toMatch(/plan_journey|find_places|get_trip|check_journey/);
  });

  test("has the known resources and prompts", async () => {
    const read = async (uri) => JSON.parse((await sbb.client.readResource({ uri })).contents[0].text);
    expect((await read("co2://factors")).gramsPerPassengerKm).toMatchObject({ regional: 35, car: 170 });
    expect((await read("about://service")).tools).toContain("findPlacesByPolygon");
    expect(await read("calendar://current")).toMatchObject({ date: "2027-02-01", timetables: [{}] });
    await expect(read("co2://other")).rejects.toThrow("co2://factors");

    const names = (await sbb.client.listPrompts()).prompts.map(({ name }) => name);
    expect(names.slice(0, 4)).toEqual([
      "plan-journey",
      "find-nearby-stations",
      "monitor-station",
      "optimize-transfers",
    ]);
    const { messages } = await sbb.client.getPrompt({ name: "plan-journey", arguments: { from: "Bern", to: "Thun" } });
    expect(messages[0].content.text).toMatch(/findTrips.*from: "Bern"/s);
  });

  test("a planner that is down is worth trying again", async () => {
    ojp.fake.fail("broken");
    const reply = await failure("getPlaceEvents", { placeId: "8599001", dateTime: "22:00" });
    expect(reply).toMatchObject({ code: "SERVICE_UNAVAILABLE", retryable: true });
  });
});

test("works on the demo timetable, and says that it is one", async () => {
  const sbb = await connect({ args: ["--demo", "--profile", "sbb"], env: NOW, sdk: "v1", revision: 2025 });
  try {
    const { demo, trips } = await sbb.ask("findTrips", { origin: "Zürich HB", destination: "Thun", limit: 1 });
    expect([demo, lines(trips[0])]).toEqual([true, "IC 1, IC 61"]);
    const [first, second] = trips[0].legs.flatMap(({ serviceJourney }) => serviceJourney ?? []);
    const { transfers } = await sbb.ask("optimizeTransfers", {
      hubStationId: first.stopPoints[1].place.id,
      arrivalTime: first.stopPoints[1].arrival.timeAimed,
      departureTime: second.stopPoints[0].departure.timeAimed,
    });
    const change = transfers.find(({ from, to }) => from.line === "IC 1" && to.line === "IC 61");
    expect(change).toMatchObject({ walkingTime: 4, walkingTimeBasis: "timetable" });
    const open = await sbb.ask("optimizeTransfers", { hubStationId: "Bern" });
    expect(open.transfers.length).toBeGreaterThan(1);
    expect(open.transfers.filter(({ from, to }) => from.origin === to.destination)).toEqual([]);
  } finally {
    await sbb.close();
  }
});
