import { describe, expect, test, vi } from "vitest";
import { ridesOf } from "../src/model/journey.ts";
import { isoTime, MINUTE } from "../src/model/time.ts";
import { feedsSource } from "../src/planner/source.ts";
import { setUp } from "../src/planner/store/testing/scratch-store.ts";
import { follow } from "../src/travel/check/follow.ts";
import { createPlanner } from "../src/travel/planner.ts";
import { caller, portsOver } from "../src/travel/testing/scripted-source.ts";
import { createTravel } from "../src/travel/travel.ts";
import { journeyFacts, newsSince } from "../src/travel/watch/facts.ts";
import { POLL_INTERVAL } from "../src/travel/watch/poller.ts";
import { createWatch } from "../src/travel/watch/watch.ts";
import { connect } from "./support/client.ts";
import { late, realtimeFile } from "./support/realtime.ts";
import { writeFeed } from "./support/scratch.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const [AALEN, HEIDENHEIM, ULM] = [
  ["Aalen", 48.84, 10.1],
  ["Heidenheim", 48.68, 10.15],
  ["Ulm", 48.4, 9.98],
];
const STOPS = { A: AALEN, H: HEIDENHEIM, U: ULM };
/** The same stops, each with another's id. */
const ROTATED = { H: AALEN, U: HEIDENHEIM, A: ULM };
const NEXT_SEASON = [20271212, 20281209];

const train = (calls, more, line = "RE") => [line, 106, calls, more];
const clockOf = (time) => isoTime(time, "Europe/Berlin").slice(11, 16);
const ridesIn = (journey) =>
  ridesOf(journey).map(({ from, to }) => `${from.stop.name} ${clockOf(from.departure.planned)} ${to.stop.name}`);
const codesOf = ({ notes }) => notes.map(({ code }) => code);

function timetable(trips, stops = STOPS, [start_date, end_date] = [20270101, 20271211]) {
  const files = gtfs({ stops, trips });
  return {
    ...files,
    "calendar.txt": files["calendar.txt"].replace("20270101", start_date).replace("20271231", end_date),
  };
}

/** The use cases over a real store, in this process. `publish` takes what `timetable` does. */
function railway(time = "2027-12-01T07:00", realtime = undefined) {
  const clock = { now: 0, set: (text) => Object.assign(clock, { now: Date.parse(`${text}+01:00`) }) };
  clock.set(time);
  const { store } = setUp({ clock: () => clock.now });
  const ports = portsOver([feedsSource({ catalogue: store, clock: () => clock.now })], () => clock.now);
  const travel = createTravel(ports);
  return {
    clock,
    ports,
    travel,
    publish: (...feed) => store.add(writeFeed(timetable(...feed)), { name: "t", realtime, force: true }),
    plan: (more, context = caller) => travel.plan({ from: "Aalen", to: "Ulm", ...more }, context),
    check: ({ id }, more) => travel.check({ journeyId: id, ...more }, caller),
    board: (question, context = caller) => travel.board(question, context),
  };
}

