import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { fakeIssuer } from "../fakes/issuer.ts";
import { linksOn, newBuyer, textOf } from "../support/buyer.ts";
import { connect } from "../support/client.ts";
import { mailOf } from "../support/outbox.ts";
import { runPerron, servePerron } from "../support/perron.ts";
import { NAMED, offerId, openMarket, PRICED, tripId } from "./sbb-tickets-market.ts";

const DIRECT = { PERRON_DIRECT_BOOKING: "true" };
const YES = { action: "accept", content: { confirm: true } };
const PERSONAL = /Regula|Brändli|Zgraggen|1984-05/;
const isSale = ({ method, path }) => method === "POST" && path === "/api/v2/bookings";

/** The tests share a train and its passengers, so each booking is made in addition to those before it. */
const made = new Set();
async function book(client, more = {}) {
  const request = { offerId: more.offerId ?? (await offerId(client)), passengers: NAMED, inAdditionTo: [...made] };
  const reply = await client.ask("createBooking", { ...request, ...more });
  made.add(reply.bookingId);
  return reply;
}

/** Gives what the fake's books have gained since. */
function booksFromNow({ sbb }) {
  const before = sbb.books();
  return () => ({ sales: sbb.books().sales - before.sales, refunds: sbb.books().refunds - before.refunds });
}

