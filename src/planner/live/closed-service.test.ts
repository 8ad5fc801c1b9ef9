import fc from "fast-check";
import bindings from "gtfs-realtime-bindings";
import { describe, expect, test } from "vitest";
import { importWith, stopTimes, WEEK } from "../../formats/gtfs/testing/gtfs.ts";
import { ridesOf } from "../../model/journey.ts";
import { isCancelled } from "../../model/status.ts";
import { actual } from "../../model/trip.ts";
import { feedsSource } from "../source.ts";

const { FeedMessage } = bindings.transit_realtime;
const at = (clock, day = "01-04") => Date.parse(`2027-${day}T${clock}:00+01:00`);
const NOW = at("06:00");
const context = { signal: new AbortController().signal };

const STOPS = `stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,platform_code
A,Aach,48.1,16.5,,,\nB,Bach,48.2,16.5,1,,\nB1,Bach,48.2,16.5,,B,1\nB2,Bach,48.2,16.5,,B,2\nBE,Bach,48.2,16.5,2,B,
C,Celle,48.3,16.5,,,\nD,Dorf,48.4,16.5,,,`;
const TRIPS = {
  up: ["R", 0, 11, "A 08:00 B1 08:20 C 08:40 D 09:00"],
  later: ["R", 0, 13, "A 10:00 B1 10:20 C 10:40 D 11:00"],
  down: ["R", 1, 12, "D 08:05 C 08:25 B2 08:45 A 09:05"],
  bus: ["Q", "", "", "A 08:30 B2 09:10 C 09:50"],
};

async function feedOf(trips = TRIPS, more = {}) {
  const rows = Object.entries(trips);
  const { feed } = await importWith({
    "agency.txt": "agency_id,agency_name,agency_timezone\nX,Bahn,Europe/Vienna\nY,Bus,Europe/Vienna",
    "stops.txt": STOPS,
    "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,RE,2\nQ,Y,7,3\nN,Y,8,3",
    "calendar.txt": `${WEEK}\nS,1,1,1,1,1,1,1,20270101,20271231`,
    "trips.txt": `trip_id,service_id,route_id,direction_id,trip_short_name\n${rows.map(([id, row]) => [id, "S", ...row.slice(0, 3)]).join("\n")}`,
    "stop_times.txt": stopTimes(...rows.map(([id, row]) => `${id} ${row[3]}`)),
    ...more,
  });
  return feed;
}
const FEED = await feedOf();

const words = (text) => ({ translation: [{ text }] });
const during = (start, end) => [{ start: start && start / 1000, end: end && end / 1000 }];
const off = (informedEntity, more) => ({
  alert: { effect: "NO_SERVICE", headerText: words("Strike"), informedEntity, ...more },
});

function planner(entities, { feed = FEED, others = [] } = {}) {
  const header = { gtfsRealtimeVersion: "2.0", timestamp: NOW / 1000 };
  const entity = entities.map((one, id) => ({ id: String(id), ...one }));
  const read = async () => FeedMessage.encode(FeedMessage.fromObject({ header, entity })).finish();
  const holdings = { feeds: [{ name: "f", feed, realtime: [{ read }] }, ...others], problems: [], preparing: [] };
  const source = feedsSource({ catalogue: { current: async () => holdings }, clock: () => NOW });
  const place = (id) => source.place(id.includes(":") ? id : `f:${id}`, context);
  const board = async (stop, time = NOW, more = {}) =>
    (await source.board({ stop: await place(stop), time, arrivals: false, count: 50, ...more }, context)).value;
  const trip = async ({ ref }) => (await source.trip(ref, context)).value;
  async function plan(from, to, time = NOW, more = {}) {
    const query = { from: await place(from), to: await place(to), time, arriveBy: false, maxTransfers: 3, count: 3 };
    const { value, notes } = await source.plan({ ...query, ...more }, context);
    return { ...value, notes, rides: value.journeys.flatMap(ridesOf) };
  }
  /** The calls that each of the day's runs has lost, as "up:BC", or "up" if it is cancelled. */
  async function lost(day = "01-04") {
    const entries = [...(await board("A", at("00:00", day))).entries, ...(await board("D", at("00:00", day))).entries];
    const runs = await Promise.all(entries.map(trip));
    return runs
      .flatMap(({ ref, cancelled, calls }) => {
        const [id, closed] = [
          JSON.parse(ref.key)[1],
          calls.flatMap((call) => (call.cancelled ? call.stop.name[0] : [])),
        ];
        return cancelled ? id : closed.length > 0 ? `${id}:${closed.join("")}` : [];
      })
      .sort()
      .join(" ");
  }
  return { board, trip, plan, lost };
}

const R = { routeId: "R" };
const ALL_TRAINS = "down later up";

