import bindings from "gtfs-realtime-bindings";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { importWith, stopTimes, WEEK } from "../../formats/gtfs/testing/gtfs.ts";
import { MINUTE } from "../../model/time.ts";
import { delayMinutes } from "../../model/trip.ts";
import { WordedError } from "../../model/worded-error.ts";
import { feedsSource } from "../../planner/source.ts";
import { at, caller, portsOver, scriptedSource } from "../testing/scripted-source.ts";
import { createTravel } from "../travel.ts";
import { POLL_INTERVAL } from "../watch/poller.ts";
import { createWatch } from "../watch/watch.ts";
import { isCancelledIn, withFeedsLive } from "./feeds-live.ts";

/* The service has an RE from Aach to Dorf at 09:00, and a bus. The feed has only the train's way from Bach to Celle. */

const { FeedMessage } = bindings.transit_realtime;
const STOPS = Object.fromEntries(
  ["Aach", "Bach", "Celle", "Dorf"].map((name, n) => [
    name[0],
    { id: `f:${name[0]}`, name, kind: "stop", zone: "Europe/Berlin", position: { lat: 48 + n / 10, lon: 11 } },
  ]),
);
const { feed } = await importWith({
  "agency.txt": "agency_id,agency_name,agency_timezone\nX,Bahn,Europe/Berlin",
  "stops.txt": `stop_id,stop_name,stop_lat,stop_lon\n${Object.values(STOPS)
    .map(({ name, position }) => [name[0], name, position.lat, position.lon])
    .join("\n")}`,
  "routes.txt": "route_id,agency_id,route_short_name,route_type\nR,X,RE,2\nS,X,S,2",
  "calendar.txt": `${WEEK}\nW,1,1,1,1,1,1,1,20270101,20271231\nU,0,0,0,0,0,0,1,20270101,20271231`,
  "trips.txt": "trip_id,service_id,route_id,trip_short_name\nup,W,R,11\nsunday,U,S,",
  "stop_times.txt": stopTimes("up B 09:20 C 09:40", "sunday A 12:00 D 13:00"),
});

