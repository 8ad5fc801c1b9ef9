import { expect } from "vitest";
import { memoryOrders } from "../../src/adapters/store/testing/memory-orders.ts";
import { priceOf } from "../../src/booking/checkout/price.ts";
import { createOrderService } from "../../src/booking/orders/order-service.ts";
import { filingOf } from "../../src/booking/orders/records.ts";
import { bookingStatus, repaid } from "../../src/booking/orders/status.ts";
import { PerronError } from "../../src/model/errors.ts";
import { chance } from "./timeline.ts";
import { OUTAGES, STALLS, Timeout, weathered } from "./weather.ts";

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const STORM_LASTS = 3 * HOUR;
const RUN_LASTS = 60 * HOUR;
const RETENTION = 90 * 24 * HOUR;
const ignore = () => {};
const unlessOutage = (error) => (error instanceof Timeout ? undefined : Promise.reject(error));

/**
 * One order from checkout to rest, with two workers, a fickle buyer and bad weather, judged by the providers' own books.
 *
 * `market` has the `seller` and `gateway`, an `offer` with its `party` and `details`, a `buyer` who can `approve`,
 * `decline` and perhaps `approveLate` a payment, and `audit(order)` with the counts that `judge` reads. `excuses` are
 * the troubles that these providers may leave to the operator. `sharedOrders` is a store across a network, whose calls
 * get lost too. A `direct` order is billed to the contract. Gives how the order ended.
 */
export async function simulateOrder({ seed, time, market, excuses = [], seen = new Map(), sharedOrders, direct }) {
  const orders = sharedOrders ?? memoryOrders();
  const dice = chance(seed);
  const storm = { rate: dice.pick([0, 0.1, 0.25, 0.4]), seen };
  const [letters, alarms] = [[], []];
  const mailer = { send: async (letter) => void letters.push(letter) };
  const log = {
    debug: ignore,
    info: ignore,
    warn: ignore,
    error: (fields, message) => alarms.push({ ...fields, message }),
  };
  const salesOn = (wrap, wrapStore) =>
    createOrderService({
      orders: wrapStore(orders),
      sellers: [wrap(market.seller)],
      gateway: wrap(market.gateway),
      mailer: wrap(mailer),
      emailFor: async (_order, mail) => mail,
      returnUrl: async ({ reference }) => `https://perron.example/checkout/${reference}/return`,
      retentionMs: RETENTION,
      dailyCaps: [{ ...market.offer.fare, minor: 1e9 }],
      clock: time.clock,
      log,
    });
  const calm = (port) => weathered(port, { time, dice, storm: { rate: 0 } });
  const stormy = (troubles) => (port) => weathered(port, { time, dice, storm }, troubles);
  const desk = salesOn(calm, calm);
  const storeTroubles = sharedOrders ? [...STALLS, ...OUTAGES] : STALLS;
  const workers = [0, 1].map(() => salesOn(stormy(), stormy(storeTroubles)));

  const { offer, party } = market;
  const opening = {
    offerId: `o${seed}`,
    seller: market.seller.name,
    offer,
    party,
    price: priceOf(offer.fare, direct ? 0 : 5),
    language: "en",
  };
  const opened = await (direct
    ? desk.book(opening, { details: market.details, pending: dice.odds(0.6) })
    : desk.open(opening));
  const latest = () => desk.find(opened.reference);
  const start = time.clock();
  time.after(STORM_LASTS, () => Object.assign(storm, { rate: 0 }));
  time.after(dice.between(0, 10 * MINUTE), () => shop({ desk, time, dice, market, reference: opened.reference }));

  while (time.clock() < start + RUN_LASTS) {
    const { wake = Infinity } = filingOf(await latest(), RETENTION);
    if (await time.step(Math.min(Math.max(wake, time.clock() + SECOND), start + RUN_LASTS))) continue;
    const woken = dice.odds(0.3) ? workers : [dice.pick(workers)];
    for (const worker of woken) time.after(0, () => worker.advance(opened.reference).catch(unlessOutage));
    while (await time.step(time.clock()));
  }

  const order = await latest();
  try {
    return judge(order, await market.audit(order), { letters, alarms, excuses });
  } catch (error) {
    error.message += `\nSeed ${seed}: ${order.history.map(({ at, event }) => `${(at - start) / SECOND}s ${event}`).join(", ")}`;
    throw error;
  }
}

