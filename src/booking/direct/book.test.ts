import { describe, expect, test, vi } from "vitest";
import { LANGUAGES, wordingOf } from "../../i18n/catalogue.ts";
import { dialogText } from "../../i18n/dialog.ts";
import { MINUTE } from "../../model/time.ts";
import { filingOf } from "../orders/records.ts";
import { eur, fare, openBookingService, scriptedSeller } from "../testing/booking-service.ts";
import { afterOrdersMovedIn } from "./admission.ts";

/** Every fare is 80 EUR, or 80 CHF in first class. */
async function openDesk(options = {}) {
  const francs = fare(0, { class: "first", fare: { minor: 8000, currency: "CHF" } });
  const seller = scriptedSeller([fare(8000), francs], {
    billsContract: true,
    confirm: vi.fn(async () => ({ outcome: "sold", sale: "sale" })),
    release: vi.fn(async () => {}),
    withdraw: vi.fn(async () => "withdrawn"),
  });
  const desk = await openBookingService({ sellers: [seller], ...options });
  const { bookingService } = desk;
  const as = (more) => ({ ...desk.as(), deadline: { at: performance.now() + 9000, hung: new Map() }, ...more });
  async function price({ context, ...question } = {}) {
    const route = { from: "Dresden", to: "London", class: "second", sort: "departure" };
    return (await bookingService.offers({ ...route, ...question }, as(context))).offers[0].id;
  }
  async function book(firstName, { context, offerId, birthDate, ...more } = {}) {
    const passengers = [{ id: "a", firstName, lastName: "Brändli", birthDate }];
    const question = { offerId: offerId ?? (await price({ context })), passengers, pending: false, ...more };
    return bookingService.book(question, as(context));
  }
  const statement = (reference) => bookingService.statement(reference, as());
  const withdraw = (reference) => bookingService.withdraw(reference, as());
  async function rewrite(reference, fields) {
    const { order, version } = await desk.orders.get(reference);
    const changed = { ...order, ...fields(order) };
    await desk.orders.replace(changed, version, filingOf(changed, 9e9));
  }
  return {
    ...desk,
    as,
    seller,
    price,
    book,
    statement,
    withdraw,
    rewrite,
    sales: () => seller.confirm.mock.calls.length,
  };
}

const refusalOf = (booking) => booking.then(({ sale }) => sale).catch(({ notice }) => notice.code);

