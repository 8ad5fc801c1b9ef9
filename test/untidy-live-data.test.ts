import fc from "fast-check";
import { expect, test } from "vitest";
import { offersFor } from "../src/adapters/sellers/sandbox/offers.ts";
import { memoryCache } from "../src/adapters/store/memory-cache.ts";
import { createBookingService } from "../src/booking/booking-service.ts";
import { importFeed } from "../src/formats/gtfs/import-feed.ts";
import { dispatcherOver } from "../src/mcp/testing/dispatcher.ts";
import { HOUR, MINUTE } from "../src/model/time.ts";
import { feedsSource } from "../src/planner/source.ts";
import { portsOver } from "../src/travel/testing/scripted-source.ts";
import { createTravel } from "../src/travel/travel.ts";
import { publish, untidyDays } from "./support/untidy-day.ts";

const DAYS = Number(process.env.UNTIDY_DAYS ?? 40);
const SEED = Number(process.env.UNTIDY_SEED ?? 20);
/** The day's trains have all run by then, and tomorrow's are yet to come. */
const HORIZON = 12 * HOUR;

async function open(day) {
  const published = publish(day);
  const clock = () => published.now;
  const { feed } = await importFeed(published.files);
  const realtime = [{ read: async () => published.message }];
  const holdings = { feeds: [{ name: "rail", feed, realtime }], problems: [], preparing: [] };
  const travel = createTravel(portsOver([feedsSource({ catalogue: { current: async () => holdings }, clock })], clock));
  const seller = { name: "sandbox", test: true, sells: () => true, offers: async (query) => offersFor(query, clock()) };
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const parts = { travel: async () => travel, sellers: [seller], cache: memoryCache(clock), feePercent: 0, clock, log };
  const { dispatcher, log: faults } = dispatcherOver(travel, { bookingService: createBookingService(parts) });
  async function ask(tool, args) {
    const outcome = await dispatcher.call(tool, args, { signal: new AbortController().signal });
    expect(faults.error.mock.calls).toEqual([]);
    return outcome.ok ? outcome.structured : { error: outcome.text };
  }
  const isToday = (time) => Date.parse(time) < published.now + HORIZON;
  async function board(stop, arrivals = false) {
    const { departures } = await ask("get_departures", { stop: `rail:${stop}`, arrivals, limit: 60 });
    return departures.filter(({ time }) => isToday(time));
  }
  const pairs = published.towns.flatMap((from, n, all) =>
    [all[n + 1], all[n - 2]].flatMap((to) => (to ? { from, to } : [])),
  );
  const ends = ({ from, to }) => ({ from: `rail:${from}`, to: `rail:${to}` });
  async function plan(pair) {
    const { journeys } = await ask("plan_journey", { ...ends(pair), limit: 4, detail: "full" });
    return journeys.filter(({ departure }) => isToday(departure));
  }
  const journeys = async () => (await Promise.all(pairs.map(plan))).flat();
  return { ...published, ask, isToday, board, plan, pairs, ends, journeys };
}

/** Holds a property on each day. It returns how many things it has judged, so that none passes for lack of any. */
async function onEachDay(property) {
  let judged = 0;
  const holds = fc.asyncProperty(untidyDays, async (day) => {
    const opened = await open(day);
    judged += await property(opened).catch((cause) => Promise.reject(new Error(opened.described, { cause })));
  });
  await fc.assert(holds, { seed: SEED, numRuns: DAYS });
  expect(judged).toBeGreaterThan(DAYS);
}

const best = ({ time, expected }) => Date.parse(expected ?? time);
const ridesOf = ({ legs }) => legs.filter(({ trip_id }) => trip_id);
const expectInOrder = (times, what) => expect(times, JSON.stringify(what)).toEqual(times.toSorted((a, b) => a - b));

const timesOf = (stops) =>
  stops
    .filter(({ cancelled }) => !cancelled)
    .flatMap((stop) => [stop.expected_arrival ?? stop.arrival, stop.expected_departure ?? stop.departure])
    .filter(Boolean)
    .map(Date.parse);

const timesOfJourney = ({ legs }) =>
  legs.flatMap(({ from, stops = [], to }) => [best(from), ...timesOf(stops), best(to)]);

/** The journeys that checks offer in place of these, with a delay reported for every other one. */
async function planB({ ask }, journeys) {
  const checks = journeys.map(({ id }, n) =>
    ask("check_journey", { journey_id: id, ...(n % 2 && { delay_minutes: 25 }) }),
  );
  return (await Promise.all(checks)).flatMap(({ alternatives }) => alternatives);
}

test("times never run backwards", () =>
  onEachDay(async (day) => {
    const journeys = await day.journeys();
    for (const journey of journeys) {
      expectInOrder(timesOfJourney(journey), journey);
      expect(journey.minutes).toBeGreaterThanOrEqual(0);
    }
    for (const town of day.towns) {
      for (const arrivals of [false, true]) {
        const rows = await day.board(town, arrivals);
        expectInOrder(rows.map(best), rows);
        for (const { trip_id } of rows) {
          const { stops } = await day.ask("get_trip", { trip_id });
          expectInOrder(timesOf(stops), stops);
        }
      }
    }
    return journeys.length;
  }));

