import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { dataKey } from "../../adapters/store/data-key.ts";
import { memoryCache } from "../../adapters/store/memory-cache.ts";
import { openOrders } from "../../adapters/store/sqlite-orders.ts";
import { dispatcherOver } from "../../mcp/testing/dispatcher.ts";
import { MINUTE } from "../../model/time.ts";
import { DRESDEN, journey, LONDON, scriptedSource, travelOver } from "../../travel/testing/scripted-source.ts";
import { createBookingService } from "../booking-service.ts";
import { createOrderService } from "../orders/order-service.ts";

/** In every token, name and carrier's reference, so that a test can look for a leak. */
export const SECRET = "Zq7secret";

export const eur = (minor) => ({ minor, currency: "EUR" });

export function homeward(leaves, arrives) {
  const [ride] = journey(leaves, arrives).legs;
  return { legs: [{ ...ride, from: { ...ride.from, stop: LONDON }, to: { ...ride.to, stop: DRESDEN } }] };
}

export const fare = (minor, more = {}) => ({
  token: SECRET,
  fareName: "Saver",
  class: "second",
  accommodation: "seat",
  fare: eur(minor),
  lines: [{ label: "Adult", traveller: 0, amount: eur(minor) }],
  refundable: "no",
  exchangeable: "no",
  terms: {},
  needs: { lead: [], others: [] },
  ...more,
});

/** Offers these fares for any journey, sells two tickets, and takes one back for 30 EUR after a penalty of 10. */
export const scriptedSeller = (fares = [fare(8000)], more = {}) => ({
  name: "scripted",
  test: true,
  deduplicates: true,
  sells: () => true,
  offers: vi.fn(async ({ bounds }) => ({
    value: fares.map((one) => ({ journeys: bounds.map((bound) => bound.journey), ...one })),
    credits: [],
  })),
  hold: async (offer) => ({ outcome: "held", hold: { token: SECRET, fare: offer.fare, expires: 9e12 } }),
  confirm: async () => ({ outcome: "sold", sale: SECRET }),
  tickets: async () => [0, 1].map(() => ({ token: SECRET, carrierReference: SECRET, documents: [] })),
  quoteRefund: async (_sale, { length }) => ({
    token: SECRET,
    amount: eur(3000 * length),
    penalty: eur(1000 * length),
    kind: "money",
    expires: 9e12,
  }),
  refund: vi.fn(async () => "refunded"),
  ...more,
});

/** Its one payment is charged as soon as it is begun. */
function scriptedGateway() {
  const books = { status: "charged", refunded: 0, refunding: 0 };
  return {
    name: "scripted",
    test: true,
    deduplicates: true,
    async begin({ amount }) {
      books.amount = amount;
      return { token: SECRET, url: "http://127.0.0.1/pay" };
    },
    read: async () => ({ ...books }),
    async refund(_payment, { minor }) {
      books.refunded += minor;
      return "accepted";
    },
  };
}

async function ordersInSqlite() {
  const dataDir = mkdtempSync(join(tmpdir(), "perron-booking-"));
  const path = join(dataDir, "orders.db");
  const orders = await openOrders({ path, key: await dataKey({ dataDir, databasePath: path }) });
  onTestFinished(async () => {
    await orders.close();
    rmSync(dataDir, { recursive: true });
  });
  return orders;
}

/** The booking tools over real orders, at 08:00. Trains leave Dresden at 9, 10 and 11, and London at 11:30 and 18:00. */
export async function openBookingService({ sellers = [scriptedSeller()], out, runs, rates, dailyCaps, store } = {}) {
  const there = scriptedSource({
    runs,
    journeys: out ?? [540, 600, 660].map((leaves) => journey(leaves, leaves + 120)),
  });
  const back = scriptedSource({ journeys: [homeward(750, 870), homeward(1140, 1260), homeward(2580, 2700)] });
  const plan = (query) => (query.from.id === DRESDEN.id ? there : back).plan(query);
  const travel = travelOver({ ...there, plan });
  const clock = () => travel.clock.now;
  const log = { debug() {}, info() {}, warn() {}, error() {} };

  const orders = store ?? (await ordersInSqlite());
  const orderService = createOrderService({
    orders,
    sellers,
    gateway: scriptedGateway(),
    mailer: { async send() {} },
    emailFor: async () => ({}),
    returnUrl: async () => "http://127.0.0.1/return",
    retentionMs: 9e9,
    dailyCaps,
    clock,
    log,
  });
  const bookingService = createBookingService({
    orderService: async () => orderService,
    orders: async () => orders,
    travel: async () => travel,
    baseUrl: async () => "http://127.0.0.1",
    sellers,
    rates,
    cache: memoryCache(clock),
    feePercent: 5,
    directBooking: true,
    languages: ["en", "fr"],
    contractNotice: () => "Separate contracts.",
    clock,
    log,
  });
  const { dispatcher, ask } = dispatcherOver(travel, { bookingService });
  const as = (user) => ({ signal: new AbortController().signal, user });
  const offers = async (args) => (await ask("get_offers", { from: "Dresden", to: "London", ...args })).structured;

  /** A booking that `ann` started and paid for. */
  async function booked() {
    const [{ id }] = (await offers()).offers;
    const { reference } = (await dispatcher.call("start_checkout", { offer_id: id }, as("ann"))).structured;
    const details = { email: `${SECRET}@example.org`, travellers: [{ firstName: SECRET, lastName: SECRET }] };
    const total = (await orderService.find(reference)).price.total;
    await orderService.submit(reference, { details, browser: SECRET, language: "en", total, notice: "" });
    await orderService.advance(reference);
    await orderService.prompt(reference);
    await orderService.advance(reference);
    return reference;
  }

  const wait = (minutes) => {
    travel.clock.now += minutes * MINUTE;
  };
  return { dispatcher, ask, as, offers, booked, wait, orders, orderService, bookingService };
}
