import { describe, expect, onTestFinished, test, vi } from "vitest";
import { inWords } from "../../src/mcp/testing/in-words.ts";
import { DAY, MINUTE } from "../../src/model/time.ts";
import { fakeSwissMobility } from "../fakes/swiss-mobility.ts";
import { BERN, detailsOf, swissMobilityWith, ZURICH } from "../fakes/swiss-mobility-client.ts";
import { newRequest } from "./provider.ts";
import { sellerContract } from "./seller.ts";

const TIME = Date.parse("2027-03-10T09:02+01:00");
const ADULT = { age: 40, cards: [] };
const PARTY = [ADULT, { age: 38, cards: ["half_fare"] }];
const OUT = { from: ZURICH, to: BERN, time: TIME };
const PATHS = { hold: "/api/v2/prebookings", confirm: "/api/v2/bookings", refund: "/api/refunds" };

async function setUp(status = "committed", settings = {}) {
  let now = TIME - 7 * DAY;
  const clock = () => now;
  const fake = await fakeSwissMobility({ clock });
  onTestFinished(fake.close);
  const all = { ...fake.settings, PERRON_SWISS_MOBILITY_BOOKING_STATUS: status, ...settings };
  const seller = await swissMobilityWith(all, clock);
  const search = (query) => seller.offers({ bounds: [OUT], party: PARTY, class: "second", ...query }, newRequest());
  const hold = (offer, details = detailsOf(PARTY)) => seller.hold(offer, details, newRequest());
  const held = async () => (await hold((await search()).value[0])).hold;
  async function buy() {
    const { sale } = await seller.confirm(await held(), newRequest());
    const tickets = await seller.tickets(sale, newRequest());
    const tokens = tickets.map(({ token }) => token);
    return { sale, tickets, quote: () => seller.quoteRefund(sale, tokens, newRequest()) };
  }
  function wait(ms) {
    now += ms;
  }
  const sent = (path) => fake.requests.filter((request) => request.path === path);
  return { fake, seller, clock, search, hold, held, buy, wait, sent };
}

for (const status of ["committed", "pending"]) {
  sellerContract(`Swiss Mobility (${status})`, async () => {
    const { fake, seller, clock, wait } = await setUp(status);
    return {
      seller,
      query: { bounds: [OUT, { from: BERN, to: ZURICH, time: TIME + DAY }], party: PARTY },
      details: () => detailsOf(PARTY),
      books: fake.books,
      loseReply(step) {
        let left = 1;
        fake.fail("reset", ({ path }) => path === PATHS[step] && left-- > 0);
      },
      lapse: (hold) => wait(hold.expires - clock()),
    };
  });
}

