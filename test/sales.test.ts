import { describe, expect, test, vi } from "vitest";
import { memoryOrders } from "../src/adapters/store/testing/memory-orders.ts";
import { operatorDesk } from "../src/booking/admin/operator.ts";
import { priceOf } from "../src/booking/checkout/price.ts";
import { createOrderService } from "../src/booking/orders/order-service.ts";
import { bookingStatus } from "../src/booking/orders/status.ts";
import { inWords } from "../src/mcp/testing/in-words.ts";
import { faultsFrom } from "../src/ports/booking/sandbox.ts";
import { sandboxMarket } from "./simulation/sandbox-market.ts";

const [MINUTE, DAY] = [60_000, 86_400_000];

/** Sales on the sandbox, with a clock that moves by `pass`. `fail` takes what `PERRON_SANDBOX_FAIL` does. */
async function desk(style = {}) {
  const world = { now: Date.parse("2027-02-01T08:00:00+01:00"), faults: faultsFrom("") };
  const clock = () => world.now;
  const market = await sandboxMarket({ clock, faults: (...step) => world.faults(...step), ...style });
  const ports = {
    orders: memoryOrders(),
    sellers: [market.seller],
    gateway: market.gateway,
    mailer: { send: vi.fn(async () => {}) },
    emailFor: async (_order, mail) => mail,
    returnUrl: async () => "http://localhost/return",
    retentionMs: 90 * DAY,
    clock,
    log: { info() {}, warn() {}, error: vi.fn() },
  };
  const sales = createOrderService(ports);
  const { offer, party, details } = market;
  const open = (more = {}) =>
    sales.open({
      offerId: "o1",
      seller: "sandbox",
      offer,
      party,
      price: priceOf(offer.fare, 5),
      language: "en",
      ...more,
    });
  const { reference, price } = await open();

  /** Lets time pass in steps, with a worker looking after each. */
  async function pass(ms, steps = 1) {
    for (let step = 0; step < steps; step++) {
      world.now += ms / steps;
      await sales.advance(reference);
    }
    return sales.find(reference);
  }
  const submit = (more = {}) =>
    sales.submit(reference, {
      details,
      browser: "first",
      language: "de",
      total: price.total,
      notice: "Separate contracts",
      ...more,
    });
  async function buy() {
    await submit();
    await market.buyer.approve((await pass(0)).payment);
    await sales.prompt(reference);
    return pass(0);
  }
  function fail(text) {
    world.faults = faultsFrom(text);
  }
  const books = () => market.audit({ reference });
  return { ...ports, sales, operator: operatorDesk(ports), reference, open, pass, submit, buy, fail, books };
}

describe("starting a checkout", () => {
  test("gives one live order for an offer, however many ask at once, and a new one after it has lapsed", async () => {
    const { open, pass, reference } = await desk();
    const together = await Promise.all([1, 2, 3].map(() => open({ offerId: "o2" })));
    expect(new Set(together.map((order) => order.reference)).size).toBe(1);
    expect((await open()).reference).toBe(reference);
    expect(bookingStatus(await pass(30 * MINUTE))).toBe("expired");
    expect((await open()).reference).not.toBe(reference);
  });

  test("a key counts for its user alone", async () => {
    const { open, reference } = await desk();
    expect((await open({ buyer: "ann", idempotencyKey: "k" })).reference).toBe(reference);
    await expect(open({ buyer: "ann", idempotencyKey: "k", offerId: "o2" })).rejects.toMatchObject({
      code: "INVALID_INPUT",
    });
    expect((await open({ buyer: "bob", idempotencyKey: "k", offerId: "o2" })).offerId).toBe("o2");
  });
});

test("the first browser to submit owns the order, and only at the total that it was shown", async () => {
  const { submit, pass, fail } = await desk();
  expect((await submit({ total: { minor: 1, currency: "EUR" } })).state).toBe("details");
  fail("hold:bad_details");
  await submit();
  expect(await pass(0)).toMatchObject({ state: "details", rejected: {} });
  expect((await submit({ browser: "second" })).state).toBe("details");
  expect((await submit()).state).toBe("holding");
});

test("a dearer hold opens no payment until the buyer has agreed to the new total", async () => {
  const { sales, reference, submit, pass, fail, books } = await desk();
  fail("hold:dearer");
  await submit();
  const { price, newPrice } = await pass(0);
  expect(newPrice.total.minor).toBeGreaterThan(price.total.minor);
  expect((await sales.agree(reference, price.total)).state).toBe("repriced");
  expect((await books()).pages).toBe(0);
  await sales.agree(reference, newPrice.total);
  expect(await pass(0)).toMatchObject({ state: "paying", price: newPrice, consent: { total: newPrice.total } });
});

test("taking up one refund quote makes the others stale", async () => {
  const { sales, reference, buy, pass } = await desk();
  await buy();
  const quote = (ids) => sales.quoteRefund(reference, ids, new AbortController().signal);
  const [one, both] = [await quote(["t1"]), await quote()];
  await sales.cancel(reference, one.id);
  expect(bookingStatus(await pass(0))).toBe("partially_refunded");
  await expect(sales.cancel(reference, both.id)).rejects.toMatchObject({ code: "QUOTE_EXPIRED" });
  await expect(inWords(quote(["T1"]))).rejects.toThrow("Choose from T2");
});

