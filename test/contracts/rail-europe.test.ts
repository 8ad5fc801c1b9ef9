import { describe, expect, onTestFinished, test } from "vitest";
import { inWords } from "../../src/mcp/testing/in-words.ts";
import { DAY, HOUR, MINUTE } from "../../src/model/time.ts";
import { fakeRailEurope } from "../fakes/rail-europe.ts";
import {
  details,
  LEAVES,
  LONDON,
  oneWay,
  PARIS,
  providerOf,
  returnTrip,
  sellerFor,
} from "../fakes/rail-europe-client.ts";
import { newRequest } from "./provider.ts";
import { sellerContract } from "./seller.ts";

const ROUTES = { hold: /^\/bookings$/, confirm: /checkout\/confirm$/, refund: /refunds\/.+\/confirm$/ };

async function setup() {
  let now = LEAVES - 7 * DAY;
  const clock = () => now;
  const fake = await fakeRailEurope({ clock });
  onTestFinished(fake.close);
  return {
    fake,
    seller: await sellerFor(fake.settings, clock),
    query: returnTrip,
    details: () => details,
    books: fake.books,
    loseReply(step) {
      let left = 1;
      fake.fail("reset", ({ path }) => ROUTES[step].test(path) && left-- > 0);
    },
    lapse({ expires }) {
      now = expires;
    },
  };
}

sellerContract("Rail Europe", setup);

async function shop(quirks = {}) {
  const harness = await setup();
  const { fake, seller } = harness;
  Object.assign(fake.quirks, quirks);
  const offers = (await seller.offers(oneWay, newRequest())).value;
  const offer = offers.find(({ fareName }) => fareName === "Flexi");
  const hold = (request = {}, typed = details) => seller.hold(offer, typed, newRequest(request));
  const buy = async () => (await seller.confirm((await hold()).hold, newRequest())).sale;
  return { ...harness, offers, offer, hold, buy };
}

