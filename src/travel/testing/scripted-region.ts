import { metresBetween } from "../../model/place.ts";
import { WordedError } from "../../model/worded-error.ts";
import { deadlineIn } from "../../ports/context.ts";
import { createTravel } from "../travel.ts";
import { at, caller, portsOver } from "./scripted-source.ts";

export const place = (id, name, lat, more = {}) => ({
  id,
  name,
  kind: "stop",
  zone: "Europe/Berlin",
  position: { lat, lon: 13 },
  ...more,
});

/**
 * A source for the latitudes in `area`, with a run at each of `hours` between any two places. Like a geocoder, it
 * answers a name with all that it has. `asked` keeps its requests, and `fault` makes them fail.
 */
export function region(name, places, { area = [0, 90], data = "live", hours = [8, 9, 10, 11], line = "RE 1" } = {}) {
  const service = (hour) => ({ ref: { source: name, key: String(hour) }, mode: "regional", line });
  const ends = (hour, from, to) => ({
    from: { stop: from, departure: { planned: at(hour * 60) } },
    to: { stop: to, arrival: { planned: at(hour * 60 + 30) } },
  });
  const from = ({ time, count }) => hours.filter((hour) => at(hour * 60) >= time).slice(0, count);
  const request =
    (method, answer) =>
    async (query, { signal }, extras) => {
      source.asked.push({ method, query, signal, extras });
      await source.fault?.();
      return { value: answer(query), credits: [{ name, attribution: "Invented" }] };
    };
  const source = {
    name,
    asked: [],
    fault: undefined,
    owns: async ({ id }) => id.startsWith(`${name}:`),
    coverage: async ({ position }) => (position.lat >= area[0] && position.lat <= area[1] ? data : "none"),
    place: async (id) => places.find((one) => one.id === id || one.uic === id),
    findPlaces: request("findPlaces", ({ near, radiusMetres }) =>
      places
        .filter((one) => !radiusMetres || metresBetween(near, one.position) <= radiusMetres)
        .map((place) => ({ place })),
    ),
    plan: request("plan", (query) => ({
      journeys: from(query).map((hour) => ({
        legs: [{ ...service(hour), kind: "ride", stops: [], ...ends(hour, query.from, query.to) }],
      })),
    })),
    board: request("board", (query) => ({
      entries: from(query).map((hour) => {
        const call = ends(hour, query.stop).from;
        return { ...service(hour), call, moment: call.departure };
      }),
    })),
    trip: request("trip", ({ key }) => ({ ...service(key), calls: Object.values(ends(key, places[0], places[1])) })),
  };
  return source;
}

export const hang = () => new Promise(() => {});
export const fail = (code) => () => Promise.reject(new WordedError(code, ["It is down.", "Try again."]));

/** Calls the use cases at 08:00, each with a deadline of its own. */
export function asker(sources, more = {}) {
  const travel = createTravel({ ...portsOver(sources, () => at(8 * 60)), ...more });
  return (useCase, question) => travel[useCase](question, { ...caller, deadline: deadlineIn(10_000) });
}

export const credited = ({ credits }) => credits.map(({ name }) => name);