describe("offers", () => {
  test("are asked for three trains: the first, and the cheapest others", async () => {
    const { search, sent } = await setUp();
    const { value } = await search();
    expect(value.map(({ journeys, fare }) => [journeys[0].legs[0].number, fare.minor])).toEqual([
      ["718", 7650],
      ["724", 7650],
      ["724", 4590],
      ["720", 7650],
    ]);
    expect(value[0].journeys[0].legs[0]).toMatchObject({ line: "IC 1", from: { departure: { planned: TIME } } });
    expect(sent("/api/trip-offers")).toHaveLength(3);
  });

  test("are asked for the first train alone if prices fail", async () => {
    const { fake, search } = await setUp();
    fake.fail("oddShape", ({ path }) => path === "/api/v2/prices");
    expect((await search()).value.map(({ journeys }) => journeys[0].legs[0].number)).toEqual(["718"]);
  });

  test("count cards, name one that is not taken, and prebook only those who pay", async () => {
    const { search, hold, sent } = await setUp();
    const party = [["bahncard_50"], ["half_fare", "ga_second"]].map((cards) => ({ age: 40, cards }));
    party.push({ age: 9, cards: ["junior_card"] });
    const { value, notes } = await search({ party });
    expect(sent("/api/trip-offers")[0].query.getAll("passengers")).toEqual([
      "pax1;40;none",
      "pax2;40;ga-2nd",
      "pax3;9;junior-card",
    ]);
    expect(value[0].lines.map(({ amount }) => amount.minor)).toEqual([5100, 0, 0]);
    expect(inWords(notes)[0]).toContain("bahncard_50");
    expect((await hold(value[0], detailsOf(party))).hold.token.prebookings).toHaveLength(1);
  });

  test("to a GA holder are only the upgrade", async () => {
    const { value, notes } = await (await setUp()).search({
      party: [{ age: 40, cards: ["ga_second"] }],
      class: undefined,
    });
    expect(new Set(value.map((offer) => `${offer.class} ${offer.fare.minor}`))).toEqual(new Set(["first 1950"]));
    expect(inWords(notes)).toEqual(["SBB has nothing to charge this party in second class."]);
  });

  test("never guess a station, and look each up once", async () => {
    const { search, sent } = await setUp();
    for (const to of [
      { ...BERN, position: { lat: 46.5, lon: 7 } },
      { ...BERN, name: "Bern Wankdorf" },
    ]) {
      await expect(search({ bounds: [{ ...OUT, to }] })).rejects.toMatchObject({ code: "NOT_COVERED" });
    }
    const numbered = { ...BERN, position: undefined, uic: "8507000" };
    expect((await search({ bounds: [{ ...OUT, to: numbered }] })).value).not.toEqual([]);
    expect(sent("/api/locations")).toHaveLength(3);
  });
});

describe("a hold", () => {
  test("is of the same fare 25 minutes on, at its price then", async () => {
    const { fake, search, hold, wait } = await setUp();
    const saver = (await search()).value.find(({ refundable }) => refundable === "no");
    wait(25 * MINUTE);
    fake.style.surcharge = 100;
    expect((await hold(saver)).hold.fare).toEqual({ minor: 4790, currency: "CHF" });
    fake.style.soldOut = [4004];
    expect(await hold(saver)).toEqual({ outcome: "sold_out" });
  });

  test("turns down a birth date that does not fit", async () => {
    const { search, hold } = await setUp();
    const details = detailsOf(PARTY, { birthDate: "2020-01-01" });
    expect(await hold((await search()).value[0], details)).toEqual({ outcome: "bad_details" });
  });

  test("supplies the country, and a fare that wants anything else is not offered", async () => {
    const { fake, search, hold } = await setUp();
    fake.style.parameter = { key: "STS_HERKUNFTSLAND", type: "TEXT", optional: false, possibleValues: ["CH", "DE"] };
    const [offer] = (await search()).value;
    expect(offer.needs.others).toEqual(["birthDate", "countryOfResidence"]);
    expect((await hold(offer, detailsOf(PARTY, { countryOfResidence: "DE" }))).outcome).toBe("held");
    expect((await hold(offer, detailsOf(PARTY, { countryOfResidence: "US" }))).outcome).toBe("bad_details");
    fake.style.parameter.key = "OTHER";
    expect((await search()).value).toEqual([]);
  });
});

