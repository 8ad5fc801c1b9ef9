import { HOUR, MINUTE } from "../../src/model/time.ts";
import { fakeOjp } from "../fakes/ojp.ts";
import { fakeSwissMobility } from "../fakes/swiss-mobility.ts";
import { STATIONS } from "../fakes/swiss-mobility-timetable.ts";
import { FIRST_HOUR, swissWorld } from "../fakes/world.ts";
import { connect } from "../support/client.ts";
import { servePerron } from "../support/perron.ts";
import { scratchFolder } from "../support/scratch.ts";

/** The evening before the trains. */
const OPENS = FIRST_HOUR - 6 * HOUR;

export const PRICED = [
  { id: "a", age: 42, reduction: "half-fare" },
  { id: "b", age: 30 },
];
export const NAMED = [
  { id: "a", firstname: "Regula", lastname: "Brändli", dateOfBirth: "1984-05-20" },
  { id: "b", firstname: "Urs", lastname: "Zgraggen", dateOfBirth: "20.05.1996" },
];

/** A timetable with the very trains that the Swiss Mobility fake sells from Zürich to Bern. */
function intercityWorld() {
  const world = swissWorld();
  const [from, to] = ["Zürich HB", "Bern"].map((name, position) => {
    const { id, coordinates } = STATIONS.find((station) => station.name === name);
    return Object.assign(world.stops[position], {
      id: `${id}`,
      name,
      lat: coordinates.latitude,
      lon: coordinates.longitude,
    });
  });
  const runs = Array.from({ length: 24 }, (_, hour) => {
    const departure = FIRST_HOUR + hour * HOUR + 2 * MINUTE;
    const calls = [
      { stop: from, departure },
      { stop: to, arrival: departure + 56 * MINUTE },
    ];
    return { id: `ic-${hour}`, line: "IC 1", mode: "regional", number: `${700 + 2 * hour}`, towards: "Bern", calls };
  });
  world.runs.splice(0, Infinity, ...runs);
  return world;
}

/** The fakes, and `perron serve` on them. `restart` kills it and starts another on the same orders, `minutes` later. */
export async function openMarket(settings: Record<string, string>) {
  const dataDir = scratchFolder();
  let now = OPENS;
  const [ojp, sbb] = await Promise.all([fakeOjp(intercityWorld()), fakeSwissMobility({ clock: () => now })]);
  const env = () => ({
    ...sbb.settings,
    PERRON_OJP_URL: ojp.url,
    PERRON_OJP_KEY: "test-key",
    PERRON_SOURCES: "ojp",
    PERRON_SELLERS: "swiss-mobility",
    PERRON_PROFILE: "sbb",
    PERRON_NOW: new Date(now).toISOString(),
    ...settings,
  });
  const clients = [];
  const market = {
    sbb,
    dataDir,
    env,
    server: await servePerron({ dataDir, env: env() }),
    async client(options = {}) {
      clients.push(await connect({ url: market.server.url, ...options }));
      return clients.at(-1);
    },
    async restart(minutes: number, changed = {}) {
      await market.server.stop("SIGKILL");
      now += minutes * MINUTE;
      market.server = await servePerron({ dataDir, env: { ...env(), ...changed } });
    },
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      await market.server.stop();
      await Promise.all([ojp.close(), sbb.close()]);
    },
  };
  return market;
}

/** The 08:02, which also has a supersaver fare. */
export async function tripId({ ask }): Promise<string> {
  const { trips } = await ask("findTrips", { origin: "Zürich HB", destination: "Bern", dateTime: "2027-02-01T08:00" });
  return trips[0].id;
}

/** A new offer of the ordinary ticket: 25.50 and 51.00 francs. */
export async function offerId(client): Promise<string> {
  const { offers } = await client.ask("getTripPricing", {
    tripId: await tripId(client),
    passengers: PRICED,
    productId: 125,
  });
  return offers[0].offerId;
}
