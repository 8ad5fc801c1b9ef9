import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { cheapestPrices } from "../../src/adapters/sellers/swiss-mobility/shortlist.ts";
import { DAY } from "../../src/model/time.ts";
import { newRequest } from "../contracts/provider.ts";
import { startFake } from "../fakes/server.ts";
import { fakeSwissMobility } from "../fakes/swiss-mobility.ts";
import { BERN, detailsOf, swissMobilityWith, ZURICH } from "../fakes/swiss-mobility-client.ts";
import { openApi } from "./openapi.ts";

const folder = new URL("../../../shared/services/swiss-mobility/", import.meta.url);
const read = (path) => JSON.parse(readFileSync(new URL(path, folder), "utf8"));

const spec = read("spec/b2p-3.20.23.openapi.json");
// In two places the schema contradicts its own description and example.
spec.components.schemas.PrebookingPassengerV2.properties.dateOfBirth.format = "date";
const { passengers } = spec.components.schemas.PricesRequest.properties;
passengers.items = { type: "string", pattern: `^\\w+;\\d+;(${passengers.items.enum.join("|")})$` };
delete passengers.enum;
const { checkRequest, checkReply } = openApi(spec);

const TIME = Date.parse("2027-03-10T09:00+01:00");
const party = [{ age: 42, cards: ["half_fare"] }];

test("our requests and the fake's replies fit the specification, which can tell when they do not", async () => {
  const clock = () => TIME - DAY;
  const fake = await fakeSwissMobility({ clock });
  onTestFinished(fake.close);
  const seller = await swissMobilityWith({ ...fake.settings, PERRON_SWISS_MOBILITY_BOOKING_STATUS: "pending" }, clock);
  fake.style.parameter = { key: "STS_HERKUNFTSLAND", type: "TEXT", optional: false, possibleValues: [] };
  const bounds = [
    { from: ZURICH, to: BERN, time: TIME },
    { from: BERN, to: ZURICH, time: TIME + DAY },
  ];
  const [offer] = (await seller.offers({ bounds, party }, newRequest())).value;
  async function book() {
    const { hold } = await seller.hold(offer, detailsOf(party, { countryOfResidence: "CH" }), newRequest());
    return (await seller.confirm(hold, newRequest())).sale;
  }
  const sale = await book();
  const tokens = (await seller.tickets(sale, newRequest())).map(({ token }) => token);
  await seller.refund(sale, await seller.quoteRefund(sale, tokens, newRequest()), newRequest());
  fake.style.overcharge = 1;
  await book();

  for (const { request, reply } of fake.exchanges) {
    checkRequest(request);
    checkReply(request, reply);
  }
  const calls = fake.exchanges.map(({ request }) => `${request.method} ${request.path.replace(/\/\d+/g, "/#")}`);
  expect(new Set(calls).size).toBe(13);
  const { request } = fake.exchanges.find(({ request }) => request.path === "/api/v2/bookings");
  expect(() => checkRequest({ ...request, text: '{"prebookingIds":["1"],"status":"PENDING"}' })).toThrow();
  expect(() => checkReply(request, { status: 201, body: { tickets: [] } })).toThrow();
});

function readExamples() {
  const names = readdirSync(new URL("examples", folder)).filter((name) => /^\d/.test(name));
  return Object.fromEntries(
    names.map((name) => read(`examples/${name}`)).map(({ request, response }) => [request.path, response]),
  );
}

test("the examples are read to the right values", async () => {
  // Each was assembled on its own, field by field, so they are first made to agree with one another.
  const examples = readExamples();
  examples["/api/trips"].body[0].valid = true;
  const [bundle] = examples["/api/trip-offers"].body;
  Object.assign(bundle, { totalPrice: 2200 }).offers[0].passengerId = "pax1";
  examples["/api/bookings/{bookingId}/refund-reasons"].body[0].ticketId = "55665525";
  const server = await startFake(({ path }) => {
    if (path === "/token") return { body: { access_token: "t" } };
    return path.includes("/tickets/") ? { body: "%PDF-" } : examples[path.replace("247110815", "{bookingId}")];
  });
  onTestFinished(server.close);
  const time = Date.parse("2019-06-28T14:55+02:00");
  const settings = { PERRON_SWISS_MOBILITY_URL: server.url, PERRON_SWISS_MOBILITY_TOKEN_URL: `${server.url}/token` };
  const seller = await swissMobilityWith(settings, () => time - DAY);

  const [place] = await seller.findPlaces("Zürich", newRequest());
  expect(place).toMatchObject({ id: "swiss-mobility:8503000", name: "Zürich HB", position: { lat: 46.948825 } });
  const { value, notes } = await seller.offers({ bounds: [{ from: place, to: place, time }], party }, newRequest());
  expect(value).toMatchObject([{ class: "second", fare: { minor: 2200, currency: "CHF" }, refundable: "unknown" }]);
  expect(value[0].journeys[0].legs).toMatchObject([
    {
      line: "IC 1",
      from: { stop: { uic: "8503000" }, departure: { planned: time } },
      to: { arrival: { planned: Date.parse("2019-06-28T16:03+02:00") } },
    },
  ]);
  expect(notes).toEqual([{ code: "seller_says", seller: "SBB", text: "Votre itinéraire est touché par des travaux" }]);

  const { hold } = await seller.hold(value[0], detailsOf(party, { countryOfResidence: "DE" }), newRequest());
  expect(hold.token.prebookingIds).toBe("47110815");
  const { sale } = await seller.confirm(hold, newRequest());
  const [ticket] = await seller.tickets(sale, newRequest());
  expect([sale.bookingId, ticket.carrierReference]).toEqual(["247110815", "0124538425"]);
  const quote = await seller.quoteRefund(sale, [ticket.token], newRequest());
  expect(quote).toMatchObject({
    amount: { minor: 2550 },
    penalty: { minor: 0 },
    token: { refundOfferIds: "352205331" },
  });
  expect(server.requests.at(-1).query.get("refundReasonId")).toBe("RUECKGABE_VOR_1GELTUNGSTAG");
  expect(await seller.refund(sale, quote, newRequest())).toBe("refunded");

  examples["/api/v2/bookings"] = { status: 400, body: read("examples/problem.json") };
  expect(await seller.confirm(hold, newRequest())).toEqual({ outcome: "not_sold" });
});

test("the example of prices is read to the right value", async () => {
  const { status, body } = readExamples()["/api/v2/prices"];
  const http = { send: async (request) => request.read({ status, text: () => JSON.stringify(body) }) };
  expect([...(await cheapestPrices({ http }, [], { party }))]).toEqual([[body[0].tripId, 2200]]);
});