describe("direct booking, with no gateway", () => {
  let market: Awaited<ReturnType<typeof openMarket>>;
  let client: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    market = await openMarket(DIRECT);
    client = await market.client();
  });
  afterEach(() => market.sbb.heal());
  afterAll(() => market.close());

  test("prices are in centimes for each passenger, with reductions and no fee", async () => {
    const question = { tripId: await tripId(client), passengers: PRICED };
    const { prices, offers } = await client.ask("mobility__get_trip_pricing", question);
    expect(prices.map(({ passengerId, price, productId }) => [passengerId, price, productId])).toEqual([
      ["a", 1530, 4004],
      ["b", 3060, 4004],
      ["a", 2550, 125],
      ["b", 5100, 125],
    ]);
    expect(offers).toMatchObject([
      { totalPrice: 4590, serviceFee: 0, superSaver: true, refundable: "no", travelClass: 2, currency: "CHF" },
      { totalPrice: 7650, payment: "contract", requiredFields: ["firstname", "lastname", "dateOfBirth"] },
    ]);
    const both = await client.ask("getOfferDetails", { ...question, productId: 125 });
    expect(both.offers.map(({ travelClass, totalPrice }) => [travelClass, totalPrice])).toEqual([
      [2, 7650],
      [1, 13500],
    ]);
    expect((await client.ask("getOfferDetails", { offerId: offers[1].offerId })).offers[0].prices).toEqual(
      prices.slice(2),
    );

    const upgrade = {
      ...question,
      passengers: [{ id: "a", age: 42, reduction: "GA-2nd" }],
      travelClass: 1,
      productId: 125,
    };
    expect((await client.ask("getTripPricing", upgrade)).prices).toMatchObject([{ price: 1950 }]);
  });

  test.each([
    [{ passengers: [] }, /INVALID_INPUT.*at least one/],
    [{ passengers: [{ id: "a", age: 9, reduction: "student" }] }, /not a card.*half-fare, ga-1st/],
    [{ passengers: [PRICED[0], PRICED[0]] }, /same `id`/],
    [{ tripId: "j_unknown" }, /expired\. Call findTrips/],
  ])("pricing refuses %j", async (wrong, message) => {
    const asking = client.ask("getTripPricing", { tripId: await tripId(client), passengers: PRICED, ...wrong });
    await expect(asking).rejects.toThrow(message);
  });

  test("a booking is made once, whoever asks again and whenever, and is refunded once", async () => {
    const books = booksFromNow(market);
    const request = { offerId: await offerId(client), passengers: NAMED.toReversed() };
    const replies = await Promise.all([1, 2, 3].map(() => book(client, request)));
    const { bookingId } = replies[0];
    for (const reply of [...replies, await book(client, { offerId: request.offerId })])
      expect(reply).toMatchObject({ bookingId, status: "COMMITTED", totalPrice: 7650, serviceFee: 0 });
    const others = [NAMED[0], { ...NAMED[1], firstname: "Beat" }];
    await expect(book(client, { ...request, passengers: others })).rejects.toThrow(/other passengers/);
    expect(books()).toEqual({ sales: 1, refunds: 0 });
    const sold = market.sbb.tickets().slice(-2);
    expect(sold.map(({ passenger, price }) => [passenger.firstname, price])).toEqual([
      ["Regula", 2550],
      ["Urs", 5100],
    ]);

    const details = await client.ask("getBookingDetails", { bookingId });
    expect(details.bookings).toMatchObject([
      {
        ticketId: "T1",
        status: "ZUKUNFT_GUELTIG",
        price: 2550,
        travelDate: "2027-02-01",
        refundData: { refundable: "yes" },
      },
      { ticketId: "T2", price: 5100 },
    ]);
    const { content } = await client.call("getTicketPdf", { bookingId, ticketId: "t2" });
    expect(Buffer.from(content[1].resource.blob, "base64").toString()).toContain(`Specimen ${sold[1].id}`);
    const { files } = await client.ask("getTicketPdf", { bookingId, inline: true });
    expect(files).toMatchObject([{ ticketId: "T1" }, { ticketId: "T2", base64: content[1].resource.blob }]);
    await expect(client.ask("cancelBooking", { bookingId })).rejects.toThrow(/committed.*getRefundOptions/);

    const [option] = (await client.ask("getRefundOptions", { bookingId, ticketIds: ["T2"] })).refundOptions;
    expect(option).toMatchObject({ refundableAmount: 5100, fee: 0 });
    const refund = () => client.ask("processRefund", { bookingId, refundOfferId: option.refundOfferId });
    await Promise.all([refund(), refund()]);
    const tickets = [{ status: "ZUKUNFT_GUELTIG" }, { status: "RUECKERSTATTET" }];
    expect(await refund()).toMatchObject({ outcome: "cancelled", refunded: 5100, tickets });
    expect(books()).toEqual({ sales: 1, refunds: 1 });
    await expect(client.ask("getTicketPdf", { bookingId, ticketId: "T2" })).rejects.toThrow(/no longer valid/);
    expect(JSON.stringify([replies, details]) + market.server.output.stderr).not.toMatch(PERSONAL);
  });

  test.each([2025, 2026])(
    "a %i client's user sees the cost and terms, and a refusal changes nothing",
    async (revision) => {
      const elicit = vi.fn();
      const asked = await market.client({ elicit, revision });
      const books = booksFromNow(market);
      async function refusedThenAgreed(name, args) {
        const before = market.sbb.requests.filter(({ method }) => method !== "GET").length;
        elicit.mockReturnValueOnce({ action: "decline" }).mockReturnValueOnce(YES);
        const refused = await asked.ask(name, args);
        expect((refused.outcome ?? refused.status).toLowerCase()).toBe("declined");
        expect(market.sbb.requests.filter(({ method }) => method !== "GET")).toHaveLength(before);
        return { ...(await asked.ask(name, args)), message: elicit.mock.lastCall[0].message };
      }
      const request = async (committed) => ({
        offerId: await offerId(asked),
        passengers: NAMED,
        committed,
        inAdditionTo: [...made],
      });

      const pending = await refusedThenAgreed("createBooking", await request(false));
      expect(pending.message).toMatch(
        /Regula Brändli.*CHF\s76\.50, billed to the operator.*Refund: Possible.*only held/,
      );
      expect((await refusedThenAgreed("cancelBooking", { bookingId: pending.bookingId })).status).toBe("DELETED");
      const { bookingId } = await refusedThenAgreed("createBooking", await request(true));
      const [{ refundOfferId }] = (await asked.ask("getRefundOptions", { bookingId })).refundOptions;
      expect((await refusedThenAgreed("processRefund", { bookingId, refundOfferId })).message).toMatch(
        /contract was billed.*CHF\s76\.50 comes back/,
      );
      expect(books()).toEqual({ sales: 1, refunds: 1 });
    },
  );

  test.each([
    [{ dateOfBirth: undefined }, /date of birth.*is missing/],
    [{ dateOfBirth: "2019-01-01" }, /does not fit the age of 42/],
    [{ dateOfBirth: "03/04/1984" }, /date of birth.*not clear/],
    [{ lastname: "<b>Brändli</b>" }, /last name/],
    [{ email: "regula@" }, /e-mail/],
    [{ id: "c" }, /with the ids/],
  ])("a passenger with %j is refused before the seller hears of them", async (wrong, message) => {
    const request = { offerId: await offerId(client), passengers: [{ ...NAMED[0], ...wrong }, NAMED[1]] };
    const asked = market.sbb.requests.length;
    await expect(book(client, request)).rejects.toThrow(message);
    expect(market.sbb.requests).toHaveLength(asked);
  });

  test("a price that has gone up is not booked", async () => {
    const [books, request] = [booksFromNow(market), { offerId: await offerId(client) }];
    market.sbb.style.surcharge = 100;
    onTestFinished(() => void delete market.sbb.style.surcharge);
    expect(await book(client, request)).toMatchObject({
      status: "FAILED",
      nextStep: expect.stringContaining("78.50 CHF"),
    });
    expect(books().sales).toBe(0);
  });

  test("a hostile product name stays text", async () => {
    market.sbb.alter((reply) => ({
      ...reply,
      body: reply.body.replaceAll("Point-to", "<script>\\u202e![x](http://evil)"),
    }));
    onTestFinished(() => market.sbb.alter((reply) => reply));
    const details = await client.ask("getOfferDetails", {
      tripId: await tripId(client),
      passengers: PRICED,
      productId: 125,
    });
    expect(details.offers[0].productName).toContain("evil");
    expect(JSON.stringify(details)).not.toMatch(/<script|\u202e|\]\(/);
  });

  test("mail, pages, receipt and the operator's view speak of the contract, and erasure ends the tickets", async () => {
    const { bookingId } = await book(client, {
      passengers: [NAMED[0], { ...NAMED[1], email: "urs@travellers.example" }],
    });
    const outbox = join(market.dataDir, "orders/test/outbox");
    const letters = () => readdirSync(outbox).filter((name) => name.endsWith(".sealed"));
    await vi.waitFor(() => expect(letters()).toHaveLength(1), 10_000);
    const [mail] = await mailOf(bookingId, { dataDir: market.dataDir, env: market.env() });
    const buyer = newBuyer();
    const page = await buyer.open(/http\S+\/key\/[\w-]+/.exec(mail.text)[0]);
    const receipt = await buyer.open(linksOn(page).find((link) => link.endsWith("/receipt")));
    for (const text of [mail.text.replace(/\s+/g, " "), textOf(page), textOf(receipt)]) {
      expect(text).toContain("Billed to the operator’s contract");
      expect(text).not.toMatch(/Service fee|agreed to before/);
    }
    expect(textOf(await buyer.refund(page.url))).toContain("Credited to the operator’s contract");
    await vi.waitFor(() => expect(letters()).toHaveLength(2), 10_000);

    const orders = (...args) => runPerron(["orders", ...args], { dataDir: market.dataDir, env: market.env() });
    const { stdout } = await orders("show", bookingId);
    expect(stdout).toMatch(/refunded.*direct.*Booked directly/s);
    expect(stdout).not.toMatch(PERSONAL);
    const unmailed = await book(client);
    expect((await orders("erase", unmailed.bookingId)).stdout).toContain("Erased");
    await expect(client.ask("getTicketPdf", { bookingId: unmailed.bookingId })).rejects.toThrow(/erased/);
  });

  test("the six resources and four prompts are served", async () => {
    const uris = (await client.client.listResources()).resources
      .map(({ uri }) => uri)
      .filter((uri) => uri.startsWith("sbb:"));
    const read = await Promise.all(uris.map((uri) => client.client.readResource({ uri })));
    expect(read.map(({ contents }) => JSON.parse(contents[0].text))).toMatchObject([
      { directBooking: true },
      { networks: [{ name: "ojp" }] },
      { reductions: ["none", "half-fare", "ga-1st", "ga-2nd", "junior-card"].map((code) => ({ code })) },
      { travelClasses: [{ travelClass: 1 }, { travelClass: 2 }] },
      { products: [{ productId: 125 }, { productId: 4004 }] },
      { ticketStates: ["ZUKUNFT_GUELTIG", "GUELTIG", "ABGELAUFEN", "RUECKERSTATTET"].map((code) => ({ code })) },
    ]);
    expect((await client.client.listPrompts()).prompts.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        "payment-safety-reminder",
        "price-and-book-trip",
        "manage-existing-booking",
        "compare-fare-options",
      ]),
    );
  });

  test("across a crash, a pending booking stays unsold, and a lost sale is not repeated", async () => {
    const books = booksFromNow(market);
    const [kept, deleted] = [await book(client, { committed: false }), await book(client, { committed: false })];
    expect(kept).toMatchObject({ status: "PENDING", tickets: [], expiresAt: expect.stringContaining("T18:2") });
    expect(kept.nextStep).toContain("createBooking again with the same offer and passengers, and `committed` true");
    await expect(client.ask("getTicketPdf", { bookingId: kept.bookingId })).rejects.toThrow(/Only held/);
    expect(await client.ask("cancelBooking", { bookingId: deleted.bookingId })).toMatchObject({ status: "DELETED" });
    expect(books().sales).toBe(0);

    const request = { offerId: await offerId(client) };
    market.sbb.fail("hang", isSale);
    book(client, request).catch(() => {});
    await vi.waitFor(() => expect(books().sales).toBe(1), 10_000);
    market.sbb.heal();
    await market.restart(35);
    client = await market.client();

    expect(await book(client, request)).toMatchObject({ status: "NEEDS_ATTENTION" });
    expect(await client.ask("getBookingDetails", { bookingId: kept.bookingId })).toMatchObject({ status: "EXPIRED" });
    expect(books().sales).toBe(1);
  });

  test("once the setting is off, a direct booking too is only linked to", async () => {
    const { bookingId } = await book(client);
    await market.restart(1, { PERRON_DIRECT_BOOKING: "false", PERRON_PAYMENTS: "sandbox" });
    await expectOnlyLinks(await market.client(), bookingId);
  });
});

