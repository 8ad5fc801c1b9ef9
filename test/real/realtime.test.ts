import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "../support/client.ts";
import { runPerron } from "../support/perron.ts";
import { scratchFolder } from "../support/scratch.ts";
import { tripRuns } from "./checker/board.ts";
import { matchCapture, readCapture } from "./checker/capture.ts";
import { instant } from "./checker/clock.ts";
import { readSchedule } from "./checker/schedule.ts";
import { spread } from "./direct-rides.ts";
import { feeds } from "./samples.ts";

const zipOf = (name: string) => feeds.find((feed) => feed.name === name).path;
const capturePath = (file: string) => join(dirname(zipOf("bart")), `${file}.pb`);
const iso = (seconds: number) => new Date(seconds * 1000).toISOString();
const describePrediction = ({ call, event, expected }) => `${call.trip.trip_id} ${event} ${call.stop} ${iso(expected)}`;

/** The counts are those of the captures' README. `least` keeps a check from passing on next to nothing. */
const CAPTURES = [
  { name: "sncb", alerts: false, counts: { running: 452, cancelled: 1, added: 0, unknown: 0 }, least: 500 },
  { name: "caltrain", alerts: true, counts: { running: 19, cancelled: 0, added: 0, unknown: 0 }, least: 200 },
  { name: "bart", alerts: true, counts: { running: 65, cancelled: 0, added: 8, unknown: 18 }, least: 500 },
];

/** The only trips whose captured times run backwards, or have a train leave half an hour early. */
const DOUBTED = {
  sncb: ["88____:G70::8892007:8892908:8:1713:20191213"],
  caltrain: [],
  bart: ["1171042WKDY", "3711056WKDY"],
};
/** BART's shuttles from Antioch have ids of their own. Eight are planned runs by their times, two of which are also named. */
const RECOGNISED = { bart: { updates: 8, runs: 6 } };

/** An added trip with one stop left takes nobody anywhere. */
const isRideable = ({ stopTimeUpdate }) => stopTimeUpdate.length > 1;

