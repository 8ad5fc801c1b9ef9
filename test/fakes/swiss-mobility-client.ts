import { connector } from "../../src/adapters/http/client.ts";
import { memoryCache } from "../../src/adapters/store/memory-cache.ts";
import { swissMobility } from "../../src/app/selling/providers/swiss-mobility.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

const stop = (name, lat, lon) => ({
  id: `test:${name}`,
  name,
  kind: "stop",
  zone: "Europe/Zurich",
  position: { lat, lon },
});
export const ZURICH = stop("Zürich HB", 47.378, 8.54);
export const BERN = stop("Bern", 46.949, 7.439);

/** The seller as its settings make it, with the real HTTP client. */
export function swissMobilityWith(settings, clock) {
  const connect = connector({ userAgent: "perron-test/1", cache: memoryCache(clock), clock, log });
  return swissMobility((name, kind) => settings[name] && kind.parse(settings[name])).open({ connect, clock });
}

/** With birth dates that fit the ages throughout 2027. */
export const detailsOf = (party, more = {}) => ({
  email: "anna@example.org",
  travellers: party.map((member) => ({
    ...member,
    firstName: "Anna",
    lastName: "Brändli",
    birthDate: `${2027 - member.age}-01-01`,
    ...more,
  })),
});