beforeEach(() => vi.useFakeTimers({ now: at(480), toFake: ["Date", "setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

const strike = (routeId = "R") => ({
  alert: { effect: "NO_SERVICE", headerText: { translation: [{ text: "Strike" }] }, informedEntity: [{ routeId }] },
});
const late = (minutes, more = {}) => ({
  tripUpdate: {
    trip: { tripId: "up" },
    stopTimeUpdate: [{ stopId: "B", departure: { delay: minutes * 60 } }],
    ...more,
  },
});

/** A run's `delays` are the service's word, stop by stop. */
function serviceRun(service, calls, delays = []) {
  const moment = (minutes, n) => ({
    planned: at(minutes),
    ...(delays[n] !== undefined && { expected: at(minutes + delays[n]) }),
  });
  return {
    ref: { source: "test", key: service.line },
    ...service,
    towards: "Dorf",
    calls: Object.entries(calls).map(([id, minutes], n, all) => ({
      stop: STOPS[id],
      ...(n > 0 && { arrival: moment(minutes, n) }),
      ...(n < all.length - 1 && { departure: moment(minutes, n), platform: "1" }),
    })),
  };
}
const journeyOn = ({ calls, ...service }) => ({
  legs: [{ ...service, kind: "ride", from: calls[0], stops: calls.slice(1, -1), to: calls.at(-1) }],
});

function setUp({ live = [], delays = [], isServiceFirst = false } = {}) {
  const read = async () => {
    const header = { gtfsRealtimeVersion: "2.0", timestamp: Date.now() / 1000 };
    const entity = live.map((one, id) => ({ id: String(id), ...one }));
    return FeedMessage.encode(FeedMessage.fromObject({ header, entity })).finish();
  };
  const holdings = { feeds: [{ name: "f", feed, realtime: [{ read }] }], problems: [], preparing: [] };
  const feeds = feedsSource({ catalogue: { current: async () => holdings }, clock: Date.now });
  const train = serviceRun({ mode: "regional", line: "RE", number: "11" }, { A: 540, B: 560, C: 580, D: 600 }, delays);
  const bus = serviceRun({ mode: "bus", line: "7" }, { A: 550, B: 590, D: 670 });
  const scripted = scriptedSource({ runs: [train, bus], journeys: [train, bus].map(journeyOn) });
  const state = { isDown: false };
  const unlessDown = (name) => async (query) => {
    if (state.isDown) throw new WordedError("SERVICE_UNAVAILABLE", "Down.");
    return scripted[name](query);
  };
  const service = { ...scripted, coverage: async () => "live", board: unlessDown("board"), trip: unlessDown("trip") };
  const sources = isServiceFirst ? [service, feeds] : [feeds, service];
  const ports = { ...portsOver(sources, Date.now), seeksBest: !isServiceFirst };
  return { live, state, train, bus, ports, travel: createTravel(ports) };
}

describe("a delay", () => {
  async function delaysOf(options) {
    const { ports, train } = setUp(options);
    const { value } = await withFeedsLive(ports.sources)[1].trip(train.ref, caller);
    const moments = value.calls.map(({ arrival, departure }) => departure ?? arrival);
    const told = moments.map((moment) => `${delayMinutes(moment) ?? "-"}${moment.carried ? "?" : ""}`);
    return [...told, ...(value.doubt ? [value.doubt.kind] : [])].join(" ");
  }

  test.each([
    ["goes on beyond the feed, as a guess", 25, [], "- 25 25? 25?"],
    ["outweighs a service that calls the train punctual", 15, [0, 0, 0, 0], "0 15 15? 15?"],
    ["is made up where a service that knows of it says so", 15, [15, 15, 15, 5], "15 15 15 5"],
    ["from before the feed's part is not undone by a feed that has yet to hear of it", 0, [30, 30], "30 30? 30? 30?"],
  ])("%s", async (_, minutes, delays, wanted) => {
    expect(await delaysOf({ live: [late(minutes)], delays })).toBe(wanted);
  });

  test("of an old report does not replace a longer one that the service states", async () => {
    const live = [late(10, { timestamp: at(460) / 1000 })];
    expect(await delaysOf({ live })).toBe("- 10 10? 10? outdated");
    expect(await delaysOf({ live, delays: [11, 11, 11, 11] })).toBe("11 11 11 11");
  });

  test("that is too old to keep is still told of, unless the service knows better", async () => {
    const live = [late(10, { timestamp: at(440) / 1000 })];
    expect(await delaysOf({ live })).toBe("- - - - outdated");
    expect(await delaysOf({ live, delays: [0, 0, 0, 0] })).toBe("0 0 0 0");
  });
});

describe("a strike", () => {
  test("on the middle of a ride takes it out of a plan, and is named", async () => {
    const { travel } = setUp({ live: [strike()], isServiceFirst: true });
    const { journeys, notes } = await travel.plan({ from: "f:A", to: "f:D" }, caller);
    expect(journeys.map(({ legs }) => legs[0].line)).toEqual(["7"]);
    expect(notes).toContainEqual(expect.objectContaining({ code: "not_running", line: "RE", title: "Strike" }));
  });

  test("on the middle of a ride cancels it in a check", async () => {
    const { travel, live } = setUp({ isServiceFirst: true });
    const [{ id }] = (await travel.plan({ from: "f:A", to: "f:D" }, caller)).journeys;
    expect((await travel.check({ journeyId: id }, caller)).verdict).toBe("unknown");
    live.push(strike());
    vi.setSystemTime(Date.now() + 5 * MINUTE);
    expect((await travel.check({ journeyId: id }, caller)).verdict).toBe("cancelled");
  });

  test("on the middle of a ride cancels it in the check of a ticket", async () => {
    const { travel } = setUp({ live: [strike()], isServiceFirst: true });
    const legs = [{ line: "RE", from: "f:A", to: "f:D", time: "9:00" }];
    expect((await travel.check({ legs }, caller)).verdict).toBe("cancelled");
  });

  test.each([false, true])("stops the sale of a service's journey (the service is down: %s)", async (isDown) => {
    const { travel, state, train, bus } = setUp({ live: [strike()] });
    state.isDown = isDown;
    const verdicts = [train, bus].map((run) => travel.planner.isCancelled(journeyOn(run), caller));
    expect(await Promise.all(verdicts)).toEqual([true, false]);
  });

  test("that has emptied the feed's board shows on the service's", async () => {
    const { entries, alerts } = await setUp({ live: [strike("S")] }).travel.board({ stop: "f:A" }, caller);
    expect([entries.map(({ line }) => line), alerts.map(({ title }) => title)]).toEqual([["RE", "7"], ["Strike"]]);
  });
});

test.each([
  ["ends before the feed's last stop", [2, 3], true],
  ["starts after its first", [0, 1], true],
  ["passes its last stop without a halt", [3], false],
  ["passes the stops between", [1, 2], false],
])("a ride beyond both ends of the feed's part, which %s", async (_, skipped, isOff) => {
  const run = serviceRun({ mode: "regional", line: "RE" }, { A: 540, B: 560, C: 580, D: 600 });
  const beyond = (lat, event, minutes) => ({
    stop: { ...STOPS.A, position: { lat, lon: 11 } },
    [event]: { planned: at(minutes) },
  });
  const calls = run.calls.map((call, n) => ({ ...call, cancelled: skipped.includes(n) }));
  const feeds = { sameRuns: async () => ({ value: [{ ...run, calls }], credits: [] }) };
  const journey = journeyOn({
    ...run,
    calls: [beyond(47, "departure", 500), ...run.calls, beyond(49, "arrival", 640)],
  });
  expect(await isCancelledIn(feeds, journey, caller)).toBe(isOff);
});

describe.each([false, true])("a subscription (the service goes first: %s)", (isServiceFirst) => {
  async function subscribed(kind) {
    const world = setUp({ isServiceFirst });
    const [notify, signal] = [vi.fn(), new AbortController().signal];
    const planned = async () => (await world.travel.plan({ from: "f:B", to: "f:C", limit: 1 }, caller)).journeys[0].id;
    world.ports.sources.find(({ name }) => name === "test").plan = scriptedSource({
      journeys: [journeyOn({ ...world.train, calls: world.train.calls.slice(1, 3) })],
    }).plan;
    const setInterval = vi.spyOn(globalThis, "setInterval");
    const watch = createWatch(world.ports, { error: vi.fn() });
    await watch[kind](kind === "board" ? "f:B" : await planned(), { signal, notify });
    const [[poll]] = setInterval.mock.calls;
    setInterval.mockRestore();
    /** How often it has been told, after one more poll. */
    async function toldAfter(change, ms = POLL_INTERVAL) {
      change();
      vi.setSystemTime(Date.now() + ms);
      await poll();
      return notify.mock.calls.length;
    }
    return { ...world, toldAfter };
  }

  test.each(["board", "journey"])("to a %s hears once of the feed's alert of no service", async (kind) => {
    const { live, toldAfter } = await subscribed(kind);
    expect([await toldAfter(() => live.push(strike())), await toldAfter(() => {})]).toEqual([1, 1]);
  });

  test("to a board hears nothing of the service's outages", async () => {
    const { state, toldAfter } = await subscribed("board");
    for (const isDown of [true, false, true, true, false]) {
      expect(await toldAfter(() => Object.assign(state, { isDown }), 6 * MINUTE)).toBe(0);
    }
  });

  test("to a board hears of what changes during an outage", async () => {
    const { state, live, bus, toldAfter } = await subscribed("board");
    await toldAfter(() => Object.assign(state, { isDown: true }));
    expect(await toldAfter(() => live.push(late(10)))).toBe(1);
    live.pop();
    expect(await toldAfter(() => Object.assign(bus, { cancelled: true }))).toBe(1);
    expect(await toldAfter(() => Object.assign(state, { isDown: false }))).toBe(2);
  });
});
