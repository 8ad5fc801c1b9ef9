import fc from "fast-check";
import bindings from "gtfs-realtime-bindings";
import { describe, expect, test } from "vitest";
import { importWith, stopTimes, WEEK } from "../../formats/gtfs/testing/gtfs.ts";
import { isoDate, MINUTE } from "../../model/time.ts";
import { expectedOf } from "../../timetable/live-run.ts";
import { SKIPPED } from "../../timetable/router/timetable.ts";
import { stringAt } from "../../timetable/strings.ts";
import { liveFeed } from "./live-feed.ts";

const { FeedMessage } = bindings.transit_realtime;

/** Its route, its service and its calls. Route `rail` has trains, and the others buses. */
const TRIPS = {
  ic: ["rail", "daily", "A 08:00 B 08:30 C 09:00 D 10:00"],
  ic2: ["rail", "daily", "A 09:00 B 09:30 C 10:00 D 11:00"],
  sleeper: ["rail", "daily", "A 20:00 B 30:00 D 50:00"],
  night: ["night", "daily", "A 24:30 B 24:50"],
  monday: ["night", "mondays", "A 25:30 B 25:50"],
  loop: ["ring", "daily", "A 08:00 B 08:10 C 08:20 B 08:30 D 08:40"],
  out: ["town", "daily", "A 08:15 B 08:25 C 08:35"],
  back: ["town", "daily", "C 08:15 B 08:26 A 08:35"],
  later: ["town", "daily", "A 08:45 B 08:55 C 09:05"],
};
const rows = Object.entries(TRIPS);
const { feed } = await importWith({
  "routes.txt": "route_id,route_short_name,route_type\nrail,IC,2\nnight,N1,3\nring,O,3\ntown,5,3",
  "calendar.txt": `${WEEK}\ndaily,1,1,1,1,1,1,1,20270101,20270131\nmondays,1,0,0,0,0,0,0,20270101,20270131`,
  "trips.txt": ["trip_id,route_id,service_id", ...rows.map(([id, [route, days]]) => `${id},${route},${days}`)].join(
    "\n",
  ),
  "stop_times.txt": stopTimes(...rows.map(([id, [, , calls]]) => `${id} ${calls}`)),
});

/** On Monday 4 January, and past 24:00 on Tuesday. In seconds since 1970. */
const at = (clock) => Date.parse("2027-01-04T00:00+01:00") / 1000 + clock.slice(0, 2) * 3600 + clock.slice(3) * 60;
const clockOf = (seconds) =>
  [seconds / 3600, (seconds / 60) % 60].map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
const [MONDAY, TUESDAY] = ["20270104", "20270105"];

const leaves = (stopId, clock, minutes) => ({ stopId, departure: { time: at(clock), delay: minutes && minutes * 60 } });
const reaches = (stopId, clock, minutes) => ({ stopId, arrival: leaves(stopId, clock, minutes).departure });
const late = (stopId, minutes, event = "departure") => ({ stopId, [event]: { delay: minutes * 60 } });
const skips = (stopId) => ({ stopId, scheduleRelationship: "SKIPPED" });
const update = (trip, ...stopTimeUpdate) => ({ trip: trip.length ? { tripId: trip } : trip, stopTimeUpdate });
const as = (scheduleRelationship, tripId, more) => ({ scheduleRelationship, tripId, ...more });

function listening(clock, updates) {
  const entity = updates.map((tripUpdate, id) => ({ id: String(id), tripUpdate }));
  const header = { gtfsRealtimeVersion: "2.0", timestamp: at(clock) };
  const bytes = FeedMessage.encode(FeedMessage.fromObject({ header, entity })).finish();
  const time = { now: at(clock) * 1000 };
  return { time, live: liveFeed({ name: "town", feed, realtime: [{ read: async () => bytes }] }, () => time.now) };
}

