import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { railEuropeSeller } from "../../src/adapters/sellers/rail-europe/seller.ts";
import { DAY } from "../../src/model/time.ts";
import { newRequest } from "../contracts/provider.ts";
import { fakeRailEurope } from "../fakes/rail-europe.ts";
import { details, LEAVES, LONDON, returnTrip, sellerFor } from "../fakes/rail-europe-client.ts";
import { openApi } from "./openapi.ts";

const FOLDER = new URL("../../../shared/services/rail-europe/", import.meta.url);
const textOf = (path) => readFileSync(new URL(path, FOLDER), "utf8");
const euros = (minor) => ({ minor, currency: "EUR" });

/**
 * Mends two slips. The alternatives of each `oneOf` overlap, so that no value could match just one. And trains' times
 * are marked `date-time`, though every example gives them without an offset.
 */
const specOf = (name) =>
  JSON.parse(textOf(`spec/${name}.oas3.json`).replaceAll('"oneOf"', '"anyOf"'), (key, value) =>
    ["departure", "arrival"].includes(key) && value.format === "date-time"
      ? { type: "string", pattern: "^[0-9-]{10}T[0-9:]{8}$" }
      : value,
  );

/** The schema requires the names of a new booking's travellers, which its own example does not have yet. */
function newBookingSpec() {
  const spec = specOf("bookings");
  delete spec.components.schemas.BookingTraveler.allOf[0].required;
  return openApi(spec);
}

describe("against the specifications", () => {
  const specs = Object.entries({
    "/oauth2": "authentication",
    "/places": "places",
    "/offers": "point-to-point-search",
    "/bookings": "bookings",
  }).map(([prefix, name]) => ({ prefix, ...openApi(specOf(name)) }));
  const specFor = ({ path }) => specs.find(({ prefix }) => path.startsWith(prefix));

  async function traffic() {
    const clock = () => LEAVES - 7 * DAY;
    const fake = await fakeRailEurope({ clock });
    onTestFinished(fake.close);
    fake.quirks.fee = 795;
    const seller = await sellerFor(fake.settings, clock);
    const party = returnTrip.party.map((member) => ({
      ...member,
      cards: ["half_fare", "bahncard_25", "vorteilscard"],
    }));
    const offer = (await seller.offers({ ...returnTrip, party }, newRequest())).value.at(-1);
    const document = { type: "id_card", number: "X1", country: "DE", expires: "2031-01-01" };
    const more = { document, birthDate: "1987-01-01", countryOfResidence: "DE" };
    const typed = { ...details, travellers: details.travellers.map((one) => ({ ...one, ...more })) };
    const request = newRequest();
    await seller.release((await seller.hold(offer, typed, newRequest())).hold, request);
    await seller.hold(offer, typed, request);
    const { sale } = await seller.confirm((await seller.hold(offer, typed, { ...request, again: true })).hold, request);
    await seller.tickets(sale, request);
    const quote = await seller.quoteRefund(sale, [sale], request);
    await seller.refund(sale, quote, request);
    expect(await seller.findRefund(sale, quote, request)).toBe("refunded");
    return fake.exchanges.filter(({ request }) => !request.path.startsWith("/statics"));
  }

  test("our requests and the fake's replies are valid", async () => {
    for (const { request, reply } of await traffic()) {
      expect.soft(() => specFor(request).checkRequest(request)).not.toThrow();
      const isNew = request.method === "POST" && request.path === "/bookings";
      expect.soft(() => (isNew ? newBookingSpec() : specFor(request)).checkReply(request, reply)).not.toThrow();
    }
  });

  test("a wrong request or reply is noticed", async () => {
    const { request } = (await traffic()).find(({ request }) => request.method === "PUT");
    const { checkRequest, checkReply } = specFor(request);
    expect(() => checkRequest({ ...request, text: request.text.replace('"MS"', '"MRS"') })).toThrow(/title/);
    expect(() => checkReply(request, { body: { bookingStatus: 7 } })).toThrow(/bookingStatus/);
  });
});

/** Answers each request with the first example whose pattern fits it. Nothing is sent anywhere. */
function sellerOn(examples) {
  const raw = [
    [/oauth2/, '{"access_token":"t","expires_in":"3600"}'],
    [/\.pdf/, "%PDF-1.4"],
  ];
  const replies = [...raw, ...examples.map(([pattern, name]) => [pattern, textOf(`examples/${name}.json`), name])];
  const connect = ({ url }) => ({
    async send({ method, path, read }) {
      const [, text, name] = replies.find(([pattern]) => pattern.test(`${method} ${url}${path}`));
      const status = Number(name?.match(/\.(\d{3})\./)[1] ?? 200);
      return read({ status, headers: new Headers(), bytes: Buffer.from(text), text: () => text });
    },
  });
  const account = { url: "https://api.invalid", tokenUrl: "https://api.invalid/oauth2/token" };
  return railEuropeSeller(account, { connect, clock: () => Date.parse("2023-09-20T13:00Z") });
}