describe("a passenger on one train", () => {
  test("is booked once, and the second try names the first before anyone is asked", async () => {
    const { book, sales } = await openDesk();
    const { reference } = await book("Regula");
    const elicit = vi.fn();
    const notice = { code: "already_booked", references: [reference] };
    await expect(book("REGULA", { context: { elicit } })).rejects.toMatchObject({ notice });
    await expect(book("Regula", { besides: ["PN-0000000000000000"] })).rejects.toMatchObject({ notice });
    expect([sales(), elicit.mock.calls]).toEqual([1, []]);
    expect(await book("Urs")).toMatchObject({ sale: "committed" });
  });

  test("is booked once by many calls at once", async () => {
    const { book, price, sales } = await openDesk();
    const offers = await Promise.all([1, 2, 3, 4].map(() => price()));
    const outcomes = await Promise.all(offers.map((offerId) => refusalOf(book("Regula", { offerId }))));
    expect([outcomes.sort(), sales()]).toEqual([[...Array(3).fill("already_booked"), "committed"], 1]);
  });

  test("is booked again on purpose, after a dialog that tells of the first in each language", async () => {
    const { book, sales } = await openDesk();
    const { reference } = await book("Regula");
    const elicit = vi.fn(() => "yes");
    await book("Regula", { besides: [reference.toLowerCase()], context: { elicit } });
    for (const language of LANGUAGES) {
      const { message } = dialogText(elicit.mock.lastCall[0].dialog, language);
      expect(message).toContain(wordingOf(language).dialogs.book.besides(reference));
    }
    expect(await refusalOf(book("Regula", { besides: [reference] }))).toBe("already_booked");
    expect(sales()).toBe(2);
  });

  test("counts while the outcome is unknown, but not once the booking has failed", async () => {
    const { book, seller } = await openDesk();
    seller.confirm.mockResolvedValueOnce({ outcome: "not_sold" }).mockResolvedValueOnce({ outcome: "unclear" });
    expect([(await book("Regula")).status, (await book("Regula")).status]).toEqual(["failed", "needs_attention"]);
    expect(await refusalOf(book("Regula"))).toBe("already_booked");
  });

  test("is not given away to another caller", async () => {
    const { book } = await openDesk();
    await book("Regula", { context: { subject: "ann" } });
    expect(await book("Regula", { context: { subject: "bob" } })).toMatchObject({ sale: "committed" });
  });

  test("is refused without its reference where the first booking has no owner", async () => {
    const { book } = await openDesk();
    const { reference } = await book("Regula");
    const context = { subject: "bob" };
    await expect(book("Regula", { context })).rejects.toMatchObject({
      notice: { code: "already_booked", references: [] },
    });
    expect(await book("Regula", { context, besides: [reference] })).toMatchObject({ sale: "committed" });
  });

  test("counts after a move into a database that has booked already", async () => {
    const [before, after] = [await openDesk(), await openDesk()];
    await after.book("Urs");
    const order = await before.orderService.find((await before.book("Regula")).reference);
    await after.orders.insert({ ...order, offerId: "moved" }, filingOf(order, 9e9));
    await afterOrdersMovedIn(after.orders);
    expect(await refusalOf(after.book("Regula"))).toBe("already_booked");
  });

  test("counts, with its cost, if an earlier release booked it or it was moved here", async () => {
    const [before, after] = [await openDesk(), await openDesk({ dailyCaps: [eur(16_000)] })];
    const order = await before.orderService.find((await before.book("Regula")).reference);
    await after.orders.insert(order, filingOf(order, 9e9));
    const outcomes = [];
    for (const name of ["Regula", "Urs", "Beat"])
      outcomes.push(await refusalOf(after.book(name, { context: { subject: "ann" } })));
    expect(outcomes).toEqual(["already_booked", "committed", "over_daily_cap"]);
  });
});

describe("the daily cap", () => {
  test("is reached exactly by many callers at once, and makes room after 24 hours", async () => {
    const { book, price, sales, wait, orderService } = await openDesk({ dailyCaps: [eur(24_000)] });
    const names = ["Ada", "Beat", "Cla", "Dora", "Emil", "Flurin"];
    const offers = await Promise.all(names.map((subject) => price({ context: { subject } })));
    const outcomes = await Promise.all(
      names.map((subject, at) => refusalOf(book(subject, { offerId: offers[at], context: { subject } }))),
    );
    expect([outcomes.sort(), sales()]).toEqual([
      [...Array(3).fill("committed"), ...Array(3).fill("over_daily_cap")],
      3,
    ]);

    const another = () => orderService.prospect({ offer: { journeys: [] }, price: { total: eur(1) } });
    wait(24 * 60 - 1);
    expect((await another()).refusal).toMatchObject({ code: "over_daily_cap" });
    wait(1);
    expect((await another()).refusal).toBeUndefined();
  });

  test("counts a hold until it is deleted, and a booking even once it is refunded", async () => {
    const { book, withdraw, bookingService, as } = await openDesk({ dailyCaps: [eur(8000)] });
    const held = await book("Regula", { pending: true });
    await expect(book("Urs")).rejects.toMatchObject({ code: "RATE_LIMIT_EXCEEDED", retryable: false });
    await withdraw(held.reference);
    const { reference } = await book("Urs");
    const { refund } = await bookingService.booking({ reference, refundQuote: true }, as());
    expect(await bookingService.refund({ reference, quoteId: refund.id }, as())).toMatchObject({ status: "refunded" });
    expect(await refusalOf(book("Urs"))).toBe("over_daily_cap");
  });

  test.each([
    [[eur(8000)], "currency_not_capped"],
    [[eur(8000), { minor: 8000, currency: "CHF" }], "committed"],
  ])("of %j treats each currency by itself", async (dailyCaps, outcome) => {
    const { book, price } = await openDesk({ dailyCaps });
    await book("Regula");
    expect(await refusalOf(book("Urs", { offerId: await price({ class: "first" }) }))).toBe(outcome);
  });
});

