import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fakeEcb } from "../fakes/ecb.ts";
import { fakePayten } from "../fakes/payten.ts";
import { fakeRailEurope } from "../fakes/rail-europe.ts";
import { linksOn, newBuyer, textOf } from "../support/buyer.ts";
import { connect } from "../support/client.ts";
import { servePerron } from "../support/perron.ts";
import { scratchFolder } from "../support/scratch.ts";

const NOW = Date.parse("2027-02-01T09:00:00Z");
const PASSENGERS = { adults: 2, children: 1 };
const SEARCH = { origin: "FRPAR", destination: "GBLST", date: "2027-02-13", passengers: PASSENGERS };
const EVENING = { date: "2027-02-13 22:30" };
const ROUTE = { origin: "Paris Gare du Nord", destination: "London St Pancras International" };
/** Rail Europe takes no accents. */
const NAMES = { firstName: "Givenname", lastName: "Familyname", birthDate3: "1.1.2016" };
const UTC = expect.stringMatching(/^2027-02-01T09:\d\d:\d\dZ$/);

let [rail, payten, ecb, perron] = [];

function start({ minutes = 0, env = {}, ...options } = {}) {
  const selling = { PERRON_SELLERS: "rail-europe", PERRON_PAYMENTS: "payten" };
  const now = { PERRON_NOW: new Date(NOW + minutes * 60_000).toISOString() };
  return connect({
    args: ["--profile", "eurotrain", "--sources", "feeds"],
    env: { ...rail.settings, ...payten.settings, ...ecb.settings, ...selling, ...now, ...env },
    ...options,
  });
}

beforeAll(async () => {
  const started = performance.now();
  const clock = () => NOW + Math.round(performance.now() - started);
  [rail, payten, ecb] = await Promise.all([fakeRailEurope({ clock }), fakePayten({ clock }), fakeEcb("2027-01-29")]);
  perron = await start();
  // From here on, the client holds each reply against its output schema.
  await perron.client.listTools();
});
afterAll(async () => {
  await perron.close();
  await Promise.all([rail, payten, ecb].map((fake) => fake.close()));
});

const search = (more = {}, { ask } = perron) => ask("search-trains", { ...SEARCH, ...more });

async function anOffer(more = {}, server = perron) {
  const { search_id, offers } = await search({ ...EVENING, ...more }, server);
  return { search_id, offer_ref: offers[0].offer_ref };
}

const session = (offer, more = {}, { ask } = perron) =>
  ask("create-booking-session", { ...offer, passengers: PASSENGERS, ...more });

async function failureOf(call) {
  const failure = JSON.parse(await call.then(JSON.stringify, ({ message }) => message));
  expect(failure).toMatchObject({ success: false, trace_id: expect.any(String) });
  return failure;
}

async function payAt(link) {
  const buyer = newBuyer(NAMES);
  const bank = await buyer.checkOut(link);
  expect(textOf(bank)).toContain("Approve");
  return { buyer, page: await buyer.settled(await buyer.submit(await buyer.submit(bank, { choice: "approve" }))) };
}

test("it presents itself as the original does, and reminds of safety in its own names", async () => {
  const { client } = perron;
  expect(client.getServerVersion()).toMatchObject({ name: "eurotrain-mcp", version: "2.0.0" });
  const { messages } = await client.getPrompt({ name: "payment-safety-reminder" });
  expect(messages[0].content.text).toMatch(/create-booking-session.*get-booking-status answers CONFIRMED/);
});

