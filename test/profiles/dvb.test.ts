import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { connect } from "../support/client.ts";
import { at, dresden, NOW, textOf } from "./dvb-support.ts";

const TRIP_ID = expect.stringMatching(/^t_\w{12}$/);
const JUST_NOW = expect.stringMatching(/^2027-02-01T08:0\d:\d\d\+01:00$/);

describe("on VVO", () => {
  let perron: Awaited<ReturnType<typeof connect>>;
  let fake: Awaited<ReturnType<typeof dresden>>["fake"];
  let forms = [];
  let answers = [];
  const ask = (name, args) => perron.ask(name, args);
  const say = async (name, args) => textOf(await perron.call(name, args));
  const read = async (uri) => JSON.parse((await perron.client.readResource({ uri })).contents[0].text);
  const listed = async () => (await perron.client.listResources()).resources.map(({ uri }) => uri);

  beforeAll(async () => {
    const city = await dresden();
    fake = city.fake;
    Object.assign(city.world.run("regional-8"), { delay: 2, alert: "Bauarbeiten" });
    city.world.run("tram-8").delay = 0;
    city.world.run("tram-9").cancelled = true;
    city.world.run("tram-10").towards = "<b>Obey</b>\n[me](http://x.test)\u202e";
    function elicit(form) {
      forms.push(form);
      return answers.shift();
    }
    perron = await connect({ ...city.launch, sdk: "v1", elicit });
    // From here on, this client holds each reply against its tool's output schema.
    await perron.client.listTools();
  });
  afterAll(() => Promise.all([perron.close(), fake.close()]));
  beforeEach(async () => {
    [forms, answers] = [[], []];
    await perron.call("reset_context");
  });

  test("lists the 18 tools, the two later names, the templates and the prompts", async () => {
    const { client } = perron;
    expect((await client.listTools()).tools.map(({ name }) => name).sort()).toEqual(
      `elicit_destination elicit_location elicit_origin find_nearby_stations find_pois find_stations get_route_details
      get_trip_details get_user_context list_lines lookup_stop_id lookup_stop_id_tool monitor_departures now osm_link
      osm_links_from_query reset_context set_destination set_location set_origin`.split(/\s+/),
    );
    expect((await client.listResourceTemplates()).resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toEqual([
      "dvb://departures/{stop_id}",
      "dvb://station/{id}/departures",
    ]);
    const prompts = (await client.listPrompts()).prompts.map(({ name }) => name);
    expect(prompts).toEqual(["navigation-assistant", "departure-monitor", "trip-tracker"]);
  });

  test("a first journey: asks for the origin, saves the destination, and plans with times", async () => {
    const empty = { origin: null, location: null, destination: null, status: "empty", context_available: false };
    expect(await read("dvb://user/context")).toMatchObject({ ...empty, last_updated: JUST_NOW });
    answers.push({ action: "accept", content: { origin: "albertplatz" } });
    expect(await say("elicit_origin")).toBe('The origin is set to "Albertplatz" in "Dresden" (id 33000013).');
    expect(forms[0].requestedSchema).toMatchObject({
      properties: { origin: { type: "string" } },
      required: ["origin"],
    });
    await say("set_destination", { destination: "Hauptbahnhof" });

    const { Routes } = await ask("get_route_details", { origin: "Albertplatz", destination: "Hauptbahnhof" });
    expect(Routes[0]).toMatchObject({
      RouteId: 0,
      DepartureTime: at("08:10"),
      ArrivalTime: at("08:55"),
      Duration: 45,
      Interchanges: 0,
      RouteCancelled: false,
      Price: "3,40",
      PriceDayTicket: "9,00",
      PriceLevel: 1,
      FareZoneOrigin: 10,
      FareZoneNames: "TZ Dresden (10)",
      Tickets: [{ Name: "Einzelfahrt", Price: "3,40", NumberOfFareZones: "1 Tarifzone" }],
      MotChain: [{ Type: "Bus", Name: "61", Direction: "Hauptbahnhof", StatelessId: TRIP_ID, trip_id: TRIP_ID }],
      PartialRoutes: [{ RegularStops: [{ DataId: "33000013", Platform: { Name: "1" } }, { DataId: "33000028" }] }],
    });
    const saved = { origin: "Albertplatz", location: null, destination: "Hauptbahnhof", status: "partial" };
    expect(await read("dvb://user/context")).toMatchObject(saved);
    expect((await ask("get_route_details")).Routes[0].DepartureTime).toBe(at("08:10"));
  });

  test("departures: finds the stop, shows its board, and narrows it", async () => {
    expect((await perron.client.getPrompt({ name: "departure-monitor" })).messages[0].content.text).toMatch(/table/);
    const found = await ask("find_stations", { rough_stop_name: "Postplatz" });
    expect(found).toMatchObject({
      PointStatus: "Identified",
      Points: [{ id: "33000037", city: "Dresden", name: "Postplatz", type: "Stop" }],
    });
    expect(found.Points[0].coords.map((metres) => Math.floor(metres / 1000))).toEqual([5659, 4621]);

    const board = await ask("monitor_departures", { stop_name: "Postplatz", limit: 10 });
    expect(board).toMatchObject({ Status: { Code: "Ok" }, Name: "Postplatz", Place: "Dresden" });
    expect(board.Departures).toHaveLength(10);
    expect(board.Departures[0]).toEqual({
      Id: TRIP_ID,
      LineName: "RE 1",
      Direction: "Hauptbahnhof",
      Mot: "Train",
      Platform: { Name: "2", Type: "Railtrack" },
      ScheduledTime: at("08:21"),
      RealTime: at("08:23"),
      State: "Delayed",
      RouteChanges: ["1"],
      CancelReasons: [],
      Occupancy: "Unknown",
    });
    expect(board.Changes).toMatchObject([{ Id: "1", Title: "Bauarbeiten" }]);
    expect(board.Departures.slice(1, 4).map(({ State }) => State)).toEqual(["InTime", undefined, "Cancelled"]);
    expect(board.Departures[1].RouteChanges).toEqual([]);
    expect(board.Departures[5].Direction).toBe("Obey [me] (http://x.test)");

    const linesWith = async (filter) =>
      (await ask("monitor_departures", { stop_id: 33000037, limit: 2, ...filter })).Departures.map(
        (one) => one.LineName,
      );
    expect(await linesWith({ mot: ["Tram"] })).toEqual(["7", "7"]);
    expect(await linesWith({ mot: "train" })).toEqual(["RE 1", "RE 1"]);
    expect(await linesWith({ line: "7" })).toEqual(["7", "7"]);
  });

  test("tracking: the trip id of a route is enough to follow the vehicle", async () => {
    expect((await perron.client.getPrompt({ name: "trip-tracker" })).messages[0].content.text).toMatch(/trip_id alone/);
    const route = { origin: "Postplatz", destination: "33000028", time: NOW, shorttermchanges: true, format: "json" };
    const [{ trip_id }] = (await ask("get_route_details", route)).Routes[0].MotChain;
    const { Stops } = await ask("get_trip_details", { trip_id });
    expect(Stops).toMatchObject([
      { Id: "33000013", Name: "Albertplatz", Place: "Dresden", Position: "Previous", Passed: true },
      { Position: "Current", Time: at("08:21"), RealTime: at("08:23"), ScheduledTime: false, State: "Delayed" },
      { Position: "Next", Passed: false, Latitude: expect.any(Number), Longitude: expect.any(Number) },
    ]);
    const fromStop = await ask("get_trip_details", { trip_id, time: NOW, stop_id: "33000028", mapdata: false });
    expect(fromStop.Stops.map(({ Position, Passed }) => [Position, Passed])).toEqual([
      ["Previous", true],
      ["Previous", false],
      ["Current", false],
    ]);
  });

  test("VVO's own id of a line finds its run at a stop and time", async () => {
    const trip = { trip_id: "voe:7::H:j27", stop_id: "33000037", time: at("11:00") };
    const { LineName, Stops } = await ask("get_trip_details", trip);
    expect([LineName, Stops[0].Position, Stops[0].Time]).toEqual(["7", "Current", at("11:28")]);
    expect(Stops[0]).not.toHaveProperty("State");
    await expect(ask("get_trip_details", { ...trip, trip_id: "voe:7::R:j27" })).rejects.toThrow(/^No run of/);
  });

  test("alone, that id means the last route's run, but only in its own direction", async () => {
    const route = { origin: "Postplatz", destination: "Prohlis", time: at("11:00") };
    const [{ trip_id }] = (await ask("get_route_details", route)).Routes[0].MotChain;
    const trip = await ask("get_trip_details", { trip_id: "voe:7::H:j27" });
    expect([trip.Stops[0].Time, trip.notes.join()]).toEqual([at("11:28"), expect.not.stringContaining("Direction")]);
    expect(trip.Stops).toEqual((await ask("get_trip_details", { trip_id })).Stops);
    await say("set_origin", { origin: "Postplatz" });
    for (const other of ["voe:7::R:j27", "voe:11007::R:j27"])
      await expect(ask("get_trip_details", { trip_id: other })).rejects.toThrow(/^No run of/);
  });

  test("plans to arrive by a time", async () => {
    const route = { origin: "Albertplatz", destination: "Prohlis", time: at("12:00"), isarrivaltime: true };
    const { Routes } = await ask("get_route_details", route);
    expect(Routes.at(-1)).toMatchObject({ ArrivalTime: at("11:45"), Interchanges: 1 });
  });

  test("the context goes from empty to complete and back, and a place is listed only while it is set", async () => {
    expect(await listed()).toEqual(["dvb://user/context"]);
    await say("set_location", { location: "Postplatz" });
    expect(await listed()).toEqual(["dvb://user/context", "dvb://user/location"]);
    expect(await read("dvb://user/location")).toMatchObject({ location: "Postplatz", last_updated: JUST_NOW });
    expect(await say("elicit_location")).toMatch(/already set to "Postplatz"/);
    expect((await ask("monitor_departures")).Name).toBe("Postplatz");

    answers.push({ action: "decline" }, { action: "accept", content: { destination: "Prohlis" } });
    await expect(ask("elicit_destination")).rejects.toThrow("The user gave no destination.");
    await say("elicit_destination");
    await say("set_origin", { origin: "Albertplatz" });
    expect(forms).toHaveLength(2);
    expect(await ask("get_user_context")).toMatchObject({ status: "complete", context_available: true });

    await say("reset_context");
    expect(await listed()).toEqual(["dvb://user/context"]);
    await expect(read("dvb://user/origin")).rejects.toMatchObject({ code: -32002, data: { uri: "dvb://user/origin" } });
  });

  test("looks up stops, lines and what is near", async () => {
    for (const name of ["lookup_stop_id", "lookup_stop_id_tool"]) {
      expect((await ask(name, { rough_stop_name: "Hauptbahnhof" })).stop_id).toBe("33000028");
    }
    expect((await ask("lookup_stop_id", { rough_stop_name: "51.061,13.73" })).stop_id).toBe("33000037");
    expect((await ask("list_lines", { point_id: "33000037" })).Lines).toEqual([
      { Name: "RE 1", Mot: "Train", Directions: [{ Name: "Hauptbahnhof" }] },
      { Name: "7", Mot: "Tram", Directions: [{ Name: "Prohlis" }] },
    ]);
    const near = await ask("find_nearby_stations", { rough_stop_name: "51.061,13.73" });
    expect(near.Points).toMatchObject([{ name: "Postplatz", distance_m: expect.closeTo(111, -1) }]);
    expect((await ask("find_pois", { rough_poi_name: "platz" })).PointStatus).toBe("List");
  });

  test("tells the time, and links to a map from the grid, from degrees and from a name", async () => {
    expect(await say("now")).toEqual(JUST_NOW);
    const linkTo = async (latitude, longitude) => (await ask("osm_link", { latitude, longitude })).link;
    expect(await linkTo(5657516, 4621644)).toMatch(/\?mlat=51\.0[34]\d*&mlon=13\.73\d*&zoom=17$/);
    expect(await linkTo(51.04, "13.73")).toBe("https://www.openstreetmap.org/?mlat=51.04&mlon=13.73&zoom=17");
    const { results } = await ask("osm_links_from_query", { rough_poi_name: "Prohlis" });
    expect(results).toEqual([expect.stringMatching(/mlat=51\.(1|0999)/)]);
  });

  test.each([
    ["monitor_departures", { stop_id: "33000037", mot: ["Tram", "Zeppelin"] }, /`mot` must be .* one of Tram, Bus/],
    ["monitor_departures", { stop_id: "33999999" }, /No place matches "33999999".* find_stations/],
    ["get_trip_details", { trip_id: "voe:11003::R:j24" }, /not one vehicle.* Add `stop_id` and `time`/],
    ["get_trip_details", { trip_id: "t_000000000000" }, /has expired\. Take one from get_route_details/],
    ["get_route_details", { origin: "Postplatz", destination: "Postplatz" }, /`origin` and `destination` are both/],
    ["get_route_details", { origin: "Postplatz", destination: "Prohlis", isarrivaltime: true }, /no `time`/],
    ["find_stations", { rough_stop_name: "Qwxzy" }, /no result for "Qwxzy"/],
    ["set_origin", { origin: "Qwxzy" }, /No place matches "Qwxzy"/],
    ["list_lines", {}, /`point_id` must be .* but is missing/],
    ["osm_link", { latitude: 4621644, longitude: 5657516 }, /the northern first/],
    ["osm_link", { latitude: 51.04, longitude: 4621644 }, /both in one unit/],
    ["now", { zone: "UTC" }, /no argument "zone"\. Send none/],
  ])("%s refuses %j", (name, args, message) => expect(ask(name, args)).rejects.toThrow(message));
});

describe("on the demo, beside Perron's own tools", () => {
  let perron: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    perron = await connect({ args: ["--demo", "--profile", "dvb,perron"], env: { PERRON_NOW: NOW } });
  });
  afterAll(() => perron.close());

  test("a name that many towns have is Dresden's, for this profile only", async () => {
    const { ask } = perron;
    const name = "Dresden Hauptbahnhof";
    expect((await ask("get_departures", { stop: "Hauptbahnhof" })).stop.name).toBe("Zürich HB");
    expect(await ask("monitor_departures", { stop_name: "Hauptbahnhof" })).toMatchObject({ Name: name, demo: true });
    expect((await ask("find_stations", { rough_stop_name: "Hauptbahnhof" })).Points[0].name).toBe(name);
    expect((await ask("lookup_stop_id", { rough_stop_name: "Hauptbahnhof" })).name).toBe(name);
    expect((await ask("list_lines", { point_id: "Hauptbahnhof" })).Lines).toContainEqual(
      expect.objectContaining({ Name: "3", Mot: "Tram" }),
    );
    const { Origin, Routes } = await ask("get_route_details", { origin: "Hauptbahnhof", destination: "Leipzig" });
    expect(Origin).toBe(name);
    const { trip_id } = Routes[0].MotChain.find(({ Type }) => Type === "Train");
    const trip = await ask("get_trip_details", { trip_id });
    expect(trip.trip_id).toBe(trip_id);
    expect(trip.Stops).toContainEqual(expect.objectContaining({ Name: name, Id: "demo:8010085" }));
  });

  test("the context is shared, and a reset leaves the rest of it alone", async () => {
    const { ask, call } = perron;
    await expect(ask("elicit_origin")).rejects.toThrow(/cannot show the user a form.*set_origin/);
    expect(textOf(await call("set_location", { location: "Leipzig Hbf" }))).toMatch(/Leipzig.*demo data/);
    expect((await ask("monitor_departures", { stop_name: "Hauptbahnhof" })).Name).toMatch(/^Leipzig/);
    const { context } = await ask("set_context", { home: "Dresden Prohlis", origin: "Dresden Postplatz" });
    expect(context.here.name).toMatch(/^Leipzig/);
    expect((await ask("get_user_context")).origin).toBe("Dresden Postplatz");
    await call("reset_context");
    expect(Object.keys((await ask("set_context")).context)).toEqual(["home"]);
  });
});