/** Does everything twice now and then, as double clicks and repeated callbacks do. */
async function shop({ desk, time, dice, market, reference }) {
  const twice = (act) =>
    Promise.all([act(), ...(dice.odds(0.3) ? [time.sleep(dice.between(0, 2 * MINUTE)).then(act)] : [])]);
  async function reaches(...states) {
    for (let pause = 5 * SECOND; pause < 4 * HOUR; pause *= 1.5) {
      const order = await desk.find(reference);
      if (states.includes(order.state)) return order;
      if (order.ending) return undefined;
      await time.sleep(pause);
    }
    return undefined;
  }

  async function refund() {
    for (let round = 0; round < 2 && dice.odds(0.6); round++) {
      const ticket = (await reaches("confirmed"))?.tickets.find(({ refunded }) => !refunded);
      if (!ticket) return;
      const expected = (error) => (error instanceof PerronError ? undefined : Promise.reject(error));
      const quote = await desk
        .quoteRefund(reference, dice.odds(0.5) ? [ticket.id] : undefined, new AbortController().signal)
        .catch(expected);
      await time.sleep(dice.pick([SECOND, SECOND, 19.9 * MINUTE, 25 * MINUTE]));
      if (quote) await twice(() => desk.cancel(reference, quote.id).catch(expected));
    }
  }

  async function followDirect({ pending }) {
    if (pending && dice.odds(0.8) && (await reaches("held"))) {
      await time.sleep(dice.pick([SECOND, SECOND, 19 * MINUTE, 31 * MINUTE]));
      const acts = [() => desk.withdraw(reference), () => desk.commit(reference)];
      await Promise.all(dice.pick([[acts[0]], [acts[1]], acts, acts.toReversed()]).map(twice));
    }
    return refund();
  }

  if (dice.odds(0.03)) return;
  const { price, direct } = await desk.find(reference);
  if (direct) return followDirect(direct);
  await twice(() =>
    desk.submit(reference, { details: market.details, browser: "b", language: "en", total: price.total, notice: "" }),
  );
  let order = await reaches("repriced", "paying");
  if (order?.state === "repriced" && dice.odds(0.8)) {
    await twice(() => desk.agree(reference, order.newPrice.total));
    order = await reaches("paying");
  }
  if (order?.state !== "paying") return;

  const { buyer } = market;
  const { payment } = order;
  const wrong = { ...order.price.total, minor: order.price.total.minor - 100 };
  const [wait, act] = dice.pick([
    ...Array(12).fill([dice.between(0, 5 * MINUTE), () => buyer.approve(payment)]),
    [order.expires - time.clock() - dice.between(0, 20 * SECOND), () => buyer.approve(payment)],
    [order.expires - time.clock() + dice.between(0, 5 * HOUR), () => (buyer.approveLate ?? buyer.approve)(payment)],
    [MINUTE, () => buyer.approve(payment, wrong)],
    [MINUTE, () => buyer.decline(payment)],
    [MINUTE, async () => {}],
  ]);
  await time.sleep(wait);
  await time.real(act());
  if (dice.odds(0.7)) await twice(() => desk.prompt(reference));

  return refund();
}

function judge(order, books, { letters, alarms, excuses }) {
  expect(alarms.filter(({ message }) => message === "a step failed")).toEqual([]);
  // Whatever else happens, nothing is done twice.
  expect(books.sales).toBeLessThanOrEqual(1);
  expect(books.captures).toBeLessThanOrEqual(1);
  if (order.direct?.pending) expect(books.sales).toBe(0);
  expect(books.refunded).toBeLessThanOrEqual(books.captured);
  const owed = order.refunds.filter(({ stage }) => stage === "cancelled" || stage === "done");
  if (!order.ending)
    expect(books.refunded).toBeLessThanOrEqual(owed.reduce((sum, { amount }) => sum + amount.minor, 0));
  expect(books.ticketRefunds).toBeLessThanOrEqual(order.refunds.filter(({ stage }) => stage !== "refused").length);

  if (order.attention) {
    expect(excuses).toContain(order.attention.trouble);
    expect(alarms.map(({ trouble }) => trouble)).toContain(order.attention.trouble);
    expect(bookingStatus(order)).toBe("needs_attention");
    return `flagged: ${order.attention.trouble}`;
  }

  expect([order.outbox, books.held]).toEqual([[], 0]);
  const mailed = new Set(letters.map(({ kind }) => kind));
  if (books.sales === 0) {
    expect([order.state, order.tickets, books.captured - books.refunded]).toEqual(["closed", [], 0]);
    expect(mailed.has("tickets")).toBe(false);
    return `no ticket: ${order.ending}${order.paid ? ", money given back" : ""}`;
  }
  expect([order.state, mailed.has("tickets")]).toEqual(["confirmed", true]);
  expect(order.tickets.length).toBeGreaterThan(0);
  const byCard = order.direct ? [0, 0] : [order.consent.total.minor, repaid(order)];
  expect([books.captured, books.refunded]).toEqual(byCard);
  expect(books.ticketRefunds).toBe(order.refunds.filter(({ stage }) => stage === "done").length);
  return `ticket: ${bookingStatus(order)}`;
}