describe("an alert of no service", () => {
  test.each([
    ["an agency", [{ agencyId: "Y" }], "bus"],
    ["a kind of route", [{ routeType: 2 }], ALL_TRAINS],
    ["a kind that the agency lacks", [{ agencyId: "Y", routeType: 2 }], ""],
    ["two routes", [R, { routeId: "Q" }], `bus ${ALL_TRAINS}`],
    ["a direction", [{ ...R, directionId: 1 }], "down"],
    ["a direction that the timetable does not give", [{ routeId: "Q", directionId: 0 }], ""],
    ["a trip", [{ trip: { tripId: "up" } }], "up"],
    ["a trip on another day", [{ trip: { tripId: "up", startDate: "20270105" } }], ""],
    ["a route's start", [{ trip: { ...R, startTime: "10:00:00" } }], "later"],
    ["a station", [{ stopId: "B" }], "bus:B down:B later:B up:B"],
    ["a platform", [{ stopId: "B2" }], "bus:B down:B"],
    ["an entrance", [{ stopId: "BE" }], ""],
    ["a route at a stop", [{ ...R, stopId: "C" }], "down:C later:C up:C"],
    ["a trip at two stops", ["C", "D"].map((stopId) => ({ trip: { tripId: "up" }, stopId })), "up:CD"],
    ["a route beside its closed stop", [R, { stopId: "C" }], "down:C later:C up:C"],
    ["a route beside an entrance", [R, { stopId: "BE" }], ""],
    ["a route beside itself at a stop", [R, { ...R, stopId: "C" }], "down:C later:C up:C"],
    ["a route beside its trip", [R, { trip: { tripId: "up" } }], "up"],
    ["a route beside an unknown trip", [R, { trip: { tripId: "ghost" } }], ""],
    ["a route beside another's trip", [{ routeId: "Q" }, { trip: { tripId: "up" } }], "bus up"],
    ["an agency beside its route", [{ agencyId: "Y" }, { routeId: "N" }], ""],
    ["nothing", [{}], ""],
  ])("on %s", async (_, selectors, lost) => {
    expect(await planner([off(selectors)]).lost()).toBe(lost);
  });

  test.each([
    ["Lift out of order", [{ stopId: "B" }], ""],
    ["Ascenseur en panne", [R], ""],
    ["Haltestelle Celle entfällt", [R], ""],
    ["No trains between Bach and Celle", [R], ""],
    ["No trains between Aach and Dorf", [R], ALL_TRAINS],
    ["No trains between 5:00 and 23:00", [R], ALL_TRAINS],
    ["Strike stops all trains", [R], ALL_TRAINS],
  ])("headed %s", async (header, selectors, lost) => {
    expect(await planner([off(selectors, { headerText: words(header) })]).lost()).toBe(lost);
  });

  test.each([
    ["ends a run that is under way", { activePeriod: during(at("08:30"), at("10:00")) }, "down:BA up:CD"],
    ["spares one that gets in as it starts", { activePeriod: during(at("09:00"), at("09:30")) }, "down:A"],
    ["is short enough to wait out", { activePeriod: during(at("09:30"), at("10:10")) }, "later:A"],
    ["keeps a run from setting out", { activePeriod: during(at("09:05"), at("10:10")) }, "later"],
    ["goes by its impact", { activePeriod: during(NOW), impactPeriod: during(at("09:30")) }, "later"],
    ["is not when it is told of", { communicationPeriod: during(NOW) }, ""],
  ])("has a period that %s", async (_, periods, lost) => {
    expect(await planner([off([R], periods)]).lost()).toBe(lost);
  });

  test("takes a trip that it names whole, and without a date or an end only once", async () => {
    const up = [{ trip: { tripId: "up" } }];
    expect(await planner([off(up, { activePeriod: during(NOW, at("08:05")) })]).lost()).toBe("up");
    expect(await planner([off(up)]).lost("01-05")).toBe("");
    expect(await planner([off(up, { activePeriod: during(NOW, at("00:00", "02-01")) })]).lost("01-20")).toBe("up");
  });

  test("acts in the search on any day of its period, and says why", async () => {
    const { plan } = planner([off([R], { activePeriod: during(at("02:00", "01-05")) })]);
    expect(await plan("A", "D")).toMatchObject({ rides: [{ line: "RE" }, { line: "RE" }], notes: [] });
    const told = [{ code: "not_running", line: "RE", title: "Strike" }];
    expect(await plan("A", "C", at("06:00", "11-20"))).toMatchObject({ rides: [{ line: "7" }], notes: told });
    expect(await plan("A", "D", at("06:00", "11-20"))).toMatchObject({ rides: [], notes: told });
  });

  test("is not told of where it takes nothing from the traveller", async () => {
    const { rides, notes } = await planner([off([{ stopId: "B" }])]).plan("A", "D");
    expect([rides.length, rides[0].alerts, notes]).toEqual([2, undefined, []]);
  });

  test("outweighs a prediction, but not a move to another platform", async () => {
    const update = (stopTimeUpdate) => ({ tripUpdate: { trip: { tripId: "up" }, delay: 0, stopTimeUpdate } });
    expect((await planner([off([R]), update()]).plan("A", "D")).rides).toEqual([]);
    const moved = planner([
      off([{ stopId: "B1" }]),
      update([{ stopSequence: 2, stopTimeProperties: { assignedStopId: "B2" } }]),
    ]);
    expect(await moved.lost()).toBe("later:B");
    expect((await moved.plan("A", "B", NOW, { maxTransfers: 0 })).rides.map(({ number }) => number)).toEqual([
      "11",
      undefined,
    ]);
  });

  test("holds for a copy of the train in its feed, and in another", async () => {
    const feed = await feedOf({ ...TRIPS, again: TRIPS.up });
    const others = [{ name: "g", feed: await feedOf({ theirs: ["R", 0, 11, "B1 08:20 C 08:40 D 09:00"] }) }];
    const { plan, board } = planner([off([{ trip: { tripId: "up" } }])], { feed, others });
    expect((await plan("g:C", "g:D")).rides.map(({ number }) => number)).toEqual(["13"]);
    const rows = (await board("g:C")).entries.filter(({ number }) => number === "11");
    expect(rows.length).toBeGreaterThan(0);
    for (const row of rows) expect(row).toMatchObject({ cancelled: true, alerts: [{ title: "Strike" }] });
  });

  test("on the last stop that its feed has of a train lets it go on in another", async () => {
    const feed = await feedOf({ short: ["R", 0, 11, "A 08:00 B1 08:20"] });
    const { plan } = planner([off([{ stopId: "B" }])], { feed, others: [{ name: "g", feed: FEED }] });
    expect((await plan("g:A", "g:D")).rides[0]).toMatchObject({ number: "11", stops: [{ cancelled: true }, {}] });
  });

  test("shows on the board of a line that has no runs", async () => {
    const feed = await feedOf(TRIPS, { "calendar.txt": `${WEEK}\nS,1,1,1,1,1,0,0,20270101,20271231` });
    const { board } = planner([off([R]), off([{ routeId: "N", stopId: "C" }], { headerText: words("No 8") })], {
      feed,
    });
    const titles = async (...query) => (await board(...query)).alerts.map(({ title }) => title);
    expect(await titles("A", at("06:00", "01-09"))).toEqual(["Strike"]);
    expect(await titles("A", at("06:00", "01-09"), { line: "7" })).toEqual([]);
    expect(await titles("C", NOW, { modes: ["bus"] })).toEqual(["No 8"]);
  });
});

