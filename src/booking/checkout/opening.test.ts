import { describe, expect, test } from "vitest";
import { memoryOrders } from "../../adapters/store/testing/memory-orders.ts";
import { UNFILED } from "../../adapters/store/testing/sample-order.ts";
import { openBookingService, scriptedSeller } from "../testing/booking-service.ts";

/** With two offers. `killed` lets a call die at one of its steps, which are just before and after each use of the store. */
async function openShop() {
  const sellers = [scriptedSeller(undefined, { billsContract: true })];
  const shop = await openBookingService({ sellers, store: memoryOrders() });
  const { orders, bookingService } = shop;
  const ann = () => shop.as("ann");
  const [offerId, otherId] = (await shop.offers()).offers.map(({ id }) => id);

  let stepsLeft = Infinity;
  function step() {
    if (stepsLeft-- <= 0) throw new Error("killed");
  }
  for (const name of ["insert", "get", "replace", "holder", "claim"]) {
    const use = orders[name];
    orders[name] = async (...args) => {
      step();
      const result = await use(...args);
      step();
      return result;
    };
  }

  return {
    ...shop,
    otherId,
    checkout: (more) => bookingService.checkout({ offerId, ...more }, ann()),
    book: () => {
      const passengers = [{ id: "a", firstName: "Ann", lastName: "Brändli" }];
      return bookingService.book({ offerId, passengers, pending: false }, ann());
    },
    async killed(atStep, call) {
      stepsLeft = atStep;
      await call().catch((error) => expect(error.message).toBe("killed"));
      const isKilled = stepsLeft < 0;
      stepsLeft = Infinity;
      return isKilled;
    },
    async stored() {
      const all = [];
      for await (const order of orders.list({ flaggedOnly: false })) all.push(order);
      return all;
    },
  };
}

async function afterEachKill(call, check) {
  for (let step = 0; ; step++) {
    const shop = await openShop();
    if (!(await shop.killed(step, () => call(shop)))) return expect(step).toBeGreaterThan(0);
    await check(shop, `killed at step ${step}`);
  }
}

describe("wherever the process is killed", () => {
  test("a repeated checkout leaves one order", () =>
    afterEachKill(
      (shop) => shop.checkout(),
      async ({ checkout, stored }, when) => {
        const { reference } = await checkout();
        expect(await stored(), when).toMatchObject([{ reference, state: "details" }]);
      },
    ));

  test("a key opens one order, whichever offer it is repeated for", () =>
    afterEachKill(
      (shop) => shop.checkout({ idempotencyKey: "k" }),
      async ({ checkout, otherId, stored }, when) => {
        await checkout({ idempotencyKey: "k", offerId: otherId }).catch(({ notice }) =>
          expect(notice.code).toBe("key_reused"),
        );
        expect(await stored(), when).toHaveLength(1);
      },
    ));

  test("a direct booking is either not made or goes through unaided, and a repeat leaves one order", () =>
    afterEachKill(
      (shop) => shop.book(),
      async ({ book, stored, wait, orderService }, when) => {
        wait(1);
        for (const { reference } of await stored()) {
          await orderService.advance(reference);
          expect((await orderService.find(reference)).state, when).toBe("confirmed");
        }
        const { reference } = await book();
        expect(await stored(), when).toMatchObject([{ reference, state: "confirmed" }]);
      },
    ));
});

test("a direct order that an earlier release stored and never set going makes way for a repeat", async () => {
  const { checkout, book, orders } = await openShop();
  const { order, version } = await orders.get((await checkout()).reference);
  await orders.replace({ ...order, direct: {} }, version, UNFILED);
  expect((await book()).sale).toBe("committed");
});

describe("two checkouts at once leave one order", () => {
  test("for one offer", async () => {
    const { checkout, stored } = await openShop();
    const [{ reference }, second] = await Promise.all([checkout(), checkout()]);
    expect([second, ...(await stored())]).toMatchObject([{ reference }, { reference }]);
  });

  test("for one key", async () => {
    const { checkout, otherId, stored } = await openShop();
    const replies = await Promise.allSettled(
      [{}, { offerId: otherId }].map((more) => checkout({ idempotencyKey: "k", ...more })),
    );
    expect(replies.flatMap(({ reason }) => reason?.notice.code ?? [])).toEqual(["key_reused"]);
    expect(await stored()).toHaveLength(1);
  });
});