test("two instances and a restart keep API keys apart, book a passenger once, and stop at the cap", async () => {
  const keys = ["a", "b"].map(() => randomBytes(24).toString("hex"));
  const market = await openMarket({ ...DIRECT, PERRON_API_KEYS: keys.join(), PERRON_DIRECT_BOOKING_CAP: "160 CHF" });
  const twin = await servePerron({ dataDir: market.dataDir, env: market.env() });
  onTestFinished(() => Promise.all([market.close(), twin.stop()]));
  const [here, there] = await Promise.all(
    [market.server, twin].map(({ url }) => market.client({ url, token: keys[0] })),
  );
  const tried = (client, request) =>
    book(client, { ...request, inAdditionTo: undefined }).catch(({ message }) => message);
  const atBoth = async (...requests) => {
    const offers = [await offerId(here), await offerId(there)];
    const replies = await Promise.all(
      [here, there].map((one, at) => tried(one, { offerId: offers[at], ...requests[at] })),
    );
    return replies.sort((a, b) => (typeof a).localeCompare(typeof b));
  };
  const called = (lastname) => ({ passengers: NAMED.map((one) => ({ ...one, lastname })) });

  const [{ bookingId }, second] = await atBoth();
  expect(second).toMatch(new RegExp(`already has a booking on this train: ${bookingId}.*inAdditionTo`));
  expect(await atBoth(called("Caduff"), called("Derungs"))).toMatchObject([
    { status: "COMMITTED" },
    expect.stringMatching(/160\.00 CHF.*RATE_LIMIT/),
  ]);

  await market.restart(1);
  const [own, other] = await Promise.all(keys.map((token) => market.client({ token })));
  expect([await tried(own), await tried(other)]).toEqual([
    expect.stringContaining(bookingId),
    expect.stringContaining("160.00 CHF"),
  ]);
  for (const name of ["getBookingDetails", "getTicketPdf", "getRefundOptions", "processRefund", "cancelBooking"])
    await expect(other.ask(name, { bookingId })).rejects.toThrow(/BOOKING_NOT_FOUND/);
  const offer = { offerId: await offerId(own) };
  await expect(other.ask("getOfferDetails", offer)).rejects.toThrow(/OFFER_NOT_FOUND/);
  const overRest = await fetch(`${market.server.url}/tools/getOfferDetails`, {
    method: "POST",
    headers: { authorization: `Bearer ${keys[1]}`, "content-type": "application/json" },
    body: JSON.stringify(offer),
  });
  expect(await overRest.text()).toContain("OFFER_NOT_FOUND");
  expect((await own.ask("getTicketPdf", { bookingId })).files).toHaveLength(2);
  expect(market.sbb.books().sales).toBe(2);
  for (const name of readdirSync(join(market.dataDir, "orders/test")).filter((one) => one.startsWith("orders.")))
    expect(readFileSync(join(market.dataDir, "orders/test", name), "utf8")).not.toMatch(/regula|zgraggen|caduff/i);
});