/** As "ic 04: A 08:05, B -, C ?, D 10:05", with the day of the month, `-` for a cancelled call and `?` for no data. */
function told(run) {
  const { timetable, trips, stops } = feed;
  const expected = expectedOf(run);
  const calls = run.nodes.map((node, position) => {
    const time = expected[Math.min(2 * position + 1, expected.length - 2)];
    const when = run.flags[position] & SKIPPED ? "-" : time === undefined ? "?" : clockOf(time);
    return `${stringAt(stops.id, timetable.nodeStop[node])} ${when}`;
  });
  const id = run.extra ? `+${run.extra.id}` : stringAt(trips.id, timetable.slotTrip[run.slot]);
  return `${id} ${isoDate(run.day).slice(8)}: ${run.cancelled ? "cancelled" : calls.join(", ")}${run.doubt ? ` (${run.doubt.kind})` : ""}`;
}

const runsOf = async (live) => (await live.now()).snapshot.runs.filter(({ hidden }) => !hidden).map(told);
const holds = async (_, clock, updates, runs) => expect(await runsOf(listening(clock, updates).live)).toEqual(runs);

describe("after midnight", () => {
  const night = (startDate, more) => ({ tripId: "night", startDate, ...more });
  const TONIGHT = ["night 04: A 24:35, B 24:55"];
  test.each([
    ["a time tells the night", "24:20", [update(night(TUESDAY), leaves("A", "24:35"))], TONIGHT],
    ["also the next one", "24:20", [update(night(TUESDAY), leaves("A", "48:35"))], ["night 05: A 24:35, B 24:55"]],
    ["a delay is tonight's", "24:20", [update(night(TUESDAY), late("A", 5))], TONIGHT],
    [
      "the calendar tells the night",
      "24:20",
      [update(as("CANCELED", "monday", { startDate: TUESDAY }))],
      ["monday 04: cancelled"],
    ],
    [
      "00:30 is 24:30 of the day before",
      "18:00",
      [update({ routeId: "night", startTime: "00:30:00", startDate: TUESDAY }, late("A", 5))],
      TONIGHT,
    ],
    ["or of the service day", "24:20", [update(night(MONDAY, { startTime: "00:30:00" }), late("A", 5))], TONIGHT],
    [
      "a cancellation may be either night's",
      "24:20",
      [update(as("CANCELED", "night", { startDate: TUESDAY }))],
      ["night 05: cancelled", "night 04: A ?, B ? (unusable)"],
    ],
    [
      "unless tonight's has its own update",
      "24:20",
      [update(night(MONDAY), late("A", 5)), update(as("CANCELED", "night", { startDate: TUESDAY }))],
      [...TONIGHT, "night 05: cancelled"],
    ],
    [
      "of two runs under way, the one that is at the stop then",
      "49:00",
      [update("sleeper", reaches("B", "54:10"))],
      ["sleeper 05: A ?, B 30:10, D 50:10"],
    ],
  ])("%s", holds);
});

describe("on a loop", () => {
  test.each([
    [
      "a time tells the second call",
      "08:22",
      [update("loop", leaves("B", "08:33"))],
      ["loop 04: A ?, B ?, C ?, B 08:33, D 08:43"],
    ],
    [
      "less its delay, the first",
      "08:22",
      [update("loop", leaves("B", "08:30", 20))],
      ["loop 04: A ?, B 08:30, C 08:40, B 08:50, D 09:00"],
    ],
    [
      "so do the calls after it",
      "08:22",
      [update("loop", leaves("B", "08:30"), leaves("C", "08:40"))],
      ["loop 04: A ?, B 08:30, C 08:40, B 08:50, D 09:00"],
    ],
    [
      "a skip that may be either is no guess",
      "08:00",
      [update("loop", skips("B"))],
      ["loop 04: A ?, B ?, C ?, B ?, D ? (unusable)"],
    ],
    ["two skips are both", "08:00", [update("loop", skips("B"), skips("B"))], ["loop 04: A ?, B -, C ?, B -, D ?"]],
  ])("%s", holds);
});