test("from a search to the ticket, with nothing personal and nothing of the carrier's in a reply", async () => {
  const trace = { trace_id: "tr_1" };
  const found = await search({ class_preference: "any", ...trace });
  expect(found).toMatchObject({
    success: true,
    search_id: expect.stringMatching(/^search_[0-9a-f]{16}$/),
    route: ROUTE,
    date: "2027-02-13",
    passengers: PASSENGERS,
    offers_count: found.offers.length,
    search_expires_at: UTC,
    ...trace,
  });
  expect(new Set(found.offers.map(({ departure }) => departure)).size).toBe(24);
  const offer = found.offers.find(({ departure }) => departure === "08:00");
  // Two at 29.95 and the child at 14.98.
  expect(offer).toEqual({
    offer_ref: expect.stringMatching(/^offer_[0-9a-f]{16}$/),
    departure: "08:00",
    arrival: "09:17",
    departure_datetime: "2027-02-13T08:00:00+01:00",
    arrival_datetime: "2027-02-13T09:17:00+00:00",
    duration_minutes: 137,
    operator: "EUROSTAR",
    train_number: "Eurostar 9007",
    price: { amount: 24.96, currency: "EUR", average: true },
    total_price: 78.62,
    comfort_class: "standard",
    seats_available: true,
    is_refundable: false,
    is_exchangeable: false,
    offer_expires_at: UTC,
  });

  const chosen = { offer_ref: offer.offer_ref, search_id: found.search_id, ...trace };
  const details = await perron.ask("get-offer-details", chosen);
  expect(details).toMatchObject({
    success: true,
    offer_ref: offer.offer_ref,
    journey: { ...ROUTE, date: "2027-02-13", departure: "08:00", arrival: "09:17", duration_minutes: 137 },
    train: { operator: "EUROSTAR", train_number: "Eurostar 9007", train_type: "Yüksek Hızlı Tren" },
    class_info: { name: "Standart", code: "standard" },
    class: { name: "Standart", code: "standard" },
    refund_policy: { refundable: false, conditions: "Refunds: Non refundable." },
    exchange_policy: { exchangeable: false },
    rules: { is_refundable: false, refund_conditions: "Refunds: Non refundable." },
    price_breakdown: { ticket_price: 74.88, service_fee: 3.74, total: 78.62, per_passenger: 24.96, passengers: 3 },
    pricing: { ticket_price: 24.96, ticket_total: 74.88, total_price: 78.62, currency: "EUR", passenger_count: 3 },
    offer_valid_until: offer.offer_expires_at,
    ...trace,
  });
  expect([details.baggage, details.boarding]).toEqual([{}, { check_in_minutes: 30, check_in_station: ROUTE.origin }]);

  const asked = rail.requests.length;
  const request = { locale: "tr-TR", currency: "EUR", idempotency_key: "idem_1" };
  const opened = await session(chosen, request);
  expect(rail.requests.length).toBe(asked);
  expect(opened).toMatchObject({
    success: true,
    session_token: expect.stringMatching(/^sess_[0-9a-f]{32}$/),
    booking_reference: expect.stringMatching(/^ET-[0-9A-Z]{16}$/),
    price_summary: { ticket_total: 74.88, service_fee: 3.74, grand_total: 78.62, currency: "EUR", passengers: 3 },
    pricing_summary: { ticket_price: 74.88, total_price: 78.62, passengers: "2 yetişkin, 1 çocuk" },
    journey_summary: {
      route: `${ROUTE.origin} → ${ROUTE.destination}`,
      date: "13 Şubat 2027 Cumartesi",
      time: "08:00 - 09:17",
      operator: "EUROSTAR",
      class: "Standart",
    },
    session_expires_at: UTC,
    remaining_seconds: expect.closeTo(1800, -2),
    next_steps: expect.arrayContaining([expect.stringContaining("Ödeme")]),
    ...trace,
  });
  expect(opened.notes.join()).toContain("11 yaşa göre");
  expect(opened.checkout_url).not.toContain(opened.session_token.slice(5));
  expect((await newBuyer().open(opened.checkout_url)).html).toContain('lang="tr"');

  const status = (booking_reference = opened.booking_reference) =>
    perron.ask("get-booking-status", { booking_reference, ...trace });
  const unpaid = await status();
  expect(unpaid).toMatchObject({ status: "PENDING", tickets_available: false, next_action: expect.any(String) });
  expect([unpaid.download_url, unpaid.pricing.total_paid]).toEqual([undefined, undefined]);

  const { buyer, page } = await payAt(opened.checkout_url);
  const [onPage] = /PN-\w{16}/.exec(textOf(page));
  const paid = await status();
  expect(paid).toMatchObject({
    success: true,
    booking_reference: opened.booking_reference,
    status: "CONFIRMED",
    journey: { ...ROUTE, route: opened.journey_summary.route, date: "2027-02-13", departure_time: "08:00" },
    travelers: [{ type: "adult" }, { type: "adult" }, { type: "child" }],
    pricing: { ticket_price: 74.88, service_fee: 3.74, total_paid: 78.62, currency: "EUR" },
    tickets_available: true,
    ticket_url: paid.download_url,
    next_action: null,
    created_at: UTC,
    ...trace,
  });
  expect(await status(onPage)).toEqual(paid);
  expect(payten.books(onPage)).toMatchObject({ captures: 1, captured: 7862 });
  const ticket = linksOn(await buyer.open(paid.download_url)).find((url) => /\/tickets?\//.test(url));
  expect((await buyer.open(ticket)).html).toMatch(/^%PDF/);

  const again = await session(chosen, request);
  expect(again).toMatchObject({ session_token: opened.session_token, status: "CONFIRMED", next_steps: [] });
  expect(again.checkout_url).toBeUndefined();

  const carriers = JSON.stringify(rail.exchanges.map(({ reply }) => reply.body));
  const references = [...carriers.matchAll(/"(?:pnr|PNR|\w*[rR]eference|id)":"([\w-]{6,})"/g)].map(([, id]) => id);
  const said = JSON.stringify([found, details, opened, unpaid, paid, again]);
  const secrets = [...Object.values(NAMES), "buyer@", "123 45", ...references.filter((id) => /\D/.test(id))];
  expect(secrets.length).toBeGreaterThan(10);
  expect(secrets.filter((secret) => said.includes(secret))).toEqual([]);
  expect((await newBuyer().open(paid.download_url)).html).not.toContain(NAMES.lastName);
}, 60_000);

describe("a search", () => {
  test.each([
    ["FRPNO", "GBLON"],
    ["frpar", "GBSTP"],
    ["Paris", "London"],
  ])("finds %s and %s", async (origin, destination) => {
    expect(await search({ ...EVENING, origin, destination })).toMatchObject({ route: ROUTE, offers_count: 3 });
  });

  test("of adults alone gives each one's own fare, in the class that is asked for", async () => {
    const { offers, notes } = await search({ ...EVENING, passengers: { adults: 3 }, class_preference: "first" });
    expect(offers).toMatchObject([{ comfort_class: "first", total_price: 312.48, is_refundable: true }]);
    expect(offers[0].price).toEqual({ amount: 99.2, currency: "EUR" });
    expect(offers[0].fee_applies_to).toEqual(["refund", "exchange"]);
    expect(notes.join()).not.toMatch(/average|Çocuk/);
  });

  test("can be for refundable fares alone, which a busy day has no room for otherwise", async () => {
    const { offers } = await search({ refundable_only: true });
    expect(offers.map(({ is_refundable }) => is_refundable)).toEqual(Array(48).fill(true));
  });

  test("asks for a child's age on the page, and sells the fare for the real one", async () => {
    const passengers = { adults: 1, children: 1 };
    const opened = await session(await anOffer({ passengers }), { passengers, locale: "en" });
    const buyer = newBuyer({ ...NAMES, birthDate2: "1.1.2013" });
    const again = await buyer.submit(await buyer.open(opened.checkout_url));
    expect(textOf(again)).toMatch(/total is .*62\.90.*, and was .*47\.18/);
    await buyer.settled(
      await buyer.submit(await buyer.submit(await buyer.settled(await buyer.submit(again)), { choice: "approve" })),
    );
    expect(await perron.ask("get-booking-status", { booking_reference: opened.booking_reference })).toMatchObject({
      status: "CONFIRMED",
      pricing: { total_paid: 62.9 },
    });
  });

  test("prices children by their ages", async () => {
    const { offers, notes } = await search({ ...EVENING, passengers: { adults: 1, children_ages: [14] } });
    expect([offers[0].total_price, notes.join()]).toEqual([62.9, expect.stringContaining("14 yaşa göre")]);
  });

  test("keeps a seller's hostile names as plain text, and the reply within 40 KB", async () => {
    const hostile = `<script>x</script>\\u202e[a](b)${"駅".repeat(300)}`;
    rail.alter((reply) => ({ ...reply, body: reply.body.replace(/"(EUROSTAR|Eurostar)"/g, `"${hostile}"`) }));
    onTestFinished(() => rail.alter((reply) => reply));
    const { content, structuredContent } = await perron.call("search-trains", { ...SEARCH, date: "2027-02-14" });
    expect(content[0].text).not.toMatch(/<script|\u202e|\]\(/);
    expect(Buffer.byteLength(content[0].text)).toBeLessThan(40_000);
    expect(structuredContent.notes[0]).toContain("sonraki teklifler gösterilmedi");
  });

  test.each([
    [{ passengers: { adults: 0 } }, /`passengers.adults` must be a whole number from 1 to 9/],
    [{ passengers: { adults: 1, children: 2, children_ages: [5] } }, /one age for each child/],
    [{ date: "2027-01-20" }, /^`date` is in the past/],
    [{ date: "03/04/2027" }, /^`date` "03\/04\/2027"/],
    [{ destination: "XXXXX" }, /No place matches "XXXXX".* Check the spelling, or give lat,lon\.$/],
    [{ destination: "FRPAR" }, /^`origin` and `destination` are both "Paris"\. Give two different places\.$/],
    [{ clas: "first" }, /no argument "clas"/],
  ])("refuses %j", async (wrong, cause) => {
    expect(await failureOf(search(wrong))).toMatchObject({
      error_code: "INVALID_INPUT",
      technical_message: expect.stringMatching(cause),
      retryable: false,
    });
  });

  test("says that the seller is down, and that this is worth a retry", async () => {
    rail.fail("oddShape");
    onTestFinished(rail.heal);
    const failure = await failureOf(search({ date: "2027-02-15 22:30" }));
    expect(failure).toMatchObject({ error_code: "SERVICE_UNAVAILABLE", retryable: true });
  });
});

describe("a session", () => {
  test("needs the offer's own search, as its details do", async () => {
    const [one, other] = [await anOffer(), await anOffer()];
    const mixed = { ...one, search_id: other.search_id };
    for (const call of [() => session(mixed), () => perron.ask("get-offer-details", mixed)]) {
      expect(await failureOf(call())).toMatchObject({ error_code: "OFFER_NOT_FOUND" });
    }
    const short = await failureOf(session({ ...one, search_id: "search_0123" }));
    expect(short.technical_message).toContain("search_ and 16 hex digits");
  });

  test("is only for the party that was priced, before it is opened and after", async () => {
    const offer = await anOffer();
    async function expectRefusals() {
      for (const passengers of [{ adults: 3 }, { adults: 2 }, { adults: 2, children_ages: [15] }]) {
        const { technical_message } = await failureOf(session(offer, { passengers }));
        expect(technical_message).toMatch(/adults: 2, children: 1, aged 11\)\. Call search-trains/);
      }
    }
    await expectRefusals();
    // Had a refusal opened it, that would have been in euros.
    expect((await session(offer, { currency: "GBP" })).status).toBe("PENDING");
    await expectRefusals();
  });

  test.each([
    ["USD", 82.37, 4.12, 86.49],
    ["gbp", 63.65, 3.18, 66.83],
    ["TRY", 3753.24, 187.66, 3940.9],
  ])("is paid in %s", async (currency, ticket_total, service_fee, grand_total) => {
    const { price_summary, notes } = await session(await anOffer(), { currency });
    expect(price_summary).toMatchObject({ ticket_total, service_fee, grand_total, currency: currency.toUpperCase() });
    expect(notes.join()).toContain("74.88 EUR tutarındaki ücret");
  });

  test("is the same for the same key, which serves no other offer, and speaks English on request", async () => {
    const [offer, request] = [await anOffer(), { idempotency_key: "idem_2", locale: "en-GB" }];
    const [first, second] = await Promise.all([session(offer, request), session(offer, request)]);
    expect([second.session_token, second.checkout_url]).toEqual([first.session_token, first.checkout_url]);
    expect(first.pricing_summary.passengers).toBe("2 adults, 1 child");
    expect(await failureOf(session(await anOffer(), request))).toMatchObject({
      error_code: "INVALID_INPUT",
      user_message: "The request is not valid.",
    });
  });

  test("is over after 30 minutes, also for another process", async () => {
    const dataDir = scratchFolder();
    const early = await start({ dataDir, over: "http" });
    const [offer, key] = [await anOffer({}, early), { idempotency_key: "idem_3" }];
    const { booking_reference } = await session(offer, key, early);
    await early.close();
    const late = await start({ dataDir, over: "http", minutes: 35 });
    onTestFinished(late.close);
    expect(await failureOf(session(offer, key, late))).toMatchObject({ error_code: "SESSION_EXPIRED" });
    const status = await late.ask("get-booking-status", { booking_reference });
    expect(status).toMatchObject({ status: "EXPIRED", tickets_available: false });
  }, 60_000);
});