describe.each(CAPTURES)("$name", ({ name, alerts, counts, least }) => {
  const files = [`${name}-trip-updates`, ...(alerts ? [`${name}-alerts`] : [])].map(capturePath);
  const capture = readCapture(files[0]);
  const now = capture.header.timestamp;
  let perron: Awaited<ReturnType<typeof connect>>;
  let schedule: ReturnType<typeof readSchedule>;
  let runs: ReturnType<typeof matchCapture>;

  beforeAll(async () => {
    const dataDir = scratchFolder();
    const adding = runPerron(["feeds", "add", zipOf(name), ...files.flatMap((file) => ["--realtime", file])], {
      dataDir,
    });
    schedule = readSchedule(name, zipOf(name));
    runs = matchCapture(schedule, capture);
    expect(await adding).toMatchObject({ code: 0 });
    perron = await connect({ dataDir, env: { PERRON_NOW: iso(now) } });
  });

  afterAll(() => perron?.close());

  const isBelieved = ({ trip }) => !DOUBTED[name].includes(trip.trip_id);
  const idOf = (stop: string) => `${name}:${stop}`;
  const ahead = ({ predictions }, event: string) =>
    predictions.filter((prediction) => prediction.event === event && prediction.expected >= now);

  /** The rows of a stop's board, from the minute of `at`, that are planned for this second. */
  async function rowsAt(stop: string, event: string, planned: number, at: number) {
    const question = { stop: idOf(stop), arrivals: event === "arrival", time: iso(at - (at % 60)), limit: 12 };
    return (await perron.ask("get_departures", question)).departures.filter((row) => instant(row.time) === planned);
  }

  /** What `get_trip` says of a run, found as a traveller would: on the last board with a prediction where it has a row of its own. */
  async function follow({ trip, start, predictions }) {
    const calls = trip.calls.filter((call) => call.boards || call.alights);
    for (const { call, event, planned, expected } of predictions.toReversed()) {
      for (const { trip_id } of await rowsAt(call.stop, event, planned, expected)) {
        const reply = await perron.ask("get_trip", { trip_id, detail: "full" });
        if (calls.every((other) => stopOf(reply, other, start))) return reply;
      }
    }
  }

  const stopOf = ({ stops }, call, start: number) =>
    stops.find(
      ({ id, arrival, departure }) =>
        id === idOf(call.stop) &&
        (departure ? instant(departure) === start + call.departure : instant(arrival) === start + call.arrival),
    );

  test("the status counts the trips that match and those that do not", async () => {
    expect(Object.fromEntries(Object.entries(runs).map(([kind, list]) => [kind, list.length]))).toEqual(counts);
    await follow(runs.running.find(({ predictions }) => predictions.length > 0));
    const { contents } = await perron.client.readResource({ uri: "perron://status" });
    expect(JSON.parse(contents[0].text).sources[0].live).toMatchObject({
      state: "fresh",
      trips: counts.running + counts.cancelled + runs.added.filter(isRideable).length + (RECOGNISED[name]?.runs ?? 0),
      unknown_trips: counts.unknown - (RECOGNISED[name]?.updates ?? 0),
    });
  });

  test.each(["departure", "arrival"])("boards show each %s at the captured time", async (event) => {
    const predictions = runs.running.filter(isBelieved).flatMap((run) => ahead(run, event));
    const faults = [];
    for (const prediction of spread(predictions, 150)) {
      const { call, planned, expected } = prediction;
      const rows = await rowsAt(call.stop, event, planned, expected);
      if (rows.some((row) => instant(row.expected) === expected)) continue;
      faults.push(`${describePrediction(prediction)}: ${rows.map((row) => row.expected)}`);
    }
    expect(predictions.length).toBeGreaterThanOrEqual(150);
    expect(faults).toEqual([]);
  });

  test("trips show every captured time, or say that they do not", async () => {
    const predicted = runs.running.filter(({ predictions }) => predictions.length > 0);
    const [faults, doubted] = [[], []];
    for (const run of predicted) {
      const reply = await follow(run);
      if (!reply) faults.push(`${describePrediction(run.predictions.at(-1))}: not on the board`);
      if (reply?.notes?.some((note) => /live data/i.test(note))) doubted.push(run.trip.trip_id);
      for (const prediction of reply && isBelieved(run) ? run.predictions : []) {
        const shown = stopOf(reply, prediction.call, run.start)[`expected_${prediction.event}`];
        if (instant(shown) !== prediction.expected) faults.push(`${describePrediction(prediction)}: ${shown}`);
      }
    }
    expect(doubted).toEqual(DOUBTED[name]);
    expect(predicted.flatMap(({ predictions }) => predictions).length).toBeGreaterThan(least);
    expect(faults).toEqual([]);
  });

  test("journeys ride by the captured times, and arrive no later than the captured train", async () => {
    const rides = runs.running.filter(isBelieved).flatMap((run) => {
      const [from, to] = [ahead(run, "departure")[0], ahead(run, "arrival").at(-1)];
      return from && to && from.call.position < to.call.position ? [{ from, to }] : [];
    });
    const keyOf = (id: string, event: string, planned: number) => `${id} ${event} ${planned}`;
    let compared = 0;
    for (const { from, to } of spread(rides, 40)) {
      const question = { from: idOf(from.call.stop), to: idOf(to.call.stop), time: iso(from.expected - 60) };
      const { journeys } = await perron.ask("plan_journey", question);
      const arrivals = journeys.map((journey) => instant(journey.expected_arrival ?? journey.arrival));
      expect.soft(Math.min(...arrivals), describePrediction(to)).toBeLessThanOrEqual(to.expected);

      for (const leg of journeys.flatMap(({ legs }) => legs).filter(({ mode }) => mode !== "walk")) {
        const keys = [
          keyOf(leg.from.id, "departure", instant(leg.from.time)),
          keyOf(leg.to.id, "arrival", instant(leg.to.time)),
        ];
        const captured = runs.running
          .filter(isBelieved)
          .map(({ predictions }) =>
            predictions.filter((p) => keys.includes(keyOf(idOf(p.call.stop), p.event, p.planned))),
          )
          .filter((ends) => ends.length === 2)
          .map((ends) => ends.map(({ expected }) => expected));
        if (captured.length === 0) continue;
        compared++;
        expect.soft(captured, JSON.stringify(leg)).toContainEqual([leg.from.expected, leg.to.expected].map(instant));
      }
    }
    expect(compared).toBeGreaterThanOrEqual(Math.min(rides.length, 40) / 2);
    expect(rides.length).toBeGreaterThan(10);
  });

  if (counts.cancelled > 0) {
    test("a cancelled trip stays on the board as cancelled, whatever its stop updates say, and is not offered", async () => {
      const [{ trip, start }] = runs.cancelled;
      const [from, to] = [trip.calls.findLast((call) => call.boards), trip.calls.at(-1)];
      const leaves = start + from.departure;
      const rows = await rowsAt(from.stop, "departure", leaves, leaves);
      const row = rows.find(({ number }) => number === trip.trip_short_name);
      expect(row.status).toBe("cancelled");
      expect(row.expected).toBeUndefined();
      const reply = await perron.ask("get_trip", { trip_id: row.trip_id, detail: "full" });
      expect(reply.status).toBe("cancelled");
      expect(tripRuns(schedule, reply.stops)).toBe(true);

      const { journeys } = await perron.ask("plan_journey", {
        from: idOf(from.stop),
        to: idOf(to.stop),
        time: iso(leaves - 60),
      });
      expect(journeys).not.toHaveLength(0);
      expect(journeys.flatMap(({ legs }) => legs.map(({ number }) => number))).not.toContain(trip.trip_short_name);
    });
  }

  if (counts.added > 0) {
    test("added trips are on the boards and can be followed", async () => {
      for (const { trip, stopTimeUpdate } of runs.added.filter(isRideable)) {
        const { stopId, departure } = stopTimeUpdate.find((update) => update.departure.time >= now);
        const { departures } = await perron.ask("get_departures", {
          stop: idOf(stopId),
          time: iso(departure.time - 60),
        });
        const row = departures.find(({ expected }) => instant(expected) === departure.time);
        expect.soft(row, trip.tripId).toBeDefined();
        if (!row) continue;
        const { stops } = await perron.ask("get_trip", { trip_id: row.trip_id, detail: "full" });
        // One of them is a planned run, which also has stops before and after the captured ones.
        const first = stops.findIndex(({ id }) => id === idOf(stopTimeUpdate[0].stopId));
        expect
          .soft(
            stops
              .slice(first + 1, first + stopTimeUpdate.length)
              .map(({ id, expected_arrival }) => [id, instant(expected_arrival)]),
          )
          .toEqual(stopTimeUpdate.slice(1).map((update) => [idOf(update.stopId), update.arrival.time]));
      }
    });
  }

  if (alerts) {
    test("a board, a trip and a journey each tell the captured alerts once, in whole", async () => {
      const titles = readCapture(files[1]).entity.map(({ alert }) =>
        alert.headerText.translation[0].text.replace(/\s+/g, " ").trim(),
      );
      const run = runs.running.find((candidate) => ahead(candidate, "departure").length > 3);
      const [from, to] = [ahead(run, "departure")[0], ahead(run, "arrival").at(-1)].map(({ call }) => idOf(call.stop));
      const board = await perron.ask("get_departures", { stop: from });
      const { journeys } = await perron.ask("plan_journey", { from, to });
      for (const { alerts = [] } of [board, await follow(run), journeys[0]]) {
        expect(alerts.map(({ title }) => title)).toEqual(titles);
      }
    });
  }
});