async function offersIn(name) {
  const query = { bounds: [{ from: LONDON, to: LONDON, time: 0 }], party: [{ age: 30, cards: [] }] };
  return (await sellerOn([[/searches/, `post-p2p-searches.201.${name}`]]).offers(query, newRequest())).value;
}

describe("the examples", () => {
  const typed = { ...details, travellers: [{ ...details.travellers[0], age: 30, birthDate: "1993-01-01" }] };
  const offer = { token: { locations: [] } };

  test("places", async () => {
    const seller = sellerOn([[/places/, "get-places-autocomplete.200.autocomplete-places-example-when-typing-bar"]]);
    const places = await seller.findPlaces("bar", newRequest());
    expect(places).toHaveLength(8);
    expect(places.slice(0, 2)).toMatchObject([
      { id: "rail-europe:ES:barcelona", kind: "city", position: { lat: 41.379335, lon: 2.139477 } },
      { name: "Barcelona Sants", kind: "stop", uic: "7171801", zone: "Europe/Madrid" },
    ]);
  });

  test("a search with one carrier", async () => {
    const offers = await offersIn("response-one-way-offers");
    expect(offers).toHaveLength(3);
    expect(offers[0]).toMatchObject({
      fare: euros(14_200),
      fareName: "Business",
      class: "first",
      expires: Date.parse("2023-09-20T13:45:46.258Z"),
      terms: { refund: expect.stringMatching(/^Refunds: If ticket not used/) },
    });
    expect(offers[0].journeys[0].legs).toMatchObject([
      {
        line: "TGV INOUI",
        number: "6631",
        from: { stop: { uic: "8768600" }, departure: { planned: Date.parse("2023-10-20T18:00Z") } },
      },
    ]);
  });

  test("a search with several carriers, of which one refunds nothing", async () => {
    const offers = await offersIn("response-multiproviers-one-way-offers");
    expect(offers).toHaveLength(36);
    expect(offers[0]).toMatchObject({ fare: euros(47_030), refundable: "no", uncovered: undefined });
    expect(offers[0].terms.checkIn).toContain("gates close 30 minutes");
    const { from, to } = offers[0].journeys[0].legs[0];
    expect([from.departure.planned, to.arrival.planned]).toEqual(
      ["2024-01-22T09:31Z", "2024-01-22T11:48Z"].map(Date.parse),
    );
    expect(offers.some(({ accommodation }) => accommodation === "couchette")).toBe(true);
    expect(JSON.stringify(offers.map(({ terms }) => terms))).not.toMatch(/<\w|&\w+;/);
  });

  test("one booking from its creation to its refund", async () => {
    const seller = sellerOn([
      [/bookings$/, "post-bookings.201.response-p2p-one-way-created"],
      [/travelers$/, "put-bookings-id-items-id-travelers.200.example-1"],
      [/prebook$/, "post-bookings-id-checkout-prebook.200.example-1"],
      [/checkout\/confirm$/, "post-bookings-id-checkout-confirm.200.example-1"],
      [/refunds$/, "post-bookings-id-refunds.200.example-1"],
      [/confirm$/, "post-bookings-id-refunds-id-confirm.200.example-1"],
      [/print$|^GET/, "post-bookings-id-print.200.example-1"],
    ]);
    const { hold } = await seller.hold(offer, typed, newRequest());
    expect(hold).toMatchObject({ fare: euros(14_200), expires: Date.parse("2023-09-20T14:16:42Z") });
    const { sale } = await seller.confirm(hold, newRequest());
    expect(sale.bookingReference).toBe("S702595816");
    expect(await seller.tickets(sale, newRequest())).toMatchObject([
      { carrierReference: "TPTHNC", documents: [{ mediaType: "application/pdf" }] },
    ]);
    const quote = await seller.quoteRefund(sale, [sale], newRequest());
    expect(quote).toMatchObject({ amount: euros(14_200), penalty: euros(0), kind: "money" });
    expect(await seller.refund(sale, quote, newRequest())).toBe("refunded");
  });

  test("of the errors, only an unknown search means that the offer is gone", async () => {
    const hold = (name) => sellerOn([[/bookings/, `error.${name}`]]).hold(offer, typed, newRequest());
    expect(await hold("404.resource-not-found")).toEqual({ outcome: "sold_out" });
    await expect(hold("400.bad-request-error")).rejects.toThrow("did not understand");
    await expect(hold("500.internal-server-error")).rejects.toThrow();
  });
});