describe("two editions", () => {
  async function seasons(time, realtime) {
    const rail = railway("2027-12-01T07:00", realtime);
    await rail.publish([train("A 08:00, U 09:00"), train("A 23:30, H 24:30")], STOPS, [20270101, 20271231]);
    await rail.publish([train("H 08:10, A 09:10"), train("U 01:00, A 01:30")], ROTATED, NEXT_SEASON);
    if (time) rail.clock.set(time);
    return rail;
  }

  test("answer each for its own dates, as one feed", async () => {
    const { plan, board, travel } = await seasons();
    for (const [day, time] of [
      ["2027-12-11", "08:00"],
      ["2027-12-13", "08:10"],
    ]) {
      const reply = await plan({ time: `${day} 07:00`, limit: 1 });
      expect(reply.journeys.map(ridesIn)).toEqual([[`Aalen ${time} Ulm`]]);
      expect([reply.credits.length, codesOf(reply)]).toEqual([1, []]);
    }
    const { entries } = await board({ stop: "t:A", time: "2027-12-11 12:00" });
    expect(entries.map(({ moment }) => clockOf(moment.planned))).toEqual(["23:30", "08:10"]);
    for (const question of [{ query: "Aalen" }, { near: "48.84,10.1", limit: 1 }]) {
      expect((await travel.findPlaces(question, caller)).places).toMatchObject([{ id: "t:A", name: "Aalen" }]);
    }
    await expect(plan({ time: "2029-01-01 07:00" })).rejects.toMatchObject({
      notice: { feeds: [{ firstDay: "2027-01-01", lastDay: "2028-12-09" }] },
    });
  });

  test("make one journey across the changeover, which can be checked on the way", async () => {
    const { plan, check, clock } = await seasons();
    const [journey] = (await plan({ time: "2027-12-11 23:00" })).journeys;
    expect(ridesIn(journey)).toEqual(["Aalen 23:30 Heidenheim", "Heidenheim 01:00 Ulm"]);
    expect(journey.legs).toHaveLength(2);
    clock.set("2027-12-12T00:10");
    const checked = await check(journey);
    expect(checked.journey.connections).toMatchObject([{ minutes: 30, hasTime: true }]);
    expect(codesOf(checked)).toEqual([]);
  });

  test("give a new stop whose id is still taken an id that holds before and after the changeover", async () => {
    const { publish, travel, board, clock } = railway();
    await publish([train("A 08:00, U 09:00")]);
    await publish([train("A 08:10, U 09:00")], { A: ["Merklingen", 48.52, 9.75], U: ULM }, NEXT_SEASON);
    const [{ id }] = (await travel.findPlaces({ query: "Merklingen" }, caller)).places;
    expect((await board({ stop: "t:A" })).stop.name).toBe("Aalen");
    expect((await board({ stop: id, time: "2027-12-13 07:00" })).stop.name).toBe("Merklingen");
    clock.set("2027-12-20T07:00");
    expect((await board({ stop: id })).stop).toMatchObject({ id: "t:A", name: "Merklingen" });
  });

  test("each take the live data of their own runs and stops", async () => {
    const alerts = [{ informedEntity: [{ stopId: "A" }], headerText: { translation: [{ text: "Lift broken" }] } }];
    const cancelled = { trip: { tripId: "T1", startDate: "20271212", scheduleRelationship: "CANCELED" } };
    const live = realtimeFile("2027-12-11T23:20+01:00", { tripUpdates: [late("T2", 5), cancelled], alerts });
    const { board, ports } = await seasons("2027-12-11T23:20", [live]);
    const delayOf = ({ moment }) => moment.expected && (moment.expected - moment.planned) / MINUTE;
    const aalen = await board({ stop: "Aalen" });
    expect(aalen.entries.map((entry) => [delayOf(entry), entry.cancelled])).toEqual([
      [5, undefined],
      [undefined, true],
    ]);
    expect(aalen.alerts).toHaveLength(1);
    expect((await board({ stop: "Heidenheim" })).entries.map(delayOf)).toEqual([undefined]);
    expect((await board({ stop: "Ulm", arrivals: true })).alerts).toEqual([]);
    expect(await ports.sources[0].status()).toMatchObject([{ live: { unknownTrips: 0 } }]);
  });
});