test("an order paid by card, and another subject's booking, are out of the tools' reach", async () => {
  const issuer = await fakeIssuer();
  const market = await openMarket({
    ...DIRECT,
    ...issuer.settings,
    PERRON_PAYMENTS: "sandbox",
    PERRON_PROFILE: "sbb,perron",
  });
  onTestFinished(() => Promise.all([market.close(), issuer.close()]));
  const [ann, bob] = await Promise.all(
    ["ann", "bob"].map(async (sub) =>
      market.client({ token: await issuer.token(market.server.url, { sub }), elicit: () => YES }),
    ),
  );

  const request = { offerId: await offerId(ann) };
  const direct = await book(ann, { ...request, committed: false });
  for (const name of ["getBookingDetails", "cancelBooking", "processRefund", "getTicketPdf"])
    await expect(bob.ask(name, { bookingId: direct.bookingId })).rejects.toThrow(/BOOKING_NOT_FOUND/);
  await expect(book(bob, request)).rejects.toThrow(/OFFER_NOT_FOUND/);
  expect(await ann.ask("start_checkout", { offer_id: request.offerId })).not.toHaveProperty("checkout_url");

  const byCard = { offerId: await offerId(ann) };
  const { checkout_url, reference } = await ann.ask("start_checkout", { offer_id: byCard.offerId });
  expect(await book(ann, byCard)).toMatchObject({ bookingId: reference, checkoutUrl: checkout_url });
  await newBuyer().buy(checkout_url);
  await expectOnlyLinks(ann, reference);
  expect(market.sbb.books()).toEqual({ sales: 1, refunds: 0 });
});