describe("a booking", () => {
  test("carries the exact ids and the conversation that the hold keeps", async () => {
    const { seller, held, sent } = await setUp();
    const hold = await held();
    await seller.confirm(hold, newRequest());
    const [{ text, headers }] = sent("/api/v2/bookings");
    expect(hold.token.prebookingIds).toMatch(/^\d{19},\d{19}$/);
    expect(text).toBe(`{"prebookingIds":[${hold.token.prebookingIds}],"status":"COMMITTED"}`);
    expect(headers["x-conversation-id"]).toBe(hold.token.conversationId);
  });

  test.each(["broken", "errorPage", "empty", "cutOff", "oddShape"])(
    "is sent once if its reply is %s",
    async (fault) => {
      const { fake, seller, held } = await setUp();
      const hold = await held();
      fake.fail(fault);
      await expect(seller.confirm(hold, newRequest())).rejects.toThrow();
      expect(fake.books().sales).toBe(1);
    },
  );

  test("that is pending at another price is deleted", async () => {
    const { fake, seller, held } = await setUp("pending");
    fake.style.overcharge = 100;
    expect(await seller.confirm(await held(), newRequest())).toEqual({ outcome: "not_sold" });
    expect(fake.books().sales).toBe(0);
  });

  test("that is wrong and may not have been deleted is unclear, under its id", async () => {
    const { fake, seller, held } = await setUp("pending");
    fake.style.overcharge = 100;
    fake.fail("reset", ({ method }) => method === "DELETE");
    const { outcome, sale } = await seller.confirm(await held(), newRequest());
    expect(outcome).toBe("unclear");
    expect(fake.requests.at(-1)).toMatchObject({ method: "DELETE", path: `/api/v2/bookings/${sale.bookingId}` });
  });

  test.each([
    ["lacks a ticket", { listed: (tickets) => tickets.slice(1) }],
    ["lacks a ticket for a prebooking that names no offer", { listed: (tickets) => tickets.slice(1), nameless: true }],
    ["has unreadable tickets", { listed: () => [{}] }],
  ])("that %s is unclear, under its id", async (_, style) => {
    const { fake, seller, held } = await setUp();
    Object.assign(fake.style, style);
    const { outcome, sale } = await seller.confirm(await held(), newRequest());
    expect(outcome).toBe("unclear");
    expect(fake.exchanges.at(-1).reply.body).toContain(`"bookingId":${sale.bookingId},`);
  });

  test("that is still pending can be withdrawn, also twice, and one that is committed cannot", async () => {
    const { seller, held } = await setUp("pending");
    const committed = await seller.confirm(await held(), newRequest());
    const send = fetch;
    const spy = vi.spyOn(globalThis, "fetch");
    spy.mockImplementation((url, init) => (init.method === "PATCH" ? Promise.reject(new Error()) : send(url, init)));
    onTestFinished(() => spy.mockRestore());
    const { sale } = await seller.confirm(await held(), newRequest());
    const outcomes = [];
    for (const one of [sale, sale, committed.sale]) outcomes.push(await seller.withdraw(one, newRequest()));
    expect(outcomes).toEqual(["withdrawn", "withdrawn", "too_late"]);
  });

  test("that is pending is kept when what follows fails", async () => {
    const { fake, buy } = await setUp("pending");
    fake.fail("reset", ({ method }) => method === "PATCH");
    expect((await buy()).tickets.map(({ traveller, validFrom }) => [traveller, validFrom])).toEqual(
      [0, 1].map((traveller) => [traveller, Date.parse("2027-03-10T00:00+01:00")]),
    );
  });

  test("with a ticket in an unknown state is neither handed out nor called unrefunded", async () => {
    const { fake, seller, buy } = await setUp();
    const { sale, quote } = await buy();
    const quoted = await quote();
    fake.tickets()[0].status = "GESPERRT";
    expect(await seller.tickets(sale, newRequest())).toBeUndefined();
    expect(await seller.findRefund(sale, quoted, newRequest())).toBe("unclear");
  });
});

test("a refund is less the excess, and refused once its offer has lapsed", async () => {
  const { fake, seller, buy, wait } = await setUp();
  const { sale, quote } = await buy();
  fake.style.excess = 1000;
  const quoted = await quote();
  expect([quoted.amount.minor, quoted.penalty.minor]).toEqual([5650, 2000]);
  wait(25 * MINUTE);
  expect(await seller.refund(sale, quoted, newRequest())).toBe("refused");
  expect(await seller.findRefund(sale, quoted, newRequest())).toBe("refused");
  fake.style.excess = 2550;
  expect(await quote()).toBeUndefined();
});

test.each(["CLIENT_SECRET", "CONTRACT_ID"])("the check names the settings if %s is wrong", async (name) => {
  await (await setUp()).seller.check(newRequest());
  const { seller } = await setUp("committed", { [`PERRON_SWISS_MOBILITY_${name}`]: "wrong" });
  await expect(inWords(seller.check(newRequest()))).rejects.toThrow(name);
});