describe("after an update has given its ids to other stops and trips", () => {
  const BEFORE = [
    train("A 08:00, H 08:30, U 09:00"),
    train("A 09:00, H 09:30, U 10:00"),
    train("U 08:00, H 08:30, A 09:00"),
  ];
  const AFTER = [
    train("A 08:00, U 08:30, H 09:00"),
    train("H 08:00, U 08:30, A 09:00"),
    train("H 09:00, U 09:30, A 10:00"),
  ];

  test("journey, trip and cursor ids keep their meaning", async () => {
    const { publish, plan, check, board, travel } = railway();
    await publish(BEFORE);
    const planned = await plan({ limit: 1 });
    const [journey] = planned.journeys;
    const { cursor } = await board({ stop: "Aalen", limit: 1 });
    await publish(AFTER, ROTATED);

    const checked = await check(journey);
    expect([ridesIn(checked.journey), codesOf(checked)]).toEqual([["Aalen 08:00 Ulm"], []]);
    expect(checked.journey.legs[0].from.stop.id).toBe("t:H");
    const { trip } = await travel.trip({ tripId: journey.legs[0].tripId }, caller);
    expect(trip.calls.map(({ stop }) => stop.name)).toEqual(["Aalen", "Heidenheim", "Ulm"]);
    expect((await travel.plan({ cursor: planned.cursor }, caller)).journeys.map(ridesIn)).toEqual([
      ["Aalen 09:00 Ulm"],
    ]);
    const more = await board({ cursor });
    expect([more.stop.name, more.entries.map(({ moment }) => clockOf(moment.planned))]).toEqual(["Aalen", ["09:00"]]);
  });

  test.each([
    ["the next train", [train("A 09:00, H 09:30, U 10:00")]],
    ["a train the other way", [train("U 08:00, H 08:30, A 09:00")]],
    ["another line", [train("A 08:10, U 08:50", {}, "IC")]],
  ])("a train whose id went to %s is gone", async (_, trips) => {
    const { publish, plan, check, travel, ports } = railway();
    await publish(BEFORE);
    const [journey] = (await plan()).journeys;
    await publish(trips);
    expect(await check(journey)).toMatchObject({ verdict: "unknown", notes: [{ code: "ride_changed" }] });
    await expect(travel.trip({ tripId: journey.legs[0].tripId }, caller)).rejects.toThrow("trip_gone");
    await expect(createPlanner(ports).recall(journey.id, "journey_id", caller)).rejects.toThrow("ride_changed");
  });

  test("a saved place follows its stop, also through a renaming, and is refused once that is gone", async () => {
    const { publish, plan, board, travel } = railway();
    const user = { ...caller, user: "ann" };
    await publish(BEFORE);
    await travel.setContext({ home: "Aalen" }, user);
    await publish(BEFORE, { ...STOPS, A: ["Aalen Hbf", 48.84, 10.1] });
    expect((await board({ stop: "home" }, user)).entries[0].call.stop.name).toBe("Aalen Hbf");
    await publish(AFTER, ROTATED);
    expect((await board({ stop: "home" }, user)).stop).toMatchObject({ id: "t:H", name: "Aalen" });
    expect((await travel.findPlaces({ query: "home" }, user)).places).toMatchObject([{ id: "t:H", name: "Aalen" }]);
    expect((await travel.setContext({}, user)).saved.home).toMatchObject({ id: "t:H", name: "Aalen" });
    expect(ridesIn((await plan({ from: "home" }, user)).journeys[0])).toEqual(["Aalen 08:00 Ulm"]);
    await publish([train("A 08:00, U 08:30")], { A: ULM, U: HEIDENHEIM });
    await expect(board({ stop: "home" }, user)).rejects.toMatchObject({ code: "NOT_COVERED" });
    await expect(plan({ from: "home" }, user)).rejects.toMatchObject({ code: "NOT_COVERED" });
  });

  test("a subscription stays with its stop", async ({ onTestFinished }) => {
    const { publish, ports } = railway();
    await publish(BEFORE);
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => vi.useRealTimers());
    const asked = vi.spyOn(ports.sources[0], "board");
    await createWatch(ports, {}).board("t:A", { signal: caller.signal, notify() {} });
    await publish(AFTER, ROTATED);
    vi.advanceTimersByTime(POLL_INTERVAL);
    await expect
      .poll(() => asked.mock.calls.map(([{ stop }]) => `${stop.name} ${stop.id}`), { timeout: 20_000 })
      .toEqual(["Aalen t:A", "Aalen t:H"]);
  });
});

