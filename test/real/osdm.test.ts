import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { newRequest } from "../contracts/provider.ts";
import { BASEL, DETAILS, LEAVING, osdmShop, RETURN, ZURICH } from "../fakes/osdm-client.ts";
import { openApi } from "./openapi.ts";

const folder = new URL("../../../shared/services/osdm/", import.meta.url);
const sample = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, folder), "utf8"));
const chf = (minor) => ({ minor, currency: "CHF" });
const QUERY = { bounds: [{ from: BASEL, to: ZURICH, time: LEAVING }], party: [{ age: 37, cards: [] }] };
const PERSONAL = {
  ...{ title: "mr", birthDate: "1986-05-20", phone: "+41 791234567", countryOfResidence: "CH" },
  document: { type: "passport", number: "X1", country: "CH", expires: "2030-01-01" },
};

test.each([
  ["3.0.5", "3.0.5"],
  ["3.4", "3.4.5"],
])(
  "what we send and what the fake replies is valid in %s",
  async (version, file) => {
    const { checkRequest, checkReply } = openApi(new URL(`spec/OSDM-online-api-v${file}.yml`, folder));
    const { time, fake, seller, offer, buy } = await osdmShop({ version, quirks: ["finalize_tickets"] });
    const details = {
      ...DETAILS,
      travellers: DETAILS.travellers.map((one) => ({ ...one, ...PERSONAL, cards: ["half_fare"] })),
    };
    const [chosen, keyed] = [await offer(), newRequest()];
    await seller.hold(chosen, details, keyed);
    await seller.release((await seller.hold(chosen, details, { ...keyed, again: true })).hold, newRequest());
    const { sale, tokens } = await buy(RETURN);
    const lapsed = await seller.quoteRefund(sale, tokens, newRequest());
    time.now = lapsed.expires;
    await seller.refund(sale, lapsed, newRequest());
    await seller.refund(sale, await seller.quoteRefund(sale, tokens, newRequest()), newRequest());

    const exchanges = fake.exchanges
      .filter(({ request }) => request.path.startsWith("/osdm/"))
      .map(({ request, reply }) => ({ request: { ...request, path: request.path.slice("/osdm".length) }, reply }));
    for (const { request, reply } of exchanges) {
      checkRequest(request);
      checkReply(request, reply);
      if (request.method !== "GET" && !/places|search/.test(request.path)) {
        expect(request.headers).toHaveProperty("idempotency-key");
      }
    }
    const calls = new Set(exchanges.map(({ request }) => `${request.method} ${request.path.replace(/-\d+/g, "")}`));
    expect(calls.size).toBe(13);

    const { request } = exchanges.find((one) => one.request.path === "/bookings");
    expect(() => checkRequest({ ...request, text: '{"offers":[]}' })).toThrow("passengerSpecifications");
    expect(() => checkReply(request, { body: { booking: { id: "1" } } })).toThrow("createdOn");
  },
  60_000,
);

test("the constructed sale and refund are read to their values", async () => {
  const { fake, seller } = await osdmShop();
  const names = [
    "1-places",
    "2-offers",
    "3-create-booking",
    "4-fulfill",
    "5-get-booking",
    "6-refund-quote",
    "7-refund-confirm",
  ];
  // The ticket's link is pointed at the fake, so that nothing leaves this machine.
  const local = (name) =>
    JSON.stringify(sample(`constructed/${name}`)).replaceAll("https://tickets.example.com", `${fake.url}/tickets`);
  const script = names.map((name) => JSON.parse(local(name)));
  fake.intercept(({ method, path, text }) =>
    text.includes("Zürich HB")
      ? undefined
      : script.find(({ request }) => request.method === method && `/osdm${request.path}` === path)?.response,
  );

  expect(await seller.findPlaces("Basel", newRequest())).toEqual([
    {
      id: "osdm:8500010",
      name: "Basel SBB",
      kind: "stop",
      zone: "Europe/Zurich",
      uic: "8500010",
      position: { lat: 47.547408, lon: 7.589548 },
    },
  ]);
  const [offer] = (await seller.offers(QUERY, newRequest())).value;
  expect(offer).toMatchObject({
    fare: chf(3400),
    class: "second",
    refundable: "with_fee",
    exchangeable: "no",
    uncovered: undefined,
  });
  expect(offer.expires).toBe(Date.parse("2027-03-01T08:15Z"));
  expect(offer.journeys[0].legs).toMatchObject([
    {
      ...{ number: "559", operator: "SBB" },
      from: { stop: { uic: "8500010" }, departure: { planned: Date.parse("2027-03-10T07:33Z") } },
      to: { stop: { uic: "8503000" }, arrival: { planned: Date.parse("2027-03-10T08:26Z") } },
    },
  ]);
  const { hold } = await seller.hold(offer, { ...DETAILS, travellers: DETAILS.travellers.slice(0, 1) }, newRequest());
  expect(hold).toEqual({
    token: { bookingId: "booking-1" },
    fare: chf(3400),
    expires: Date.parse("2027-03-01T08:31Z"),
  });
  const { sale } = await seller.confirm(hold, newRequest());
  const tickets = await seller.tickets(sale, newRequest());
  expect(tickets).toMatchObject([
    { traveller: 0, carrierReference: "ABC123", documents: [{ mediaType: "application/pdf" }] },
  ]);
  const quote = await seller.quoteRefund(sale, [tickets[0].token], newRequest());
  expect(quote).toMatchObject({
    amount: chf(2400),
    penalty: chf(1000),
    kind: "money",
    expires: Date.parse("2027-03-01T08:31Z"),
  });
  expect(await seller.refund(sale, quote, newRequest())).toBe("refunded");
});

test("the recordings and the standard's problems are understood", async () => {
  const { fake, seller, offer, buy } = await osdmShop();
  const [chosen, { sale, tokens }] = [await offer(), await buy()];
  const [noResults, malformed, invalid, cancelled] = sample("examples/problems").map((body) => ({
    status: body.status,
    body,
  }));
  const answer = (reply) => fake.intercept(({ path }) => (path === "/osdm/places" ? undefined : reply));

  for (const reply of [sample("recorded/sqills-offers-none-found").response, noResults]) {
    answer(reply);
    expect((await seller.offers(QUERY, newRequest())).value).toEqual([]);
  }
  answer(sample("recorded/sqills-versions-404").response);
  await expect(seller.offers(QUERY, newRequest())).rejects.toThrow("HTTP 404");
  answer(malformed);
  await expect(seller.hold(chosen, DETAILS, newRequest())).rejects.toThrow("HTTP 400");
  answer(invalid);
  expect(await seller.hold(chosen, DETAILS, newRequest())).toEqual({ outcome: "bad_details" });
  answer(cancelled);
  expect(await seller.quoteRefund(sale, tokens, newRequest())).toBeUndefined();
});