describe("Rail Europe", () => {
  test("needs its URLs unless it is for testing, and knows the sandbox for what it is", () => {
    expect(providerOf({}).missing).toContain("PERRON_RAIL_EUROPE_TOKEN_URL");
    expect(providerOf({ PERRON_RAIL_EUROPE_TEST: "true" }).missing).toHaveLength(3);
    expect(providerOf({ PERRON_RAIL_EUROPE_URL: "https://api-sandbox.era.raileurope.com/" }).test).toBe(true);
  });

  test("names the settings of credentials that are refused", async () => {
    const { fake } = await setup();
    const seller = await sellerFor({ ...fake.settings, PERRON_RAIL_EUROPE_CLIENT_SECRET: "wrong" }, Date.now);
    await expect(inWords(seller.check(newRequest()))).rejects.toThrow(/CLIENT_SECRET/);
  });

  test("pages on to later trains, and reads each time in its station's zone", async () => {
    const { offers } = await shop();
    const rides = offers.filter(({ fareName }) => fareName === "Saver").map(({ journeys }) => journeys[0].legs[0]);
    expect(rides.map(({ from }) => (from.departure.planned - LEAVES) / HOUR)).toEqual([0, 1, 2, 3]);
    expect(rides[0].to.arrival.planned).toBe(LEAVES + 137 * MINUTE);
  });

  test.each([
    ["a name alone", { uic: undefined }],
    ["a number alone", { name: "Paris Est" }],
    ["a neighbour", { name: "Paris Est", uic: undefined, position: { lat: 48.8768, lon: 2.3592 } }],
  ])("does not take a station on %s", async (_, fields) => {
    const { seller } = await setup();
    const bounds = [{ from: { ...PARIS, ...fields }, to: LONDON, time: LEAVES }];
    await expect(seller.offers({ ...oneWay, bounds }, newRequest())).rejects.toMatchObject({ code: "NOT_COVERED" });
  });

  test("says which card it does not take", async () => {
    const { seller } = await setup();
    const { notes } = await seller.offers({ ...oneWay, party: [{ age: 30, cards: ["ga_first"] }] }, newRequest());
    expect(inWords(notes).join()).toContain("does not take the card ga_first");
  });

  test("sends one card for a traveller, that of the journey's country", async () => {
    const { fake, seller } = await setup();
    const [bern] = await seller.findPlaces("Bern", newRequest());
    const party = [{ age: 30, cards: ["bahncard_50", "half_fare"] }];
    const { notes } = await seller.offers({ bounds: [{ from: bern, to: PARIS, time: LEAVES }], party }, newRequest());
    const { travelers } = JSON.parse(fake.requests.find(({ path }) => path.endsWith("searches")).text);
    expect(travelers[0].cards).toEqual([{ code: "SBB_HALF_FARE", type: "REDUCTION_CARD" }]);
    expect(inWords(notes).join()).toContain("left out bahncard_50");
  });

  test.each([[[]], [["bahncard_25"]]])("leaves a card out if a companion has %j instead", async (cards) => {
    const { fake, seller } = await setup();
    const party = [
      { age: 40, cards: ["half_fare"] },
      { age: 30, cards },
    ];
    const { notes } = await seller.offers({ ...oneWay, party }, newRequest());
    const { travelers } = JSON.parse(fake.requests.find(({ path }) => path.endsWith("searches")).text);
    expect(travelers).toEqual([{ age: 40 }, { age: 30 }]);
    expect(inWords(notes).join()).toContain("half_fare only if every traveller has it");
  });

  test("counts the booking fee in the fare", async () => {
    const { offer, hold } = await shop({ fee: 795 });
    expect((await hold()).hold.fare.minor).toBe(offer.fare.minor + 795);
  });

  test("finds a lost booking by the exact reference only", async () => {
    const { fake, hold, loseReply } = await shop();
    const other = await hold({ key: "abc-1" });
    loseReply("hold");
    await expect(hold({ key: "abc" })).rejects.toThrow();
    expect((await hold({ key: "abc", again: true })).hold.token).not.toEqual(other.hold.token);
    expect(fake.bookings.size).toBe(2);
  });

  test("passes accents on, and tells refused details from a full train and from further needs", async () => {
    const { fake, hold } = await shop({ soldOut: true });
    const travellers = details.travellers.map((one) => ({ ...one, lastName: "Müller" }));
    expect(await hold({}, { ...details, travellers })).toEqual({ outcome: "bad_details" });
    expect(fake.requests.at(-1).text).toContain("Müller");
    expect(await hold()).toEqual({ outcome: "sold_out" });
    fake.quirks.item = { travelerInformationRequired: { defaultTravelerInformationRequired: ["PASSPORT"] } };
    expect((await hold()).needs.others).toEqual(["title", "document"]);
  });

  test.each([
    ["CONFIRMED", "open"],
    ["ROLLBACKED", "not_sold"],
    ["PARTIALLY_ROLLBACKED", "unclear"],
    ["SOMETHING_NEW", "unclear"],
  ])("takes %s for %s", async (confirmsAs, outcome) => {
    const { seller, hold } = await shop({ confirmsAs });
    const held = (await hold()).hold;
    expect(await seller.confirm(held, newRequest())).toEqual({ outcome });
    expect(await seller.findSale(held, newRequest())).toEqual({ outcome });
  });

  test("fetches no ticket from a private address but its own", async () => {
    const { fake, seller, buy } = await shop();
    const sale = await buy();
    fake.quirks.item = { valueDocuments: [{ url: `${fake.url.replace("http:", "https:")}/ticket.pdf` }] };
    await expect(inWords(seller.tickets(sale, newRequest()))).rejects.toThrow("not on the public internet");
  });

  test("fetches tickets without credentials, waits for missing ones, and passes on a collection code", async () => {
    const { fake, seller, buy } = await shop();
    const sale = await buy();
    await seller.tickets(sale, newRequest());
    expect(fake.requests.at(-1).path).toMatch(/\.pdf$/);
    expect(fake.requests.at(-1).headers).not.toHaveProperty("authorization");
    fake.quirks.item = { valueDocuments: [] };
    expect(await seller.tickets(sale, newRequest())).toBeUndefined();
    Object.assign(fake.quirks.item, { ticketingOptionSelected: { code: "TOD" }, ticketsCollectionReferences: ["K7"] });
    expect(await seller.tickets(sale, newRequest())).toMatchObject([{ carrierReference: "K7", documents: [] }]);
  });

  test.each([
    [{ status: "WAITING_CHECK_FRAUD" }, "open"],
    [{ items: [{ delayed: true }] }, "open"],
    [{ status: "ERROR" }, "unclear"],
    [{ status: "CONFIRMED_WITH_FRAUD_DETECTED" }, "unclear"],
    [{ refundType: "VOUCHER" }, "unclear"],
  ])("does not take %j for money back", async (refund, outcome) => {
    const { seller, buy } = await shop({ refund });
    const sale = await buy();
    expect(await seller.refund(sale, await seller.quoteRefund(sale, [sale], newRequest()), newRequest())).toBe(outcome);
  });
});
