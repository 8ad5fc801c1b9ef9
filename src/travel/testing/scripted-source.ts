import { memoryCache } from "../../adapters/store/memory-cache.ts";
import { modesPassing } from "../../model/mode.ts";
import { DAY, isoTime, MINUTE } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { createTravel } from "../travel.ts";

/** Midnight in Dresden on Friday 15 January 2027. Scripts count minutes from here. */
export const MIDNIGHT = Date.parse("2027-01-15T00:00+01:00");
export const at = (minutes) => MIDNIGHT + minutes * MINUTE;
export const clockTime = (instant) => isoTime(instant, "Europe/Berlin").slice(11, 16);

export const DRESDEN = { id: "test:dresden", name: "Dresden", kind: "stop", zone: "Europe/Berlin" };
export const LONDON = { id: "test:london", name: "London", kind: "stop", zone: "Europe/London" };
const PLACES = [DRESDEN, LONDON];

export const caller = { signal: new AbortController().signal, progress() {} };

/** A run from Dresden to London. */
export const run = (line, leaves, arrives, more = {}) => ({
  ref: { source: "test", key: `${line} ${leaves} ${arrives}` },
  mode: "regional",
  line,
  calls: [
    { stop: DRESDEN, departure: { planned: at(leaves) } },
    { stop: LONDON, arrival: { planned: at(arrives) } },
  ],
  ...more,
});

/** Only a journey's two ends and its number of rides matter to the use cases, so all its rides are alike. */
export function journey(leaves, arrives, transfers = 0, more = {}) {
  const { calls, ...service } = run("RE 1", leaves, arrives, more);
  const ride = { ...service, kind: "ride", from: calls[0], to: calls[1], stops: [] };
  return { legs: Array.from({ length: transfers + 1 }, () => ride) };
}

/** Minutes of departure and arrival, and the number of changes. */
export const shape = ({ legs }) => [
  (legs[0].from.departure.planned - MIDNIGHT) / MINUTE,
  (legs.at(-1).to.arrival.planned - MIDNIGHT) / MINUTE,
  legs.length - 1,
];

/** Answers with the least that the Source port promises, and keeps the queries in `asked`. */
export function scriptedSource({ journeys = [], runs = [] } = {}) {
  const asked = [];
  const answer = (value) => ({ value, credits: [{ name: "test", attribution: "Invented" }] });
  return {
    name: "test",
    asked,
    owns: async () => true,
    coverage: async () => "timetable",
    place: async (id) => PLACES.find((place) => place.id === id),
    findPlaces: async ({ text }) =>
      answer(PLACES.filter(({ name }) => name.toLowerCase() === text?.toLowerCase()).map((place) => ({ place }))),
    async plan(query) {
      asked.push(query);
      const wait = (j) => (query.arriveBy ? query.time - at(shape(j)[1]) : at(shape(j)[0]) - query.time);
      const reach = (j) => wait(j) + at(shape(j)[1]) - at(shape(j)[0]);
      const ahead = journeys
        .filter((j) => wait(j) >= 0 && shape(j)[2] <= query.maxTransfers)
        .sort((a, b) => wait(a) - wait(b) || reach(a) - reach(b));
      const within = ahead.filter((j) => wait(j) <= DAY);
      if (within.length === 0) return answer({ journeys: [], next: ahead[0] });
      const [best] = within.toSorted((a, b) => reach(a) - reach(b) || shape(a)[2] - shape(b)[2]);
      return answer({ journeys: [...new Set([...within.slice(0, query.count), best])] });
    },
    async board(query) {
      asked.push(query);
      const when = ({ moment }) => moment.expected ?? moment.planned;
      const ahead = runs
        .filter(({ line, mode }) => line === (query.line ?? line) && modesPassing(query.modes).includes(mode))
        .flatMap(({ calls, ...service }) =>
          calls.map((call) => ({ ...service, call, moment: query.arrivals ? call.arrival : call.departure })),
        )
        .filter((entry) => entry.call.stop.id === query.stop.id && entry.moment && when(entry) >= query.time)
        .sort((a, b) => when(a) - when(b));
      const entries = ahead.filter((entry) => when(entry) <= query.time + DAY).slice(0, query.count);
      return answer({ entries, next: entries.length === 0 ? ahead[0] : undefined });
    },
    status: async () => [{ name: "test", attribution: "Invented", coverage: "Dresden and London" }],
    trip: async ({ key }) => answer(runs.find(({ ref }) => ref.key === key)),
    findTrips: async ({ line, timeIn }) =>
      answer(runs.filter((trip) => trip.line === line && trip.calls.at(-1).arrival.planned >= timeIn(DRESDEN.zone))),
  };
}

export function notCovering() {
  const refuse = () => Promise.reject(new WordedError("NOT_COVERED", "Out of range. Try elsewhere."));
  return { ...scriptedSource(), name: "elsewhere", plan: refuse, board: refuse };
}

export const EMPTY_GAZETTEER = {
  creditsFor: () => [],
  byCode: async () => undefined,
  named: async () => [],
  nearlyNamed: async () => [],
  townAt: async () => undefined,
  airports: async () => [],
  startingWith: async () => [],
  byId: async () => undefined,
};

export const portsOver = (sources, clock) => ({
  sources,
  seeksBest: false,
  gazetteer: EMPTY_GAZETTEER,
  cache: memoryCache(clock),
  clock,
});

/** The use cases over these sources. Their clock stands at 08:00 until a test moves `clock.now`. */
export function travelOver(...sources) {
  const clock = { now: at(8 * 60) };
  const read = () => clock.now;
  return { clock, ...createTravel(portsOver(sources, read)) };
}
