import { describe, expect, onTestFinished, test } from "vitest";
import { inWords } from "../../src/mcp/testing/in-words.ts";
import {
  BERN,
  DETAILS,
  LEAVING,
  osdmAt,
  osdmEntry,
  osdmShop,
  PARTY,
  RETURN,
  SINGLE,
  THUN,
  ZURICH,
} from "../fakes/osdm-client.ts";
import { startFake } from "../fakes/server.ts";
import { newRequest } from "./provider.ts";
import { sellerContract } from "./seller.ts";

const STEPS = { hold: /^POST .*\/bookings$/, confirm: /^POST .*\/fulfillments$/, refund: /^PATCH .*\/refund-offers\// };
const isStep = (step, { method, path }) => STEPS[step].test(`${method} ${path}`);
const problem = (status, code) => ({ status, body: { code: `urn:uic:problem:${code}`, detail: "Dvořák" } });
const chf = (minor) => ({ minor, currency: "CHF" });

for (const style of [
  { version: "3.0.5" },
  { version: "3.0.5", asynchronous: true, deduplicates: true },
  { version: "3.4", deduplicates: true },
  { version: "3.4", asynchronous: true, quirks: ["no_external_ref", "search_time_offset", "finalize_tickets"] },
]) {
  sellerContract(`OSDM ${JSON.stringify(style)}`, async () => {
    const { time, fake, seller } = await osdmShop(style);
    return {
      seller,
      query: RETURN,
      details: () => DETAILS,
      books: (offer) => fake.books(offer.token.offerId),
      settle: fake.settle,
      lapse: ({ expires }) => Object.assign(time, { now: expires }),
      loseReply(step) {
        let lost = 0;
        fake.fail("reset", (request) => isStep(step, request) && lost++ === 0);
      },
    };
  });
}

/** Changes `body[field]` in every reply that has it. */
const alter = (fake, field, change) => fake.rewrite(({ body }) => void (body?.[field] && change(body[field])));

describe("OSDM offers", () => {
  test("mark the rides that they do not cover", async () => {
    const { seller } = await osdmShop();
    const query = { bounds: [{ from: ZURICH, to: THUN, time: LEAVING }], party: PARTY, class: "second" };
    const [saver, flex] = (await seller.offers(query, newRequest())).value;
    expect([saver.uncovered, flex.uncovered]).toEqual([[{ journey: 0, leg: 1 }], undefined]);
    expect(saver.journeys[0].legs[0].from.departure.planned).toBe(Date.parse("2027-03-10T09:02+01:00"));
  });

  test("cost their required reservation and its fee, and no optional one", async () => {
    const { fake, offer } = await osdmShop();
    alter(fake, "offers", ([, flex]) => {
      const [admission] = flex.admissionOfferParts;
      const seat = (id, amount) => ({
        ...admission,
        id,
        price: { currency: "CHF", amount },
        feeRefs: [{ id: `fee-${id}` }],
      });
      flex.reservationOfferParts = [seat("dear", 900), seat("cheap", 500)];
      flex.fees = ["dear", "cheap"].map((id) => ({ id: `fee-${id}`, price: { currency: "CHF", amount: 1, scale: 0 } }));
      const reservationGroup = { reservationRefs: [{ id: "dear" }, { id: "cheap" }] };
      admission.reservations = [{ minGroupItemsToBeBooked: 1, reservationGroup }];
    });
    const { fare, token } = await offer();
    expect(fare).toEqual(chf(5100 + 500 + 100));
    expect(token.selections[0].optionalReservationSelections).toEqual([{ reservationId: "cheap" }]);
  });

  test("do not cost a fee that is due only after the sale", async () => {
    const { fake, offer } = await osdmShop();
    const fee = (id, amount) => ({ id, transactionContext: id, price: { currency: "CHF", amount } });
    alter(fake, "offers", ([, flex]) => Object.assign(flex, { fees: [fee("SALES", 200), fee("AFTER_SALES", 1000)] }));
    expect((await offer()).fare).toEqual(chf(5100 + 200));
  });

  test("have the berth that they include, and say when a required reservation is missing", async () => {
    const { fake, seller } = await osdmShop();
    const includedReservations = [{ availablePlaces: [{ accommodationType: "COUCHETTE" }] }];
    alter(fake, "offers", ([saver, flex]) => {
      Object.assign(saver.admissionOfferParts[0], { isReservationRequired: true });
      Object.assign(flex.admissionOfferParts[0], { isReservationRequired: true, includedReservations });
    });
    const { value, notes } = await seller.offers(SINGLE, newRequest());
    expect(value.slice(0, 2).map(({ accommodation }) => accommodation)).toEqual(["seat", "couchette"]);
    expect(inWords(notes)).toEqual([expect.stringMatching(/Saver.* needs a reservation/)]);
  });

  test("cost no less than their minimum", async () => {
    const { fake, offer } = await osdmShop();
    alter(fake, "offers", ([, flex]) => Object.assign(flex.offerSummary.minimalPrice, { amount: 55_000, scale: 3 }));
    expect((await offer()).fare).toEqual(chf(5500));
  });

  test("use the cards that have a code, and name the others", async () => {
    const { seller } = await osdmShop();
    const { value, notes } = await seller.offers(
      { ...SINGLE, party: [{ age: 40, cards: ["half_fare", "bahncard_25"] }] },
      newRequest(),
    );
    expect(value[0].fare).toEqual(chf(950));
    expect(inWords(notes)).toEqual([expect.stringContaining("bahncard_25")]);
  });

  test.each([
    ["[0].detail.firstName AND (X[0].detail.email OR X[0].detail.phoneNumber)", [], []],
    ["[0].detail.contact.phoneNumber AND X[ANY].dateOfBirth", ["birthDate", "phone"], ["birthDate"]],
  ])("need what X%s asks for", async (expression, lead, others) => {
    const { fake, offer } = await osdmShop();
    const requestedInformation = `X${expression}`.replaceAll("X[", "passengerSpecifications[");
    alter(fake, "offers", ([, flex]) => Object.assign(flex.admissionOfferParts[0], { requestedInformation }));
    expect((await offer()).needs).toEqual({ lead, others });
  });

  test("are never for a station that only shares a name or a number", async () => {
    const { offer } = await osdmShop();
    const far = { lat: 47.1, lon: 9 };
    for (const from of [
      { ...BERN, position: far },
      { ...BERN, name: "Glarus", position: far, uic: "8507000" },
    ]) {
      const query = { bounds: [{ from, to: ZURICH, time: LEAVING }], party: PARTY };
      await expect(offer(query)).rejects.toMatchObject({ code: "NOT_COVERED" });
    }
  });

  test("are not made for a return that would take two bookings", async () => {
    const { offer } = await osdmShop({ quirks: ["one_offer_per_booking"] });
    await expect(offer(RETURN)).rejects.toMatchObject({ code: "NOT_COVERED" });
  });
});

describe("an OSDM booking", () => {
  test("is found again by its reference after a lost reply", async () => {
    const { fake, seller, offer } = await osdmShop();
    const [chosen, request] = [await offer(), newRequest()];
    const first = await seller.hold(chosen, DETAILS, request);
    expect(await seller.hold(chosen, DETAILS, { ...request, again: true })).toEqual(first);
    expect(fake.books().holds).toBe(1);
  });

  test("has its own price and its earliest deadline", async () => {
    const { fake, hold } = await osdmShop();
    alter(fake, "booking", (booking) => {
      booking.provisionalPrice = { currency: "CHF", amount: 6000, scale: null };
      booking.bookedOffers[0].admissions[1].confirmableUntil = "2027-03-01T08:10:00Z";
    });
    expect(await hold()).toMatchObject({ fare: chf(6000), expires: Date.parse("2027-03-01T08:10:00Z") });
  });

  test("is given up if it lacks a direction, or wants more details", async () => {
    const { fake, seller, offer } = await osdmShop();
    alter(fake, "booking", (booking) => booking.bookedOffers.pop());
    expect(await seller.hold(await offer(RETURN), DETAILS, newRequest())).toEqual({ outcome: "sold_out" });
    alter(fake, "booking", (booking) => Object.assign(booking, { requestedInformation: "passengers[0].dateOfBirth" }));
    expect(await seller.hold(await offer(), DETAILS, newRequest())).toEqual({
      outcome: "bad_details",
      needs: { lead: ["birthDate"], others: [] },
    });
    expect(fake.books()).toMatchObject({ holds: 2, deleted: 2 });
  });

  test("is not released once it is confirmed", async () => {
    const { fake, seller, hold } = await osdmShop();
    const held = await hold();
    await seller.confirm(held, newRequest());
    await seller.release(held, newRequest());
    expect(fake.books()).toMatchObject({ sales: 1, deleted: 0 });
  });

  test.each(["ERROR", "PREBOOKED", "CANCELLED", "NEW_WORD"])("is unclear with one part %s", async (status) => {
    const { fake, seller, hold } = await osdmShop();
    const held = await hold();
    alter(fake, "booking", ({ bookedOffers }) => Object.assign(bookedOffers[0].admissions[1], { status }));
    expect(await seller.confirm(held, newRequest())).toEqual({ outcome: "unclear" });
  });

  test("is sold if it is already confirmed, and dropped if it is refused for good", async () => {
    const { fake, seller, hold } = await osdmShop();
    const [first, second] = [await hold(), await hold()];
    fake.rewrite((_, request) =>
      isStep("confirm", request) ? problem(409, "CONFIRMATION_BOOKING_ALREADY_CONFIRMED") : undefined,
    );
    expect(await seller.confirm(first, newRequest())).toMatchObject({ outcome: "sold" });
    fake.rewrite();
    fake.intercept((request) => (isStep("confirm", request) ? problem(400, "CONFIRMATION_CHECK_FAILED") : undefined));
    expect(await seller.confirm(second, newRequest())).toEqual({ outcome: "not_sold" });
    expect(fake.books()).toMatchObject({ sales: 1, deleted: 1 });
  });

  test("is not taken as gone on a gateway's 404, and a refusal's words are not passed on", async () => {
    const { time, fake, seller, hold } = await osdmShop();
    const held = await hold();
    time.now = held.expires;
    fake.intercept(() => ({ status: 404, body: { message: "Not Found" } }));
    await expect(inWords(seller.findSale(held, newRequest()))).rejects.toThrow("HTTP 404");
    fake.intercept(() => problem(400, "UNKNOWN_ERROR"));
    await expect(inWords(seller.findSale(held, newRequest()))).rejects.toThrow(/^(?!.*Dvořák).*HTTP 400/);
  });
});

describe("OSDM tickets", () => {
  const documents = (fake, document) =>
    alter(fake, "booking", ({ fulfillments }) => {
      for (const one of fulfillments) one.fulfillmentDocuments = [{ format: "application/pdf", ...document }];
    });

  test("are not fetched from a private address, by a link, a name or the provider's own redirect", async () => {
    const { fake, seller, buy } = await osdmShop();
    const { sale } = await buy();
    const other = await startFake(() => ({ body: "%PDF-1.4" }));
    onTestFinished(other.close);
    const refused = () =>
      expect(inWords(seller.tickets(sale, newRequest()))).rejects.toThrow("not on the public internet");
    for (const url of [other.url, other.url.replace("127.0.0.1", "localhost")]) {
      documents(fake, { downloadLink: `${url}/all.pdf` });
      await refused();
    }
    const away = { status: 302, headers: { location: `${other.url}/all.pdf` } };
    fake.intercept(({ path }) => (path === "/away.pdf" ? away : undefined));
    documents(fake, { downloadLink: `${fake.url}/away.pdf` });
    await refused();
    expect(other.requests).toEqual([]);
  });

  test("come from another host without credentials, and a shared one only once", async () => {
    const { fake, time, buy } = await osdmShop();
    // The other host is on loopback too.
    const seller = await osdmAt(
      fake.settings,
      () => time.now,
      (service) => ({ ...service, publicOnly: false }),
    );
    const { sale } = await buy();
    const other = await startFake(() => ({ body: "%PDF-1.4" }));
    onTestFinished(other.close);
    documents(fake, { downloadLink: `${other.url}/all.pdf?signature=a` });
    const tickets = await seller.tickets(sale, newRequest());
    expect(tickets.map((ticket) => [ticket.traveller, ticket.documents.length])).toEqual([
      [0, 1],
      [1, 0],
    ]);
    expect(other.requests.map(({ headers }) => [headers.authorization, headers.requestor])).toEqual([
      [undefined, undefined],
    ]);
  });

  test("may be raw data, but not an error page, and wait for the last one", async () => {
    const { fake, seller, buy } = await osdmShop();
    const { sale } = await buy();
    documents(fake, { rawData: btoa("%PDF-1.4") });
    expect((await seller.tickets(sale, newRequest()))[0].documents[0].base64).toBe(btoa("%PDF-1.4"));
    documents(fake, { content: btoa("<html>") });
    await expect(inWords(seller.tickets(sale, newRequest()))).rejects.toThrow("not the document");
    alter(fake, "booking", ({ fulfillments }) => fulfillments.pop());
    expect(await seller.tickets(sale, newRequest())).toBeUndefined();
  });

  test.each(["BOOKING_RECEIPT", "INFORMATION"])("are still awaited while there is only a %s", async (type) => {
    const { fake, seller, buy } = await osdmShop();
    const { sale } = await buy();
    documents(fake, { type, content: btoa("%PDF-1.4") });
    expect(await seller.tickets(sale, newRequest())).toBeUndefined();
  });

  test("get no quote that would take back others too", async () => {
    const { fake, seller, buy } = await osdmShop();
    const { sale, tokens } = await buy();
    alter(fake, "refundOffers", ([offer]) => offer.fulfillments.push({ id: tokens[1].fulfillmentId }));
    expect(await seller.quoteRefund(sale, tokens.slice(0, 1), newRequest())).toBeUndefined();
  });

  test("stay valid after a lapsed quote, and are unclear if another quote took them", async () => {
    const { time, fake, seller, buy } = await osdmShop();
    const { sale, tokens } = await buy();
    const lapsed = await seller.quoteRefund(sale, tokens, newRequest());
    time.now = lapsed.expires;
    expect(await seller.refund(sale, lapsed, newRequest())).toBe("refused");
    await seller.refund(sale, await seller.quoteRefund(sale, tokens, newRequest()), newRequest());
    expect(await seller.findRefund(sale, lapsed, newRequest())).toBe("unclear");
    expect(fake.books().refunds).toBe(1);
  });
});

test("OSDM settings say what is missing, where it sells, and whether the credentials work", async () => {
  const { fake, seller } = await osdmShop();
  const { PERRON_OSDM_REQUESTOR: _, ...rest } = fake.settings;
  expect(osdmEntry(rest).missing).toEqual(["PERRON_OSDM_REQUESTOR"]);
  expect(osdmEntry({ ...rest, PERRON_OSDM_VERSION: "3.4" }).missing).toEqual([]);
  expect(seller.sells(ZURICH, { ...BERN, zone: "Europe/Paris" })).toBe(false);
  await seller.check(newRequest());
  const wrong = await osdmAt({ ...fake.settings, PERRON_OSDM_CLIENT_SECRET: "wrong" }, Date.now);
  await expect(inWords(wrong.check(newRequest()))).rejects.toThrow("PERRON_OSDM_CLIENT_SECRET");
});
