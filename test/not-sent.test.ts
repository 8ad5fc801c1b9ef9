import { describe, expect, onTestFinished, test } from "vitest";
import { memoryOrders } from "../src/adapters/store/testing/memory-orders.ts";
import { priceOf } from "../src/booking/checkout/price.ts";
import { createOrderService } from "../src/booking/orders/order-service.ts";
import { bookingStatus } from "../src/booking/orders/status.ts";
import { MINUTE } from "../src/model/time.ts";
import { newRequest } from "./contracts/provider.ts";
import { fakeOsdm } from "./fakes/osdm.ts";
import { DETAILS, osdmAt, PARTY, SINGLE } from "./fakes/osdm-client.ts";
import { paytenOnFake } from "./fakes/payten-client.ts";
import { fakeRailEurope } from "./fakes/rail-europe.ts";
import { details, oneWay, sellerFor } from "./fakes/rail-europe-client.ts";
import { fakeSwissMobility } from "./fakes/swiss-mobility.ts";
import { detailsOf, swissMobilityWith } from "./fakes/swiss-mobility-client.ts";
import { sandboxMarket } from "./simulation/sandbox-market.ts";

const ignore = async () => {};

/** An order that the buyer has just paid for. `sellers` may be changed, and `wait` moves the clock. */
async function paidOrder({ seller, gateway, buyer, offer, details, clock, wait }) {
  const sellers = [seller];
  const log = { info: ignore, warn: ignore, error: ignore };
  const post = { mailer: { send: ignore }, emailFor: ignore, returnUrl: async () => "https://perron.example/return" };
  const orderService = createOrderService({
    orders: memoryOrders(),
    sellers,
    gateway,
    clock,
    log,
    retentionMs: 1e10,
    ...post,
  });
  const price = priceOf(offer.fare, 5);
  const party = details.travellers.map(({ age, cards }) => ({ age, cards }));
  const { reference } = await orderService.open({
    offerId: "o",
    seller: seller.name,
    offer,
    party,
    price,
    language: "en",
  });
  async function after(minutes) {
    wait(minutes * MINUTE);
    await orderService.advance(reference);
    return orderService.find(reference);
  }
  await orderService.submit(reference, { details, browser: "b", language: "en", total: price.total, notice: "" });
  await buyer.approve((await after(0)).payment);
  await orderService.prompt(reference);
  async function cancel() {
    const quote = await orderService.quoteRefund(reference, undefined, newRequest().signal);
    await orderService.cancel(reference, quote.id);
  }
  return { reference, sellers, after, cancel, status: async (minutes) => bookingStatus(await after(minutes)) };
}

describe.each([
  ["osdm", fakeOsdm, osdmAt, SINGLE, DETAILS],
  ["rail-europe", fakeRailEurope, sellerFor, oneWay, details],
  ["swiss-mobility", fakeSwissMobility, swissMobilityWith, SINGLE, detailsOf(PARTY)],
])("when the token service of %s fails", (_name, startFake, open, query, details) => {
  async function shop() {
    let now = Date.parse("2027-02-01T08:00:00Z");
    const [clock, wait] = [() => now, (ms) => (now += ms)];
    const fake = await startFake({ clock });
    onTestFinished(fake.close);
    const seller = await open(fake.settings, clock);
    const offer = (await seller.offers(query, newRequest())).value.find(({ refundable }) => refundable !== "no");
    const market = await sandboxMarket({ clock, faults: ignore });
    const order = await paidOrder({ ...market, seller, offer, details, clock, wait });
    /** As after a restart, when no token is held. */
    async function loseToken() {
      order.sellers[0] = await open(fake.settings, clock);
      fake.fail("oddShape", ({ path }) => path.endsWith("/token"));
    }
    return { ...order, fake, loseToken };
  }

  test("a sale and a refund go through once it is back", async () => {
    const { fake, loseToken, after, status, cancel } = await shop();
    await loseToken();
    expect((await after(0)).state).toBe("confirming");
    fake.heal();
    expect(await status(2)).toBe("confirmed");

    await cancel();
    await loseToken();
    expect((await after(0)).state).toBe("cancelling");
    fake.heal();
    expect(await status(2)).toBe("refunded");
    expect(fake.books()).toMatchObject({ sales: 1, refunds: 1 });
  });

  test("for ten minutes, the sale is left to the operator", async () => {
    const { fake, loseToken, after, status } = await shop();
    await loseToken();
    await after(0);
    expect(await status(10)).toBe("needs_attention");
    fake.heal();
    await after(2);
    expect(fake.books().sales).toBe(0);
  });

  test("a sale whose reply was lost is still never sent again", async () => {
    const { fake, after } = await shop();
    const isSale = ({ method, path }) => method === "POST" && /(fulfillments|confirm|v2\/bookings)$/.test(path);
    fake.fail("reset", isSale);
    for (const minutes of [0, 2, 2]) await after(minutes);
    expect(fake.requests.filter(isSale)).toHaveLength(1);
  });
});

test("when Payten's query before a capture or a refund fails, each goes through later", async () => {
  const payten = await paytenOnFake({ preauthorises: true });
  const { fake, clock } = payten;
  // The query by which the step decides is answered, and the one that the request makes for itself is not.
  const failing =
    (request) =>
    async (...args) => {
      if (failed.includes(request)) return payten.gateway[request](...args);
      failed.push(request);
      fake.fail("oddShape");
      return payten.gateway[request](...args).finally(fake.heal);
    };
  const failed = [];
  const gateway = { ...payten.gateway, capture: failing("capture"), refund: failing("refund") };
  const market = await sandboxMarket({ clock, faults: ignore });
  const { reference, after, status, cancel } = await paidOrder({ ...market, ...payten, gateway, buyer: fake });

  expect((await after(0)).state).toBe("capturing");
  expect(await status(2)).toBe("confirmed");
  await cancel();
  expect((await after(0)).state).toBe("repaying");
  expect(await status(2)).toBe("refunded");
  const { refunds } = await after(0);
  expect(fake.books(reference)).toMatchObject({ captures: 1, refunded: refunds[0].amount.minor });
});