describe("a train that an update has left at its times", () => {
  test.each([
    ["wheelchair", "wheelchair_accessible"],
    ["bike", "bikes_allowed"],
  ])("but closed to a %s is not ok, and has no offers", async (need, column) => {
    const onTime = realtimeFile("2027-12-01T07:00+01:00", { tripUpdates: [late("T1", 0)] });
    const { publish, plan, check, ports } = railway("2027-12-01T07:00", [onTime]);
    const trips = (code) => [train("A 08:00, U 08:50", { [column]: code })];
    await publish(trips(1));
    const [journey] = (await plan({ [need]: true })).journeys;
    expect((await check(journey)).verdict).toBe("ok");
    await publish(trips(2));
    const checked = await check(journey);
    expect([checked.verdict, checked.journey.legs[0][need]]).toEqual(["unknown", "no"]);
    expect(checked.notes).toContainEqual({ code: "ride_unsuitable", line: "RE", from: "Aalen", need });
    await expect(createPlanner(ports).recall(journey.id, "journey_id", caller)).rejects.toThrow("ride_unsuitable");
  });

  test("and that never took a wheelchair is still sold to whoever chose it", async () => {
    const { publish, plan, ports } = railway();
    await publish([train("A 08:00, U 08:50", { wheelchair_accessible: 2 })]);
    const [journey] = (await plan({ wheelchair: false })).journeys;
    expect(await createPlanner(ports).outdated(journey, { wheelchair: true }, caller)).toBeUndefined();
  });

  test.each([
    ["picks up", "A 08:00 1 0, H 08:20, U 08:50"],
    ["sets down", "A 08:00, H 08:20, U 08:50 0 1"],
  ])("but that no longer %s there is not as planned", async (_, calls) => {
    const { publish, plan, check } = railway();
    await publish([train("A 08:00, H 08:20, U 08:50")]);
    const [journey] = (await plan()).journeys;
    await publish([train(calls)]);
    expect(await check(journey)).toMatchObject({ verdict: "unknown", notes: [{ code: "ride_changed" }] });
  });

  test("and whose doors stay shut where the traveller stays aboard is as planned", async () => {
    const { publish, plan, check } = railway();
    const through = (...trips) => trips.map((calls) => train(calls, { block_id: "B" }));
    await publish(through("A 08:00, H 08:20", "H 08:22, U 08:50"));
    const [journey] = (await plan()).journeys;
    expect(journey.legs[1].stayAboard).toBe(true);
    await publish(through("A 08:00, H 08:20 0 1", "H 08:22 1 0, U 08:50"));
    expect(codesOf(await check(journey))).not.toContain("ride_changed");
  });
});