describe("the operator", () => {
  test.each([
    ["done", "confirm:after:error", "confirmed", { sales: 1, captures: 1 }],
    ["not-done", "confirm:before:error", "failed", { sales: 0, captures: 0, held: 0 }],
  ])("settles a sale that the seller cannot be asked about as %s", async (finding, fault, status, expected) => {
    const { operator, reference, buy, pass, fail, books, log } = await desk({
      seller: { deduplicates: false, canBeAsked: false },
    });
    fail(fault);
    await buy();
    fail("");
    expect(bookingStatus(await pass(5 * MINUTE, 5))).toBe("needs_attention");
    expect(log.error).toHaveBeenCalledOnce();

    await operator.retry(reference);
    expect(bookingStatus(await pass(0))).toBe("needs_attention");
    await operator.resolve(reference, finding);
    expect(bookingStatus(await pass(MINUTE, 2))).toBe(status);
    expect(await books()).toMatchObject(expected);
  });

  test("alone can have a capture sent again where the gateway would take it twice", async () => {
    const { operator, reference, buy, pass, fail, books } = await desk({ gateway: { deduplicates: false } });
    fail("capture:error");
    await buy();
    fail("");
    expect((await pass(20 * MINUTE, 20)).attention.trouble).toBe("capture_unknown");
    expect((await books()).captures).toBe(0);
    await operator.resolve(reference, "not-done");
    expect(bookingStatus(await pass(0))).toBe("confirmed");
    expect((await books()).captures).toBe(1);
  });

  test("cannot resolve a healthy order, or erase one that is under way", async () => {
    const { operator, reference } = await desk();
    await expect(inWords(operator.resolve(reference, "done"))).rejects.toThrow("does not need attention");
    await expect(inWords(operator.erase(reference))).rejects.toThrow("under way");
  });
});

test("a mail that cannot be sent is tried again and flagged, while the booking stands", async () => {
  const { mailer, buy, pass } = await desk();
  mailer.send.mockRejectedValue(new Error("refused"));
  await buy();
  const stuck = await pass(60 * MINUTE, 60);
  expect([bookingStatus(stuck), stuck.attention.trouble]).toEqual(["confirmed", "mail_undelivered"]);
  mailer.send.mockResolvedValue();
  const mended = await pass(60 * MINUTE);
  expect([mended.outbox, mended.attention]).toEqual([[], undefined]);
  expect(new Set(mailer.send.mock.calls.map(([letter]) => letter.id)).size).toBe(1);
});

describe("a mail that a slow server has yet to take", () => {
  async function slowly() {
    const shop = await desk();
    const ending = {};
    const outcome = new Promise((resolve, reject) => Object.assign(ending, { resolve, reject }));
    shop.mailer.send.mockResolvedValueOnce({ outcome });
    await shop.buy();
    expect(await shop.pass(10 * MINUTE, 20)).toMatchObject({ outbox: [{ kind: "tickets" }] });
    expect(shop.mailer.send).toHaveBeenCalledOnce();
    return { ...shop, ending, latest: () => shop.sales.find(shop.reference) };
  }

  test("is sent once, and holds up no refund", async () => {
    const { sales, reference, mailer, pass, ending, latest } = await slowly();
    await sales.cancel(reference, (await sales.quoteRefund(reference, undefined, new AbortController().signal)).id);
    expect(bookingStatus(await pass(0))).toBe("refunded");
    ending.resolve();
    await expect.poll(latest).toMatchObject({ outbox: [] });
    await pass(DAY);
    expect(mailer.send.mock.calls.filter(([letter]) => letter.kind === "tickets")).toHaveLength(1);
  });

  test("is flagged if the server never does, and tried again", async () => {
    const { pass, ending, latest } = await slowly();
    ending.reject(new Error("timeout"));
    await expect.poll(latest).toMatchObject({ attention: { trouble: "mail_undelivered" } });
    const { outbox, attention } = await pass(MINUTE);
    expect([outbox, attention]).toEqual([[], undefined]);
  });

  test("is sent again if its process has ended", async () => {
    expect((await (await slowly()).pass(10 * MINUTE)).outbox).toEqual([]);
  });
});

test("asking for the link again and again sends few mails", async () => {
  const { sales, reference, mailer, buy, pass } = await desk();
  await buy();
  for (let n = 0; n < 10; n++) await sales.mailLink(reference).then(() => pass(MINUTE));
  expect(mailer.send.mock.calls.filter(([letter]) => letter.kind === "link")).toHaveLength(3);
});

test("details, tickets and links are erased once the retention time after the journey is over", async () => {
  const { buy, pass } = await desk();
  const { tickets, price } = await buy();
  expect((await pass(98 * DAY)).details).toBeDefined();
  const erased = await pass(2 * DAY);
  expect(JSON.stringify(erased)).not.toMatch(new RegExp(`buyer@|${tickets[0].carrierReference}|base64|"first"`));
  expect(erased).toMatchObject({ price, access: { mailed: [] }, consent: { notice: "Separate contracts" } });
  expect(erased.access.mailKey).toBeUndefined();
  expect(bookingStatus(erased)).toBe("confirmed");
});
