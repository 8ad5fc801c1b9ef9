import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { SIGHTS } from "../../src/planner/demo/sights.ts";
import { connect } from "../support/client.ts";

const at = (clock) => `2027-02-01T${clock}:00+01:00`;
const start = () =>
  connect({
    args: ["--demo", "--profile", "perron,dvb,sbb,eurotrain"],
    env: { PERRON_NOW: at("10:05"), PERRON_DIRECT_BOOKING: "true" },
  });

let perron: Awaited<ReturnType<typeof connect>>;
const ask = (name, args) => perron.ask(name, args);
beforeAll(async () => {
  perron = await start();
  // From here on, the client holds each reply against its output schema.
  await perron.client.listTools();
});
afterAll(() => perron.close());
beforeEach(() => perron.call("reset_context"));

describe("a sight", () => {
  test.each(SIGHTS.map(({ place }) => [place.name, place]))(
    "%s is found and can be travelled to",
    async (name, place) => {
      expect((await ask("find_places", { query: name })).places[0]).toMatchObject({ id: place.id, kind: "poi" });
      const { to, journeys } = await ask("plan_journey", { from: "Olten", to: name, time: "16:00", limit: 1 });
      expect([to.id, journeys[0].legs.at(-1).mode]).toEqual([place.id, "walk"]);
    },
  );

  test("goes by its id, its town and its other names, and never stands for the town", async () => {
    for (const query of ["demo:poi:kapellbruecke", "Kapellbrücke, Luzern", "chapel bridge"])
      expect((await ask("find_places", { query })).places).toMatchObject([{ name: "Kapellbrücke" }]);
    expect((await ask("find_places", { query: "Luzern" })).places).toMatchObject([{ kind: "stop" }]);
    expect((await ask("find_places", { query: "Zwinger", kind: "stop" })).places).toEqual([]);
    const { Points } = await ask("find_pois", { rough_poi_name: "Frauenkirche" });
    expect(Points).toMatchObject([{ type: "Poi", city: "Dresden" }]);
  });
});

describe("dvb", () => {
  const seven = (more) => ask("get_trip_details", { trip_id: "voe:11007: :H:j27", ...more });
  const timeAt = ({ Stops }, name) => Stops.find(({ Name }) => Name.endsWith(name)).Time;

  test("tram 3 calls at Postplatz", async () => {
    const { Departures } = await ask("monitor_departures", { stop_name: "Postplatz", line: "3", limit: 2 });
    expect(Departures.map(({ ScheduledTime }) => ScheduledTime)).toEqual([at("10:09"), at("10:11")]);
  });

  test("a line's id alone means its run in the last route, until the context is reset", async () => {
    await ask("get_route_details", { origin: "Carolaplatz", destination: "Klotzsche", time: "12:00" });
    const { Routes } = await ask("get_route_details", { origin: "Synagoge", destination: "Klotzsche", time: "11:05" });
    const trip = await seven();
    expect([trip.trip_id, timeAt(trip, "Synagoge")]).toEqual([Routes[0].MotChain[0].trip_id, at("11:09")]);
    await perron.call("reset_context");
    await expect(seven()).rejects.toThrow(/no route or saved location/);
  });

  test("or else the next from the saved location towards the destination, and then that same vehicle", async () => {
    await perron.call("set_location", { location: "Carolaplatz" });
    await perron.call("set_destination", { destination: "Klotzsche" });
    const first = await seven();
    expect([first.Direction, timeAt(first, "Carolaplatz")]).toEqual(["Dresden Klotzsche", at("10:11")]);
    expect(first.Stops.find(({ Position }) => Position === "Current").Name).toMatch(/Pirnaischer/);
    expect(first.notes.join()).toMatch(/saved location, "Dresden Carolaplatz".*check `Direction`/);
    await perron.call("set_location", { location: "Hauptbahnhof" });
    expect((await seven()).trip_id).toBe(first.trip_id);
    expect(timeAt(await seven({ time: "13:00" }), "Hauptbahnhof")).toBe(at("13:03"));
  });
});