describe("a retimed train", () => {
  async function retimed(after, before = [train("A 08:00, H 08:20, U 08:50"), train("A 09:00, U 09:50")]) {
    const rail = railway();
    await rail.publish(before);
    const [journey] = (await rail.plan()).journeys;
    const look = async () => journeyFacts(await follow(journey.id, {}, rail.ports, caller));
    const hasNews = newsSince(await look(), rail.clock.now);
    await rail.publish(after);
    return { ...rail, journey, isNews: async () => hasNews(await look(), rail.clock.now) };
  }
  const EARLIER = [train("A 07:40, H 08:00, U 08:30"), train("A 08:40, U 09:30")];
  const MOVED = { code: "ride_retimed", event: "departure", stop: "Aalen", was: "2027-12-01T08:00:00+01:00" };

  test("is told by a check, its trip and a subscription, and has no offers", async () => {
    const { journey, check, travel, ports, isNews } = await retimed(EARLIER);
    const checked = await check(journey);
    expect(ridesIn(checked.journey)).toEqual(["Aalen 07:40 Ulm"]);
    expect(checked.notes).toMatchObject([MOVED, { event: "arrival", stop: "Ulm" }]);
    expect((await travel.trip({ tripId: journey.legs[0].tripId }, caller)).notes).toEqual(checked.notes);
    expect([await isNews(), await isNews()]).toEqual([true, false]);
    await expect(createPlanner(ports).recall(journey.id, "journey_id", caller)).rejects.toMatchObject({
      notice: MOVED,
    });
  });

  test("is known by its number, however far it moved and whatever its id", async () => {
    const numbered = (calls, trip_id) => [train(calls, { trip_id, trip_short_name: "4711" })];
    const { journey, check } = await retimed(numbered("A 12:00, U 12:50", "new"), numbered("A 08:00, U 08:50", "old"));
    expect((await check(journey)).notes).toMatchObject([MOVED, { event: "arrival" }]);
  });

  test("is not another that merely has the same number", async () => {
    const run = (calls, trip_id) => train(calls, { trip_id, trip_short_name: "7" });
    const afternoon = run("A 15:00, U 15:50", "pm");
    const { journey, check } = await retimed([afternoon], [run("A 08:00, U 08:50", "am"), afternoon]);
    expect(codesOf(await check(journey))).toEqual(["ride_changed"]);
  });

  test.each([
    ["a little", "A 07:57, H 08:20, U 08:50", MOVED],
    ["so far that it may be another", "A 08:20, U 09:10", { code: "ride_changed" }],
  ])("with no number and a new id is known again or not, if it moved %s", async (_, calls, note) => {
    const { journey, check } = await retimed([train(calls, { trip_id: "new" })]);
    expect((await check(journey)).notes[0]).toMatchObject(note);
  });

  test("that has left early is missed, unless the traveller is aboard", async () => {
    const { journey, check, clock } = await retimed(EARLIER);
    clock.set("2027-12-01T07:45");
    const missed = await check(journey);
    expect([missed.verdict, ridesIn(missed.alternatives[0])]).toEqual(["missed", ["Aalen 08:40 Ulm"]]);
    clock.set("2027-12-01T08:05");
    expect(codesOf(await check(journey))).toContain("left_earlier");
    expect((await check(journey, { atStop: "Aalen" })).verdict).toBe("missed");
    expect(codesOf(await check(journey, { atStop: "Heidenheim" }))).not.toContain("left_earlier");
  });

  test("that breaks a change makes it missed, even without live data", async () => {
    const first = train("A 08:00, H 08:20");
    const { journey, check } = await retimed(
      [first, train("H 08:15, U 08:45", {}, "IC")],
      [first, train("H 08:30, U 09:00", {}, "IC")],
    );
    expect((await check(journey)).verdict).toBe("missed");
  });

  test("leads the reply of check_journey, and ends its offers", async ({ onTestFinished }) => {
    const env = { PERRON_NOW: "2027-12-01T07:59:00+01:00" };
    const args = ["--realtime", realtimeFile(env.PERRON_NOW, { tripUpdates: [late("T1", 0)] })];
    const dataDir = await addFeed("t", timetable([train("A 08:30, U 09:20")]), { args });
    const selling = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox", PERRON_ECB_URL: "none" };
    const { ask, call, close } = await connect({ dataDir, env: { ...env, ...selling } });
    onTestFinished(close);
    const [{ id }] = (await ask("plan_journey", { from: "Aalen", to: "Ulm" })).journeys;
    const [offer] = (await ask("get_offers", { journey_id: id })).offers;
    await addFeed("t", timetable([train("A 07:50, U 08:40")]), { dataDir });
    const { content } = await call("check_journey", { journey_id: id });
    expect(content[0].text).toMatch(/^RETIMED: .*MISSED: .*07:50 instead of 2027-12-01 08:30/s);
    await expect(ask("start_checkout", { offer_id: offer.id })).rejects.toThrow(/^OFFER_EXPIRED.*retimed/);
    await addFeed("t", timetable([train("U 07:50, A 08:40")]), { dataDir });
    expect((await call("check_journey", { journey_id: id })).content[0].text).toMatch(/^CHANGED: /);
  });
});