describe("a booking that is not to be committed", () => {
  test.each([0, 50])("is only held, %i minutes on, and lapses", async (minutes) => {
    const { book, price, statement, wait, sales, seller } = await openDesk();
    wait(minutes);
    const request = { offerId: await price(), pending: true };
    const { reference, lapses, now } = await book("Regula", request);
    expect(await book("Regula", request)).toMatchObject({ reference, sale: "pending" });
    expect(lapses - now).toBe(Math.min(30, 60 - minutes) * MINUTE);
    wait(30);
    expect(await statement(reference)).toMatchObject({ status: "expired", nextStep: [{ code: "hold_lapsed" }, {}] });
    expect([sales(), seller.release.mock.calls.length]).toEqual([0, 1]);
  });

  test.each([51, 59])("is refused %i minutes on, just before the train, and can still be booked", async (minutes) => {
    const { book, price, wait, sales, seller } = await openDesk();
    wait(minutes);
    const [offerId, elicit, hold] = [await price(), vi.fn(), vi.spyOn(seller, "hold")];
    expect(await refusalOf(book("Regula", { offerId, pending: true, context: { elicit } }))).toBe("too_late_to_hold");
    expect([sales(), hold.mock.calls, elicit.mock.calls]).toEqual([0, [], []]);
    expect([await refusalOf(book("Regula", { offerId })), sales()]).toEqual(["committed", 1]);
  });

  test("is committed by a repeat that the person agrees to, also once the offer has expired", async () => {
    const { book, price, wait, sales } = await openDesk();
    const offerId = await price();
    const { reference } = await book("Regula", { offerId, pending: true });
    wait(20);
    expect(await refusalOf(book("Urs", { offerId }))).toBe("booked_for_others");
    const elicit = vi.fn();
    expect([await book("Regula", { offerId, context: { elicit } }), sales()]).toEqual([undefined, 0]);
    expect(elicit.mock.lastCall[0].dialog).toMatchObject({ isPending: false, names: ["Regula Brändli"] });
    const replies = await Promise.all([1, 2].map(() => book("Regula", { offerId })));
    expect(replies).toMatchObject(Array(2).fill({ reference, sale: "committed" }));
    expect(sales()).toBe(1);
  });

  test("that release 0.1.0 left with the seller can be deleted, or commits itself as it promised", async () => {
    const { book, rewrite, statement, withdraw, wait, seller } = await openDesk();
    const [kept, deleted] = [await book("Regula", { pending: true }), await book("Urs", { pending: true })];
    for (const { reference, now } of [kept, deleted]) {
      const direct = { pending: true, commits: now + 20 * MINUTE };
      await rewrite(reference, () => ({ state: "pending", sale: "sale", direct, due: now }));
    }
    expect(await withdraw(deleted.reference)).toMatchObject({ sale: "withdrawn" });
    expect(seller.withdraw).toHaveBeenCalledOnce();
    wait(20);
    expect(await statement(kept.reference)).toMatchObject({ sale: "committed" });
  });

  test.each([
    [false, "held", 0],
    [true, "pending", 1],
  ])("that release 0.1.0 was confirming (sent: %s) becomes %s", async (isSent, state, count) => {
    const { book, rewrite, orderService, sales } = await openDesk();
    const { reference, now } = await book("Regula", { pending: true });
    await rewrite(reference, () => ({ state: "confirming", due: now, sent: isSent ? now : undefined }));
    await orderService.advance(reference);
    expect([(await orderService.find(reference)).state, sales()]).toEqual([state, count]);
  });
});

test("a passenger whose age was not given needs a date of birth that fits the fare", async () => {
  const { book, price } = await openDesk();
  const offerId = await price({ travellers: [{}] });
  const outcomes = [];
  for (const birthDate of [undefined, "2019-01-01", "1980-01-01"])
    outcomes.push(await refusalOf(book("Regula", { offerId, birthDate })));
  expect(outcomes).toEqual(["passenger_field", "passenger_age", "committed"]);
});