describe("without its trip's id", () => {
  const starting = (startTime, more) => ({ routeId: "town", directionId: 1, startTime, startDate: MONDAY, ...more });
  const LATER = ["later 04: A 08:50, B 09:00, C 09:10"];
  test.each([
    ["a direction that the feed lacks rules nothing out", "08:00", [{ trip: starting("08:45:00"), delay: 300 }], LATER],
    ["route and start tell it", "08:00", [{ trip: starting("08:45:00", { tripId: "x" }), delay: 300 }], LATER],
    [
      "also if the id is now another trip's",
      "08:00",
      [{ trip: starting("08:45:00", { tripId: "ic" }), delay: 300 }],
      LATER,
    ],
    ["so do stops and planned times", "08:00", [update("x", leaves("A", "08:50", 5), leaves("B", "09:00", 5))], LATER],
    [
      "which vouch for no punctuality further on",
      "08:00",
      [update("x", leaves("A", "08:45", 0), leaves("B", "08:55", 0))],
      ["later 04: A 08:45, B 08:55, C ?"],
    ],
    ["two stops on the way are too few", "08:00", [update("x", leaves("B", "08:35", 5), leaves("C", "09:05", 5))], []],
    ["but not times that may be late ones", "08:00", [update("x", leaves("A", "08:45"), leaves("B", "08:55"))], []],
    ["nor a single stop", "08:00", [update("x", leaves("A", "08:50", 5))], []],
    [
      "a tie gets no guess",
      "08:00",
      [{ trip: starting("08:15:00"), delay: 300 }],
      ["out 04: A ?, B ?, C ? (unusable)", "back 04: C ?, B ?, A ? (unusable)"],
    ],
    [
      "the order of stops breaks it",
      "08:00",
      [update(starting("08:15:00"), late("B", 5), late("A", 5, "arrival"))],
      ["back 04: C ?, B 08:31, A 08:40"],
    ],
    [
      "an update that names the run goes first",
      "08:00",
      [update("later", late("A", 5)), { trip: starting("08:45:00", { tripId: "x" }), delay: 900 }],
      LATER,
    ],
  ])("%s", holds);
});

describe("an added trip", () => {
  const cancelled = update(as("CANCELED", "later"));
  const calls = [leaves("A", "08:50", 5), leaves("B", "09:00", 5), reaches("C", "09:10", 5)];
  const added = (routeId, ...own) => update(as("ADDED", "x", { routeId }), ...own);
  const ring = (end) => [...[..."ABCB"].map((stop, at) => leaves(stop, `08:${at}0`)), reaches("D", end)];
  const ONCE = ["later 04: A 08:50, B 09:00, C 09:10"];
  test.each([
    ["that is a planned run is that run", "08:00", [added("town", ...calls)], ONCE],
    ["also after its cancellation", "08:00", [cancelled, added("town", ...calls)], ONCE],
    [
      "also by its route and start",
      "08:00",
      [update(as("NEW", "x", { routeId: "town", startTime: "08:45:00" }), leaves("A", "08:50"), reaches("C", "09:10"))],
      ONCE,
    ],
    ["or before its cancellation", "08:00", [added("town", ...calls), cancelled], ONCE],
    [
      "and then runs only as far as it says",
      "08:00",
      [cancelled, added("town", ...calls.slice(0, 2))],
      ["later 04: A 08:50, B 09:00, C -"],
    ],
    [
      "of another line is another run",
      "08:00",
      [cancelled, added("shuttle", ...calls)],
      ["later 04: cancelled", "+x 04: A 08:50, B 09:00, C 09:10"],
    ],
    [
      "that keeps a planned run's times for long is that run, though it is then predicted to gain",
      "08:00",
      [added(undefined, ...ring("08:37"))],
      ["loop 04: A 08:00, B 08:10, C 08:20, B 08:30, D 08:37"],
    ],
    [
      "but not if it then falls far behind",
      "08:00",
      [added(undefined, ...ring("08:55"))],
      ["+x 04: A 08:00, B 08:10, C 08:20, B 08:30, D 08:55"],
    ],
    [
      "or keeps them only briefly",
      "08:00",
      [added("town", leaves("A", "08:45"), leaves("B", "08:57"), reaches("C", "09:07"))],
      ["+x 04: A 08:45, B 08:57, C 09:07"],
    ],
    [
      "at other times too",
      "08:00",
      [added("town", leaves("A", "08:47"), reaches("B", "08:57"))],
      ["+x 04: A 08:47, B 08:57"],
    ],
  ])("%s", holds);
});

