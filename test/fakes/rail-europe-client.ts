import { connector } from "../../src/adapters/http/client.ts";
import { railEurope } from "../../src/app/selling/providers/rail-europe.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
const cache = { get: async () => undefined, set: async () => {} };

export const providerOf = (settings) => railEurope((name, kind) => settings[name] && kind.parse(settings[name]));

/** The seller as the server would open it, with a client of its own. */
export const sellerFor = (settings, clock) =>
  providerOf(settings).open({ connect: connector({ userAgent: "test", cache, clock, log }), clock });

export const PARIS = { id: "x:1", name: "Paris Nord", kind: "stop", zone: "Europe/Paris", uic: "8727100" };
export const LONDON = {
  id: "rail-europe:GB:london_st_pancras_international",
  name: "London St Pancras International",
  kind: "stop",
  zone: "Europe/London",
};

export const LEAVES = Date.parse("2027-02-10T08:00:00+01:00");

export const party = [
  { age: 40, cards: [] },
  { age: 9, cards: [] },
];
export const oneWay = { bounds: [{ from: PARIS, to: LONDON, time: LEAVES }], party };
export const returnTrip = {
  bounds: [...oneWay.bounds, { from: LONDON, to: PARIS, time: LEAVES + 86_400_000 }],
  party,
};
export const details = {
  email: "buyer@example.org",
  travellers: [
    { ...party[0], title: "ms", firstName: "Test", lastName: "Traveller", phone: "+49 15112345678" },
    { ...party[1], title: "mr", firstName: "Child", lastName: "Traveller" },
  ],
};
