import { onTestFinished } from "vitest";
import { connector } from "../../src/adapters/http/client.ts";
import { memoryCache } from "../../src/adapters/store/memory-cache.ts";
import { osdm } from "../../src/app/selling/providers/osdm.ts";
import { newRequest } from "../contracts/provider.ts";
import { fakeOsdm } from "./osdm.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };
const DAY = 86_400_000;

const stop = (name, lat, lon, uic) => ({
  id: `feed:${name}`,
  name,
  kind: "stop",
  zone: "Europe/Zurich",
  position: { lat, lon },
  uic,
});
export const ZURICH = stop("Zürich HB", 47.378, 8.54, "8503000");
export const BERN = stop("Bern", 46.949, 7.439);
export const BASEL = stop("Basel SBB", 47.5474, 7.5895);
export const THUN = stop("Thun", 46.755, 7.63);

export const LEAVING = Date.parse("2027-03-10T08:30+01:00");
export const PARTY = [
  { age: 40, cards: [] },
  { age: 9, cards: [] },
];
export const SINGLE = { bounds: [{ from: ZURICH, to: BERN, time: LEAVING }], party: PARTY };
export const RETURN = { bounds: [...SINGLE.bounds, { from: BERN, to: ZURICH, time: LEAVING + DAY }], party: PARTY };
export const DETAILS = {
  email: "lukasz@example.org",
  travellers: PARTY.map((member) => ({ ...member, firstName: "Łukasz", lastName: "Dvořák" })),
};

export const osdmEntry = (settings) => osdm((name, kind) => settings[name] && kind.parse(settings[name]));

/** The seller with its real HTTP client, from the settings that an operator would give. */
export function osdmAt(settings, clock, alter = (service) => service) {
  const connect = connector({ userAgent: "perron-test/1", cache: memoryCache(clock), clock, log });
  return osdmEntry(settings).open({ connect: (service) => connect(alter(service)), clock });
}

/** A fake and a seller for one test, nine days before `LEAVING`, with short cuts to a refundable offer, hold and sale. */
export async function osdmShop(style = {}) {
  const time = { now: Date.parse("2027-03-01T09:01+01:00") };
  const clock = () => time.now;
  const fake = await fakeOsdm({ clock, ...style });
  onTestFinished(fake.close);
  const seller = await osdmAt(fake.settings, clock);
  const offer = async (query = SINGLE) =>
    (await seller.offers(query, newRequest())).value.find(({ refundable }) => refundable !== "no");
  const hold = async (query) => (await seller.hold(await offer(query), DETAILS, newRequest())).hold;
  async function buy(query) {
    const held = await hold(query);
    await seller.confirm(held, newRequest());
    fake.settle();
    const { sale } = await seller.findSale(held, newRequest());
    const tickets = await seller.tickets(sale, newRequest());
    return { sale, tickets, tokens: tickets.map(({ token }) => token) };
  }
  return { time, fake, seller, offer, hold, buy };
}