test("no change that is offered is impossible", () =>
  onEachDay(async (day) => {
    const planned = await day.journeys();
    const others = await planB(day, planned);
    let changes = 0;
    for (const journey of [...planned, ...others]) {
      const what = JSON.stringify(journey);
      for (const { status, minutes, needed_minutes } of journey.connections ?? []) {
        expect(["missed", "cancelled"], what).not.toContain(status);
        expect(minutes, what).toBeGreaterThanOrEqual(needed_minutes);
      }
      // A reported delay is not in a journey's own times.
      if (journey.estimated_arrival) continue;
      for (const [n, ride] of ridesOf(journey).slice(1).entries()) {
        expect(best(ride.from) - best(ridesOf(journey)[n].to), what).toBeGreaterThanOrEqual(
          ride.stay_aboard ? 0 : MINUTE,
        );
        changes++;
      }
    }
    return changes;
  }));

test("no cancelled ride is offered or sold", () =>
  onEachDay(async (day) => {
    const planned = await day.journeys();
    const priced = await Promise.all(day.pairs.map((pair) => day.ask("get_offers", day.ends(pair))));
    const sold = priced.flatMap(({ journeys = [] }) => journeys);
    const offered = [...planned, ...(await planB(day, planned)), ...sold].filter(({ departure }) =>
      day.isToday(departure),
    );
    for (const journey of offered) {
      expect(journey.status).not.toBe("cancelled");
      for (const [n, { number, from, to, stay_aboard }] of ridesOf(journey).entries()) {
        const doors = [!stay_aboard && from, !ridesOf(journey)[n + 1]?.stay_aboard && to].filter(Boolean);
        const closed = doors.filter(
          ({ name, time, cancelled }) => cancelled || (day.isToday(time) && day.isOff(number, name)),
        );
        expect(closed, JSON.stringify(journey)).toEqual([]);
      }
    }
    return sold.length;
  }));

const seen = ({ time, expected, platform }) => ({ time, expected, platform });

/** A trip's departure or arrival, as a board or a ride has it. */
const eventsOf = ({ stops }, town, event) =>
  stops
    .filter((stop) => stop.name === town && stop[event])
    .map((stop) => ({ ...stop, time: stop[event], expected: stop[`expected_${event}`] }));

test("plan, board, trip and check agree about each ride that is offered", () =>
  onEachDay(async (day) => {
    const journeys = await day.journeys();
    for (const journey of journeys) {
      const check = await day.ask("check_journey", { journey_id: journey.id });
      const what = JSON.stringify([journey, check]);
      expect(["missed", "cancelled"], what).not.toContain(check.verdict);
      const calls = (one) => ridesOf(one).map(({ from, to, status }) => [seen(from), seen(to), status]);
      expect(calls(check.journey), what).toEqual(calls(journey));

      for (const { trip_id, from, to, stay_aboard } of ridesOf(journey).filter(({ from }) => day.isToday(from.time))) {
        const trip = await day.ask("get_trip", { trip_id });
        expect(eventsOf(trip, from.name, "departure").map(seen), what).toContainEqual(seen(from));
        expect(eventsOf(trip, to.name, "arrival").map(seen), what).toContainEqual(seen(to));
        const running = (await day.board(from.name)).filter(({ status }) => status !== "cancelled");
        if (!stay_aboard) expect(running.map(seen), what).toContainEqual(seen(from));
      }
    }
    return journeys.length;
  }));

test("each row of a board is there once, is what its trip says, and is known to the planner", () =>
  onEachDay(async (day) => {
    let count = 0;
    for (const town of day.towns) {
      const rows = await day.board(town);
      const keys = rows.map(({ number, time }) => `${number} ${time}`).filter((key) => !key.startsWith("undefined"));
      expect(keys).toEqual([...new Set(keys)]);

      for (const row of rows) {
        const trip = await day.ask("get_trip", { trip_id: row.trip_id });
        const what = JSON.stringify([row, trip]);
        const [here] = eventsOf(trip, town, "departure").filter(({ time }) => time === row.time);
        if (!here) {
          // It now ends here.
          expect([row.status, trip.stops.findLast(({ cancelled }) => !cancelled).name], what).toEqual([
            "cancelled",
            town,
          ]);
          continue;
        }
        expect(seen(here), what).toEqual(seen(row));
        const later = trip.stops.slice(
          trip.stops.findIndex(({ departure, name }) => name === town && departure === row.time) + 1,
        );
        const served = later.filter(({ cancelled }) => !cancelled);
        expect(row.status === "cancelled", what).toBe(Boolean(here.cancelled) || served.length === 0);
        if (day.isOff(row.number, town)) expect(row.status, what).toBe("cancelled");
        count++;

        const exit = row.status !== "cancelled" && served.find(({ name }) => name !== town);
        if (!exit) continue;
        const arrivals = (await day.plan({ from: town, to: exit.name })).map(({ legs }) => best(legs.at(-1).to));
        expect(Math.min(...arrivals), what).toBeLessThanOrEqual(Date.parse(exit.expected_arrival ?? exit.arrival));
      }
    }
    return count;
  }));