test("an alert for one direction is shown where the timetable gives none", async () => {
  const { rides } = await planner([off([{ routeId: "Q", directionId: 0 }])]).plan("A", "C", at("08:15"));
  expect(rides[0]).toMatchObject({ line: "7", alerts: [{ title: "Strike" }] });
});

test("the search rides exactly what boards and trips have running", async () => {
  const minutes = (clock) => fc.integer({ min: 0, max: 48 }).map((step) => at(clock) + step * 5 * 60_000);
  const selector = fc.record(
    {
      routeId: fc.constantFrom("R", "Q"),
      stopId: fc.constantFrom("A", "B", "B1", "C", "D"),
      trip: fc.constantFrom({ tripId: "up" }, { tripId: "later" }),
    },
    { requiredKeys: [] },
  );
  const alert = fc
    .tuple(fc.array(selector, { minLength: 1, maxLength: 2 }), minutes("06:00"), fc.option(minutes("08:00")))
    .map(([selectors, start, end]) => off(selectors, { activePeriod: during(start, end ?? undefined) }));
  const update = fc
    .tuple(fc.constantFrom("up", "later", "bus"), fc.nat(20), fc.boolean())
    .map(([tripId, late, isMoved]) => {
      const stopTimeUpdate = isMoved ? [{ stopSequence: 2, stopTimeProperties: { assignedStopId: "B2" } }] : [];
      return { tripUpdate: { trip: { tripId }, delay: 60 * late, stopTimeUpdate } };
    });
  const feed = await feedOf({ ...TRIPS, again: ["R", 0, 11, "B1 08:20 C 08:40 D 09:00"] });
  const ends = fc.constantFrom("AB", "AC", "AD", "BC", "BD", "CD");

  async function agrees(alerts, updates, [from, to], arriveBy) {
    const { board, trip, plan } = planner([...alerts, ...updates], { feed });
    const arrivals = [];
    for (const row of (await board(from)).entries.filter(({ call }) => !call.cancelled)) {
      const end = (await trip(row)).calls.find(
        ({ stop, arrival }) => stop.name[0] === to && arrival?.planned > row.moment.planned,
      );
      if (end && !end.cancelled) arrivals.push(actual(end.arrival));
    }
    const time = arriveBy ? at("23:00") : NOW;
    const { journeys, rides } = await plan(from, to, time, { arriveBy, maxTransfers: 0, count: 9 });
    expect(journeys.filter(isCancelled)).toEqual([]);
    const planned = rides.map((ride) => actual(ride.to.arrival));
    expect(arrivals).toEqual(expect.arrayContaining(planned));
    expect(Math.min(...planned)).toBe(Math.min(...arrivals));
  }
  const property = fc.asyncProperty(
    fc.array(alert, { maxLength: 3 }),
    fc.array(update, { maxLength: 2 }),
    ends,
    fc.boolean(),
    agrees,
  );
  await fc.assert(property, { seed: 20, numRuns: 200 });
});