test("a trace id is the caller's as bounded plain text, or else ours, in failures too", async () => {
  const traceOf = async (trace_id) =>
    (await failureOf(perron.ask("get-booking-status", { booking_reference: "ET-ABC123", trace_id }))).trace_id;
  expect(await traceOf("<b>tr\n_2</b>")).toBe("tr _2");
  expect(await traceOf("x".repeat(5000))).toHaveLength(100);
  for (const none of [undefined, {}, " "]) expect(await traceOf(none)).toMatch(/^[0-9a-f]{32}$/);
  expect((await search(EVENING)).trace_id).toMatch(/^[0-9a-f]{32}$/);
  expect((await search({ ...EVENING, trace_id: "<i>tr_3" })).trace_id).toBe("tr_3");
});

test("over HTTP, the 21st look at a booking in a minute is refused in the family's form", async () => {
  const served = await start({ over: "http", env: { PERRON_RATE_LIMITS: "" } });
  onTestFinished(served.close);
  const look = () => failureOf(served.ask("get-booking-status", { booking_reference: "ET-ABC123", trace_id: "tr_4" }));
  for (let count = 0; count < 20; count++) {
    expect(await look()).toMatchObject({ error_code: "BOOKING_NOT_FOUND", user_message: "Rezervasyon bulunamadı." });
  }
  expect(await look()).toMatchObject({ error_code: "RATE_LIMIT_EXCEEDED", retryable: true, trace_id: "tr_4" });
}, 60_000);

