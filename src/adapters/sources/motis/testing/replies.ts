import { motisSource } from "../source.ts";

export const NOON = Date.parse("2027-02-01T12:00:00Z");
export const at = (minutes) => NOON + minutes * 60_000;
const iso = (minutes) => new Date(at(minutes)).toISOString();

export const context = { signal: new AbortController().signal };
export const stop = (id) => ({ id: `motis:${id}`, name: id, kind: "stop", zone: "Europe/Berlin" });

export const call = (id, minutes, more = {}) => ({
  name: id,
  stopId: id,
  lat: 50,
  lon: 8,
  tz: "Europe/Berlin",
  arrival: iso(minutes),
  departure: iso(minutes),
  scheduledArrival: iso(minutes),
  scheduledDeparture: iso(minutes),
  ...more,
});

const run = (minutes) => ({ tripId: `t${minutes}`, mode: "REGIONAL_RAIL", displayName: "RE 1", headsign: "Z" });

export const leg = (start, end, more = {}) => ({ ...run(start), from: call("A", start), to: call("B", end), ...more });

export const walk = (from, start, to, end, more = {}) => ({
  mode: "WALK",
  from: call(from, start),
  to: call(to, end),
  startTime: iso(start),
  endTime: iso(end),
  ...more,
});

export const row = (minutes, more = {}) => ({ ...run(minutes), place: call("A", minutes), ...more });

export const itineraries = (...legs) => ({ itineraries: legs.map((leg) => ({ legs: [leg].flat() })) });

/** A source whose requests `answer(query, path)` meets with a body, or with `{ status, error }`. */
export function sourceAnswering(answer, url = undefined) {
  const requests = [];
  const services = [];
  async function send(request) {
    requests.push(request);
    const body = answer(request.query, request.path);
    return request.read({ status: body.status ?? 200, text: () => JSON.stringify(body) });
  }
  const connect = (service) => {
    services.push(service);
    return { send, health: () => ({ state: "not_asked_yet" }) };
  };
  return { source: motisSource({ connect, clock: () => NOON, url }), requests, services };
}
