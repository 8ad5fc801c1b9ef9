import { expect, test } from "vitest";
import { openBookingService } from "./testing/booking-service.ts";

async function twoKeys() {
  const shop = await openBookingService();
  const callAs = (subject) => (name, args) => shop.dispatcher.call(name, args, { ...shop.as(), subject });
  const [ann, bob] = ["ann", "bob"].map(callAs);
  const { offers, cursor } = (await ann("get_offers", { from: "Dresden", to: "London", limit: 1 })).structured;
  return { ...shop, ann, bob, nobody: callAs(undefined), offer_id: offers[0].id, cursor };
}

const codeOf = async (call) => (await call).error?.code ?? "ok";

test("an offer and its cursor answer only their caller, and to others never were", async () => {
  const { ann, bob, nobody, offer_id, cursor, wait } = await twoKeys();
  const tries = (call) =>
    Promise.all(
      [call("get_offers", { cursor }), call("get_offer_terms", { offer_id }), call("start_checkout", { offer_id })].map(
        codeOf,
      ),
    );
  const NONE = ["NOT_FOUND", "OFFER_NOT_FOUND", "OFFER_NOT_FOUND"];
  expect([await tries(bob), await tries(nobody), await tries(ann)]).toEqual([NONE, NONE, ["ok", "ok", "ok"]]);
  expect(await tries(bob)).toEqual(NONE);
  wait(31);
  expect([await tries(bob), await tries(ann)]).toEqual([NONE, ["NOT_FOUND", "OFFER_EXPIRED", "OFFER_EXPIRED"]]);
});

test("another caller neither reaches a checkout by its key, nor ties a key to it", async () => {
  const { ann, bob, offer_id, dispatcher, as } = await twoKeys();
  const { reference } = (await ann("start_checkout", { offer_id, idempotency_key: "k" })).structured;
  expect(await codeOf(bob("start_checkout", { offer_id, idempotency_key: "k" }))).toBe("OFFER_NOT_FOUND");
  expect(await codeOf(bob("get_booking", { reference }))).toBe("BOOKING_NOT_FOUND");
  expect(await codeOf(bob("cancel_booking", { reference, quote_id: "q_1" }))).toBe("BOOKING_NOT_FOUND");

  const eve = (name, args) => dispatcher.call(name, args, { ...as("eve"), subject: "eve" });
  expect(await codeOf(eve("start_checkout", { offer_id, idempotency_key: "k" }))).toBe("OFFER_NOT_FOUND");
  const [own] = (await eve("get_offers", { from: "Dresden", to: "London" })).structured.offers;
  expect(await codeOf(eve("start_checkout", { offer_id: own.id, idempotency_key: "k" }))).toBe("ok");
});

test("an order that was made with no subject answers anyone, as it did", async () => {
  const { bob, booked } = await twoKeys();
  expect((await bob("get_booking", { reference: await booked() })).structured.status).toBe("confirmed");
});
