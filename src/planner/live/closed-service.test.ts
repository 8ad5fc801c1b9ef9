import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WEEK } from "../../formats/gtfs/testing/gtfs.ts";
import { isCancelled } from "../../model/status.ts";
import { actual } from "../../model/trip.ts";
import { at, during, FEED, feedOf, listing, NOW, off, planner, TRIPS, words } from "./testing/planner.ts";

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

  test("with no period takes the coming week, and is only shown on later rides", async () => {
    const { plan } = planner([off([R])]);
    const told = [{ code: "not_running", title: "Strike", until: undefined }];
    expect(await plan("A", "D", at("06:00", "01-08"))).toMatchObject({ rides: [], notes: told });
    expect((await plan("A", "D", at("06:00", "01-20"))).rides[0].alerts).toEqual([
      { title: "Strike", effect: "no_service" },
    ]);
  });

  test("with no period promises no next ride that it would stop, and hides no other", async () => {
    const wednesdays = await feedOf(TRIPS, { "calendar.txt": `${WEEK}\nS,0,0,1,0,0,0,0,20261201,20271231` });
    async function told(alert) {
      const { plan, board } = planner([alert], { feed: wednesdays });
      const [{ next, notes }, rows] = [await plan("A", "D"), await board("A", NOW, { towards: "Dorf" })];
      return [
        next?.legs[0].from.departure.planned,
        rows.next?.moment.planned,
        notes.flatMap(({ title }) => title ?? []),
      ];
    }
    const first = at("08:00", "01-06");
    expect(await told(off([R], { headerText: words("Haltestelle Celle entfällt") }))).toEqual([first, first, []]);
    expect(await told(off([R]))).toEqual([undefined, undefined, ["Strike"]]);
    expect(await told(off([{ stopId: "D" }]))).toEqual([undefined, undefined, ["Strike"]]);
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

describe("an alert of no service, and a run that the timetable lacks", () => {
  const added = (trip) => listing("NEW", { tripId: "x", ...trip }, "A 07:00 B1 07:10 D 07:30");
  const diverted = listing("REPLACEMENT", { tripId: "bus" }, "A 08:30 D 08:50 B2 09:10 C 09:50");
  const copy = listing("ADDED", { tripId: "up", startTime: "07:00:00" }, "A 07:00 B1 07:10 D 07:30");
  const early = { activePeriod: during(NOW, at("07:45")) };

  test.each([
    ["on its route", added(R), off([R], early), "x"],
    ["on its agency", added(R), off([{ agencyId: "X" }], early), "x"],
    ["on its id", added(R), off([{ trip: { tripId: "x" } }]), "x"],
    ["on its last stop", added({}), off([{ stopId: "D" }], early), "x:D"],
    ["on its direction", added({ ...R, directionId: 1 }), off([{ ...R, directionId: 1 }], early), "x"],
    ["on the other direction", added({ ...R, directionId: 1 }), off([{ ...R, directionId: 0 }], early), ""],
    ["on a direction that it does not give", added(R), off([{ ...R, directionId: 0 }], early), ""],
    ["on the line that it runs in place of", added({ routeId: "shuttle" }), off([R], early), ""],
    ["on another period", added(R), off([R], { activePeriod: during(at("09:30")) }), "later"],
    ["on an unnamed stretch", added(R), off([R], { headerText: words("No trains between Bach and Celle") }), ""],
    ["on the trip that it copies", copy, off([{ trip: { tripId: "up" } }]), "up"],
    ["on that copy", copy, off([{ trip: { tripId: "up", startTime: "07:00:00" } }], early), "up 07:00:00"],
    ["on the trip that it is", diverted, off([{ trip: { tripId: "bus" } }]), "bus"],
    ["on its new stop", diverted, off([{ routeId: "Q", stopId: "D" }]), "bus:D"],
  ])("%s", async (_, update, alert, expected) => {
    const { lost, plan } = planner([update, alert]);
    const [found, { journeys, rides }] = [await lost(), await plan("A", "D")];
    expect([...new Set(found.split(/ (?=[a-z])/))].join(" ")).toBe(expected);
    expect(journeys.filter(isCancelled)).toEqual([]);
    if (update !== diverted) expect(rides[0]?.from.departure.planned === at("07:00")).toBe(!/^x|07:00/.test(expected));
  });

  test.each([
    [{ agencyId: "X" }, ["Strike"]],
    [{ agencyId: "Y" }, undefined],
    [R, undefined],
  ])("on %j is shown on one of no line if it concerns all lines at its stops", async (selector, titles) => {
    const update = listing("NEW", { tripId: "x" }, "D 07:00 E 07:30");
    const { rides } = await planner([update, off([selector], early)]).plan("D", "E");
    expect(rides[0].alerts?.map(({ title }) => title)).toEqual(titles);
  });

  test("that is said of the same train in another feed", async () => {
    const { feeds } = planner([off([{ trip: { tripId: "up" } }])]);
    const update = listing("REPLACEMENT", { tripId: "up" }, "A 08:00 E 08:10 B1 08:20 C 08:40 D 09:00");
    const { plan } = planner([update], { others: [{ ...feeds[0], name: "g", feed: await feedOf() }] });
    expect((await plan("A", "D")).rides.map(({ number }) => number)).toEqual(["13"]);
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
