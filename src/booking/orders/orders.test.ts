import { describe, expect, test } from "vitest";
import { dialogText } from "../../i18n/dialog.ts";
import { say } from "../../mcp/notices/say.ts";
import { caller } from "../../travel/testing/scripted-source.ts";
import { openBookingService, SECRET, scriptedSeller } from "../testing/booking-service.ts";
import { nextStep } from "./next-step.ts";

const FORMS = { forms: true, links: false };
const ratesOf = (date) => ({
  between: async () => ({ from: { currency: "EUR", perEuro: "1" }, to: { currency: "CHF", perEuro: "0.9375" }, date }),
});

describe("start_checkout", () => {
  test("gives the same checkout again, also after the offer has expired", async () => {
    const { offers, ask, wait } = await openBookingService();
    const [first, second] = (await offers()).offers;
    const { checkout_url, reference } = (await ask("start_checkout", { offer_id: first.id })).structured;
    wait(20);
    const again = await ask("start_checkout", { offer_id: first.id, idempotency_key: "k" });
    expect(again.structured).toMatchObject({ checkout_url, status: "awaiting_payment" });
    expect((await ask("start_checkout", { offer_id: second.id })).error.code).toBe("OFFER_EXPIRED");
    wait(11);
    const { structured } = await ask("get_booking", { reference });
    expect([structured.status, structured.checkout_url]).toEqual(["expired", undefined]);
  });

  test("converts at a recent rate, and holds a key to its offer and currency", async () => {
    const { offers, dispatcher, as } = await openBookingService({ rates: ratesOf("2027-01-14") });
    const [first, second] = (await offers()).offers;
    const start = (args) =>
      dispatcher.call("start_checkout", { offer_id: first.id, idempotency_key: "k", ...args }, as("ann"));
    const { structured, text } = await start({ currency: "chf" });
    expect(structured.total).toEqual({ amount: "78.75", currency: "CHF" });
    expect(text).toContain("1 EUR = 0.9375 CHF");
    for (const other of [{}, { currency: "EUR" }, { currency: "CHF", offer_id: second.id }]) {
      expect((await start(other)).error.message).toContain("`idempotency_key`");
    }
  });

  test.each([undefined, ratesOf("2027-01-04")])("refuses another currency without a recent rate", async (rates) => {
    const { offers, ask } = await openBookingService({ rates });
    const { error } = await ask("start_checkout", { offer_id: (await offers()).offers[0].id, currency: "CHF" });
    expect(error.message).toMatch(/no recent exchange rate/);
  });

  test("takes the saved language for the pages", async () => {
    const { offers, dispatcher, as, orderService } = await openBookingService();
    await dispatcher.call("set_context", { language: "fr-CH" }, as("ann"));
    const { structured } = await dispatcher.call(
      "start_checkout",
      { offer_id: (await offers()).offers[0].id },
      as("ann"),
    );
    expect((await orderService.find(structured.reference)).language).toBe("fr");
  });
});

describe("get_booking", () => {
  test("tells of tickets and a refund, and of nothing personal", async () => {
    const { booked, ask } = await openBookingService();
    const reply = await ask("get_booking", { reference: (await booked()).toLowerCase(), ticket_ids: ["t2"] });
    expect(reply.structured).toMatchObject({
      status: "confirmed",
      tickets: [{ id: "T1" }, { id: "T2" }],
      refund: { ticket_ids: ["T2"], amount: { amount: "30.00" }, penalty: { amount: "10.00" }, kind: "money" },
    });
    expect(JSON.stringify(reply)).not.toContain(SECRET);
  });

  test("answers only to the subject who started it", async () => {
    const { bookingService } = await openBookingService();
    const ann = { ...caller, subject: "ann" };
    const { offers } = await bookingService.offers({ from: "Dresden", to: "London" }, ann);
    const { reference } = await bookingService.checkout({ offerId: offers[0].id }, ann);
    expect((await bookingService.booking({ reference }, ann)).status).toBe("awaiting_payment");
    for (const subject of ["bob", undefined]) {
      await expect(bookingService.booking({ reference }, { ...caller, subject })).rejects.toMatchObject({
        code: "BOOKING_NOT_FOUND",
      });
    }
  });

  test("calls only a confirmed order booked", () => {
    const step = (fields) => say(nextStep({ tickets: [], refunds: [], ...fields }));
    const others = [
      ...["details", "paying", "issuing", "cancelling", "repaying", "closed"].map((state) => ({ state })),
      { state: "confirmed", tickets: [{ refunded: true }] },
      { state: "confirmed", tickets: [{ refunded: true }, {}] },
      { state: "closed", ending: "not_sold", paid: { charged: true } },
    ];
    for (const order of others) expect(step(order)).not.toMatch(/booked/i);
    expect(step({ state: "confirmed" })).toMatch(/^Booked/);
    expect(step({ state: "confirmed", attention: { trouble: "sale_unknown" } })).toContain("Do not buy again");
  });
});

describe("cancel_booking", () => {
  async function quoted(seller = scriptedSeller()) {
    const { booked, ask, dispatcher, as, wait } = await openBookingService({ sellers: [seller] });
    const reference = await booked();
    const { quote_id } = (await ask("get_booking", { reference, refund_quote: true })).structured.refund;
    const cancel = (user, answers = {}, dialogs = FORMS) =>
      dispatcher.callAsking("cancel_booking", { reference, quote_id }, as(user), answers, dialogs);
    return { cancel, seller, wait };
  }

  test("asks the buyer with the amounts, and cancels once on their yes alone", async () => {
    const { cancel, seller } = await quoted();
    const { key, elicitation } = await cancel("ann");
    expect(dialogText(elicitation.dialog).message).toMatch(
      /€84\.00.*€60\.00 comes back.*€20\.00.*€4\.00 is not refunded/,
    );
    expect((await cancel("ann", { [key]: null })).structured).toMatchObject({
      outcome: "declined",
      status: "confirmed",
    });
    expect(seller.refund).not.toHaveBeenCalled();
    const done = { outcome: "cancelled", status: "refunded", refunded: { amount: "60.00" } };
    expect((await cancel("ann", { [key]: "yes" })).structured).toMatchObject(done);
    expect((await cancel("ann")).structured).toMatchObject(done);
    expect(seller.refund).toHaveBeenCalledOnce();
  });

  test("gives anyone else, and a buyer who cannot be asked, only the link", async () => {
    const { cancel, seller } = await quoted();
    const yes = { [(await cancel("ann")).key]: "yes" };
    for (const call of [
      ["bob", yes],
      [undefined, yes],
      ["ann", yes, { forms: false, links: true }],
    ]) {
      expect((await cancel(...call)).structured).toMatchObject({
        status: "confirmed",
        confirm_url: expect.stringContaining("/refund/q_"),
      });
    }
    expect(seller.refund).not.toHaveBeenCalled();
  });

  test("a yes that comes after the quote has lapsed cancels nothing", async () => {
    const { cancel, wait } = await quoted();
    const { key } = await cancel("ann");
    wait(21);
    expect((await cancel("ann", { [key]: "yes" })).error.code).toBe("QUOTE_EXPIRED");
  });

  test("says so when the seller refuses", async () => {
    const { cancel } = await quoted(scriptedSeller(undefined, { refund: async () => "refused" }));
    const { structured } = await cancel("ann", { [(await cancel("ann")).key]: "yes" });
    expect(structured).toMatchObject({ outcome: "refused", status: "confirmed" });
  });
});