describe("sbb", () => {
  test("says of each ride whether it is accessible, and that the demo has no order of coaches", async () => {
    const route = { origin: "Luzern", destination: "Spiez", limit: 1 };
    const accessOf = ({ trips }) => trips[0].legs.map(({ wheelchair }) => wheelchair);
    const reply = await ask("findTrips", { ...route, includeAccessibility: true, includeTrainFormation: true });
    expect([accessOf(reply)[0], accessOf(reply).at(-1)]).toEqual(["yes", "unknown"]);
    expect(reply.notes.join()).toMatch(/no order of coaches is given.*unknown is not yes/);
    expect(new Set(accessOf(await ask("findTrips", route)))).toEqual(new Set([undefined]));
  });

  test("does not hold a train that is about to leave", async () => {
    const { trips } = await ask("findTrips", { origin: "Zürich HB", destination: "Zug" });
    expect(trips[0].departure).toBe(at("10:10"));
    const { offers } = await ask("getTripPricing", { tripId: trips[0].id, passengers: [{ id: "a", age: 40 }] });
    const passengers = [{ id: "a", firstname: "Vreni", lastname: "Amstutz", dateOfBirth: "1986-06-01" }];
    const held = ask("createBooking", { offerId: offers[0].offerId, passengers, committed: false });
    await expect(held).rejects.toThrow(/under 10 minutes.*Nothing was booked, held or billed.*`committed` true/);
  });
});

describe("eurotrain", () => {
  const passengers = { adults: 1, children: 1 };
  async function offerFor(origin, destination, locale?) {
    const found = await ask("search-trains", { origin, destination, date: "2027-02-03 09:00", passengers, locale });
    return { found, chosen: { search_id: found.search_id, offer_ref: found.offers[0].offer_ref, locale } };
  }
  const detailsOf = async (...route) => ask("get-offer-details", (await offerFor(...route)).chosen);

  test("gives the minutes of a journey's longest check-in, and none where there is none", async () => {
    expect((await detailsOf("London", "Paris")).boarding.check_in_minutes).toBe(30);
    const { boarding, journey } = await detailsOf("Dijon", "London");
    expect(boarding).toMatchObject({ check_in_minutes: 30, check_in_station: "Paris Gare du Nord" });
    expect(journey.legs.map((leg) => leg.check_in_minutes)).toEqual([2, undefined, 30]);
    expect((await detailsOf("Bern", "Thun")).boarding).not.toHaveProperty("check_in_minutes");
  });

  test.each([undefined, "en-GB"])("has all its notes in the language of locale %s", async (locale) => {
    const { found, chosen } = await offerFor("Dijon", "London", locale);
    const details = await ask("get-offer-details", chosen);
    const session = await ask("create-booking-session", { ...chosen, passengers });
    const status = await ask("get-booking-status", { booking_reference: session.booking_reference, locale });
    const texts = [
      details.refund_policy.conditions,
      ...[found, details, session, status].flatMap(({ notes }) => notes),
    ];
    expect(texts.length).toBeGreaterThan(12);
    expect(texts.filter((text) => /[ıİşğ]|ilet/.test(text) === (locale !== undefined))).toEqual([]);
  });
});

test("resource reads and prompt activations are logged by name, and with nothing that was asked", async () => {
  const { client, call, log, close } = await start();
  onTestFinished(close);
  await call("set_origin", { origin: "Wasaplatz" });
  for (const uri of ["dvb://departures/Wasaplatz", "dvb://user/origin", "dvb://Wasaplatz"])
    await client.readResource({ uri }).catch(() => {});
  await client.getPrompt({ name: "departure-board", arguments: { stop: "Wasaplatz" } });
  await client.getPrompt({ name: "Wasaplatz" }).catch(() => {});

  const lines = () =>
    log()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((line) => line.resource ?? line.prompt);
  await vi.waitFor(() => expect(lines()).toHaveLength(5));
  expect(lines().map(({ time: _time, ms: _ms, traceId: _traceId, ...rest }) => Object.values(rest).join())).toEqual([
    "info,departures,ok,resource read",
    "info,user-origin,ok,resource read",
    "info,unknown,NOT_FOUND,resource read",
    "info,departure-board,ok,prompt activation",
    "info,unknown,INVALID_INPUT,prompt activation",
  ]);
  expect(log()).not.toMatch(/wasaplatz/i);
});