async function expectOnlyLinks(client, bookingId) {
  const link = { bookingUrl: expect.stringContaining(`/booking/${bookingId}`), status: "COMMITTED" };
  const [{ refundOfferId }] = (await client.ask("getRefundOptions", { bookingId })).refundOptions;
  expect(await client.ask("cancelBooking", { bookingId })).toMatchObject({ ...link, outcome: "needs_confirmation" });
  const refund = await client.ask("processRefund", { bookingId, refundOfferId });
  expect(refund).toMatchObject({
    ...link,
    outcome: "needs_confirmation",
    confirmUrl: expect.stringContaining(refundOfferId),
  });
  expect(await client.call("getTicketPdf", { bookingId })).toMatchObject({
    content: [{ type: "text" }],
    structuredContent: link,
  });
  return refund;
}

test("without the setting, the tools lead to the pages and take no names", async () => {
  const market = await openMarket({ PERRON_PAYMENTS: "sandbox" });
  onTestFinished(() => market.close());
  const client = await market.client({ elicit: () => YES });
  const passengers = [...NAMED, { firstname: "Regula".repeat(50), Brändli: 1 }];
  await expect(book(client, { passengers })).rejects.toThrow(/inAdditionTo/);
  const reply = await book(client, { passengers, inAdditionTo: undefined });
  expect(reply).toMatchObject({ status: "AWAITING_PAYMENT", totalPrice: 8033, serviceFee: 383 });
  const buyer = newBuyer();
  expect(JSON.stringify(reply) + (await buyer.open(reply.checkoutUrl)).html).not.toMatch(PERSONAL);
  expect(market.sbb.books().sales).toBe(0);

  await buyer.buy(reply.checkoutUrl);
  const { confirmUrl } = await expectOnlyLinks(client, reply.bookingId);
  expect(market.sbb.books()).toEqual({ sales: 1, refunds: 0 });
  await buyer.settled(await buyer.submit(await buyer.open(confirmUrl)));
  expect(await client.ask("getBookingDetails", { bookingId: reply.bookingId })).toMatchObject({ refunded: 7650 });
  expect(JSON.stringify(market.sbb.requests)).not.toMatch(/Regula|Zgraggen/);
});

test("the demo books, deletes and books again over stdio", async () => {
  const client = await connect({ args: ["--demo", "--profile", "sbb"], env: DIRECT });
  onTestFinished(() => client.close());
  const { trips } = await client.ask("findTrips", {
    origin: "Zürich HB",
    destination: "Bern",
    dateTime: "tomorrow 08:00",
  });
  const { offers } = await client.ask("getTripPricing", { tripId: trips[0].id, passengers: [PRICED[0]] });
  const request = { offerId: offers[0].offerId, passengers: [NAMED[0]] };
  const { bookingId, status } = await book(client, { ...request, committed: false });
  expect([status, (await client.ask("cancelBooking", { bookingId })).status]).toEqual(["PENDING", "DELETED"]);
  const booked = await book(client, request);
  expect(booked).toMatchObject({ status: "COMMITTED", totalPrice: offers[0].totalPrice, demo: true, test: true });
  expect((await client.ask("getTicketPdf", { bookingId: booked.bookingId })).files).toMatchObject([
    { mimeType: "application/pdf" },
  ]);
});