test("over plain routes, the demo has its manifest, sells a ticket, and says that it is the demo", async () => {
  const { url, stop } = await servePerron({ args: ["--demo", "--profile", "eurotrain"] });
  onTestFinished(() => stop());
  const headers = { "content-type": "application/json" };
  const post = (name, args) => fetch(`${url}/tools/${name}`, { method: "POST", headers, body: JSON.stringify(args) });
  const demo = { ask: async (name, args) => (await post(name, args)).json() };

  const manifest = await (await fetch(`${url}/manifest`)).json();
  expect(manifest).toMatchObject({ name: "eurotrain-mcp", version: "2.0.0", limitations: expect.any(Array) });
  expect(manifest.tools.map(({ name, input_schema }) => [name, input_schema.required[0]])).toEqual([
    ["search-trains", "origin"],
    ["get-offer-details", "offer_ref"],
    ["create-booking-session", "offer_ref"],
    ["get-booking-status", "booking_reference"],
  ]);
  const refused = await post("get-booking-status", { booking_reference: "ET-ABC123", trace_id: "tr_5" });
  expect([refused.status, await refused.json()]).toMatchObject([404, { success: false, trace_id: "tr_5" }]);

  const found = await search({ date: "tomorrow" }, demo);
  expect(found).toMatchObject({ demo: true, test: true });
  expect(new Set(found.offers.map(({ departure }) => departure)).size).toBeGreaterThan(3);
  const offer = await anOffer({ date: "tomorrow", passengers: { adults: 1 } }, demo);
  const checkIn = async (locale) =>
    (await demo.ask("get-offer-details", { ...offer, locale })).boarding.boarding_info[0];
  expect([await checkIn(), await checkIn("de")]).toEqual([
    expect.stringMatching(/^Manş/),
    expect.stringMatching(/^Check-in for/),
  ]);
  const { checkout_url, booking_reference } = await session(offer, { passengers: { adults: 1 } }, demo);
  await newBuyer().buy(checkout_url);
  const status = await demo.ask("get-booking-status", { booking_reference });
  expect(status).toMatchObject({ status: "CONFIRMED", demo: true });
}, 60_000);