test("added copies of one trip are a run each", async () => {
  const copy = (from, to) =>
    update(as("ADDED", "ic", { startTime: `${from}:00` }), leaves("A", from), reaches("D", to));
  expect(await runsOf(listening("11:00", [copy("12:00", "14:00"), copy("13:00", "15:00")]).live)).toEqual([
    "+ic 12:00:00 04: A 12:00, D 14:00",
    "+ic 13:00:00 04: A 13:00, D 15:00",
  ]);
});

describe("a replacement", () => {
  const replaced = (...calls) => [update(as("REPLACEMENT", "ic"), ...calls)];
  test.each([
    [
      "is the planned run, without the stops that it leaves out",
      "07:00",
      replaced(leaves("A", "08:20"), reaches("C", "09:10")),
      ["ic 04: A 08:20, B -, C 09:10, D -"],
    ],
    [
      "may be scheduled early",
      "07:00",
      replaced(
        ...[
          ["A", "07:30"],
          ["D", "09:30"],
        ].map(([stopId, clock]) => ({ stopId, departure: { scheduledTime: at(clock) } })),
      ),
      ["ic 04: A 07:30, B -, C -, D 09:30"],
    ],
    [
      "may start later on",
      "08:40",
      replaced(leaves("C", "09:00"), reaches("D", "10:00")),
      ["ic 04: A -, B -, C 09:00, D 10:00"],
    ],
    [
      "need not list the stops behind it",
      "08:40",
      replaced(reaches("C", "09:05"), reaches("D", "10:05")),
      ["ic 04: A ?, B ?, C 09:05, D 10:05"],
    ],
    [
      "may call at a new stop",
      "08:00",
      [update(as("REPLACEMENT", "later"), leaves("A", "08:45"), leaves("D", "09:00"), reaches("C", "09:15"))],
      ["+later 04: A 08:45, B -, D 09:00, C 09:15"],
    ],
  ])("%s", holds);
});

describe("times", () => {
  const UNUSED = ["ic 04: A ?, B ?, C ?, D ? (implausible)"];
  test.each([
    [
      "an hour early are not believed, even at the end",
      "07:00",
      [update("ic", late("A", -60), late("D", -30, "arrival"))],
      UNUSED,
    ],
    ["nor as the trip's own delay", "07:00", [{ trip: { tripId: "ic" }, delay: -3600 }], UNUSED],
    ["nor that a train leaves 15 minutes early", "08:00", [update("ic", late("B", -15))], UNUSED],
    [
      "though a bus may",
      "08:00",
      [update("loop", late("D", -5, "arrival")), update("out", late("B", -15))],
      ["loop 04: A ?, B ?, C ?, B ?, D 08:35", "out 04: A 08:00, B 08:10, C 08:20"],
    ],
    [
      "a train may reach its end well ahead",
      "09:00",
      [update("ic", late("D", -25, "arrival"))],
      ["ic 04: A ?, B ?, C ?, D 09:35"],
    ],
    [
      "and on the way waits for its time",
      "08:00",
      [update("ic", late("B", -8, "arrival"))],
      ["ic 04: A ?, B 08:30, C 09:00, D 10:00"],
    ],
    ["a train may be six hours late", "08:00", [update("ic", late("C", 360))], ["ic 04: A ?, B ?, C 15:00, D 16:00"]],
    ["but no town bus", "08:00", [update("out", late("A", 360))], ["out 04: A ?, B ?, C ? (implausible)"]],
    [
      "that it cannot reach give way to its delay",
      "08:00",
      [update("ic", late("A", 40), late("B", 0, "arrival"), late("D", 20, "arrival"))],
      ["ic 04: A 08:40, B 09:10, C 09:40, D 10:20 (unusable)"],
    ],
  ])("%s", holds);

  test("never run backwards, and the router has the same, whatever the updates say", async () => {
    const event = fc.record(
      { delay: fc.integer({ min: -1500, max: 3000 }), time: fc.integer({ min: at("07:45"), max: at("09:30") }) },
      { requiredKeys: [] },
    );
    const call = fc.record(
      {
        stopId: fc.constantFrom("A", "B", "C", "D"),
        arrival: event,
        departure: event,
        scheduleRelationship: fc.constantFrom("SCHEDULED", "SCHEDULED", "SKIPPED", "NO_DATA"),
      },
      { requiredKeys: ["stopId"] },
    );
    const any = fc.record({
      trip: fc.record({
        tripId: fc.constantFrom("ic", "loop", "out", "x"),
        scheduleRelationship: fc.constantFrom("SCHEDULED", "SCHEDULED", "REPLACEMENT", "ADDED"),
      }),
      timestamp: fc.constantFrom(0, 0, at("07:00")),
      stopTimeUpdate: fc.array(call, { maxLength: 5 }),
    });
    const isInOrder = (times) => times.every((time, at) => at === 0 || time >= times[at - 1]);
    const property = fc.asyncProperty(fc.array(any, { minLength: 1, maxLength: 4 }), async (updates) => {
      const { snapshot } = await listening("08:00", updates).live.now();
      const { times, callStart } = snapshot.overlay();
      for (const [index, run] of snapshot.runs.entries()) {
        const shown = run.cancelled ? [] : expectedOf(run).map((time, event) => time ?? run.planned[event]);
        expect([isInOrder(shown), isInOrder(run.planned)]).toEqual([true, true]);
        expect([...times.subarray(2 * callStart[index], 2 * callStart[index + 1])]).toEqual(shown);
      }
    });
    await fc.assert(property, { seed: 20, numRuns: 500 });
  });
});

describe("an old update in a fresh message", () => {
  const of = (clock, ...rest) => [{ ...update(...rest), timestamp: at(clock) }];
  test.each([
    ["is not on time", "08:20", of("08:00", "ic", late("A", 0)), ["ic 04: A ?, B ?, C ?, D ? (outdated)"]],
    [
      "still skips its stop",
      "08:20",
      of("08:00", "ic", late("A", 2), skips("C")),
      ["ic 04: A ?, B ?, C -, D ? (outdated)"],
    ],
    ["still cancels", "08:20", of("01:00", as("CANCELED", "ic")), ["ic 04: cancelled"]],
    [
      "still adds",
      "08:20",
      of("01:00", as("NEW", "x"), leaves("A", "08:33"), reaches("D", "08:44")),
      ["+x 04: A ?, D ? (outdated)"],
    ],
    [
      "still gives a replacement its new times",
      "07:00",
      of("01:00", as("REPLACEMENT", "ic"), leaves("A", "07:30"), leaves("C", "09:00"), reaches("D", "10:03")),
      ["ic 04: A 07:30, B -, C ?, D 10:03 (outdated)"],
    ],
    [
      "keeps a large delay",
      "08:20",
      of("07:50", "ic", late("B", 40)),
      ["ic 04: A ?, B 09:10, C 09:40, D 10:40 (outdated)"],
    ],
    [
      "but not for longer than it was late",
      "08:35",
      of("07:50", "ic", late("B", 40)),
      ["ic 04: A ?, B ?, C ?, D ? (outdated)"],
    ],
    ["nor yesterday's", "31:50", of("08:10", "ic", late("B", 40)), ["ic 05: A ?, B ?, C ?, D ? (outdated)"]],
    [
      "gives way to a newer one",
      "08:20",
      [...of("08:19", "out", late("B", 1)), ...of("08:00", "out", late("B", 9))],
      ["out 04: A ?, B 08:26, C 08:36"],
    ],
  ])("%s", holds);

  test("grows old while the bytes stay the same, and only then is the snapshot another", async () => {
    const { time, live } = listening("08:08", of("08:02", "out", late("B", 1)));
    const { snapshot } = await live.now();
    time.now += 3 * MINUTE;
    expect((await live.now()).snapshot).toBe(snapshot);
    time.now += 2 * MINUTE;
    expect(await runsOf(live)).toEqual(["out 04: A ?, B ?, C ? (outdated)"]);
  });
});

test("many updates that fit no trip are told of, and a few are not", async () => {
  const notesWith = async (count) => {
    const unknown = Array.from({ length: count }, (_, n) => update(`x${n}`));
    const known = rows.map(([tripId]) => update({ tripId, startDate: MONDAY }));
    return (await listening("08:00", [...unknown, ...known]).live.now()).notes;
  };
  expect(await notesWith(2)).toEqual([]);
  expect(await notesWith(8)).toMatchObject([{ code: "live_data_unmatched", count: 8, of: 17 }]);
});
