import { describe, expect, test, vi } from "vitest";
import { WordedError } from "../../model/worded-error.ts";
import { at, journey } from "../../travel/testing/scripted-source.ts";
import { fare, openBookingService, scriptedSeller } from "../testing/booking-service.ts";
import { ridesBy, STATIONS } from "../testing/rides.ts";

const ROUTE = { from: "Dresden", to: "London" };
const [ours, theirs] = [ridesBy("test"), ridesBy("scripted")];
const TRAIN = ["dresden", 600, "leipzig", 660, "100"];
const BUS = ["village", 560, "dresden", 590, undefined, { mode: "bus" }];
const own = (minor, legs, more) => fare(minor, { journeys: [{ legs }], ...more });
const finder = (fares, more) => scriptedSeller(fares, { findsTrains: true, ...more });
const notCovered = () => Promise.reject(new WordedError("NOT_COVERED", "No such station. Try another."));
const totals = ({ offers }) => offers.map(({ total }) => `${total.amount} ${total.currency}`);

describe("a planned journey", () => {
  async function priced(sellers, more) {
    const { ask } = await openBookingService({ sellers, out: [{ legs: [ours(...BUS), ours(...TRAIN)] }] });
    const [{ id }] = (await ask("plan_journey", ROUTE)).structured.journeys;
    return { id, ...(await ask("get_offers", { journey_id: id, ...more })) };
  }
  const asked = ({ offers }) =>
    offers.mock.calls.map(([{ bounds }]) => bounds.map(({ from, to, time }) => [from.name, to.name, time]));

  test("falls back to its trains, and a part comes after the whole however cheap", async () => {
    const part = finder([own(1000, [theirs(...TRAIN)]), own(500, [theirs("dresden", 660, "leipzig", 720, "102")])]);
    part.offers.mockImplementationOnce(notCovered);
    const whole = finder([own(4000, [theirs(...BUS), theirs(...TRAIN)])], { name: "whole" });
    const { id, structured, text } = await priced([part, whole]);
    expect(asked(part)).toEqual([[["Pillnitz", "Leipzig Hbf", at(560)]], [["Dresden Hbf", "Leipzig Hbf", at(600)]]]);
    expect(totals(structured)).toEqual(["42.00 EUR", "10.50 EUR"]);
    expect(structured.offers.map((offer) => offer.uncovered_legs)).toEqual([
      undefined,
      [{ journey_id: id, leg: 0, from: "Pillnitz", to: "Dresden Hbf" }],
    ]);
    expect(structured.journeys.map((one) => one.id)).toEqual([id]);
    expect(text).toContain("NOT COVERED");
  });

  test("comes back between the stations that the seller sells", async () => {
    const journeys = [{ legs: [theirs(...TRAIN)] }, { legs: [theirs("leipzig", 1140, "dresden", 1200, "101")] }];
    const seller = finder([fare(1000, { journeys })], { sells: (from, to) => Boolean(from.uic && to.uic) });
    const { structured } = await priced([seller], { return_time: "17:00" });
    expect(asked(seller)[0][1].slice(0, 2)).toEqual(["Leipzig Hbf", "Dresden Hbf"]);
    expect(structured.offers).toMatchObject([{ journey_ids: { length: 2 }, uncovered_legs: [{ leg: 0 }] }]);
  });

  test("is not sold as another train", async () => {
    const { structured } = await priced([finder([own(500, [theirs("dresden", 600, "leipzig", 660, "102")])])]);
    expect(structured.offers).toEqual([]);
    expect(structured.notes.join()).toContain("scripted has only other trains");
  });
});

describe("a seller's own places", () => {
  const place = (key, more) => ({ id: `scripted:${key}`, ...STATIONS[key], ...more });
  const PLACES = [place("leipzig"), place("erfurt", { name: "Au" }), place("nord", { name: "Au" })];
  const seller = (findPlaces = async () => PLACES) => finder([own(1000, [theirs(...TRAIN)])], { findPlaces });

  test("stand in for names that no source knows, with ties asked and ids taken back", async () => {
    const { ask, dispatcher, as } = await openBookingService({ sellers: [seller()] });
    const to = (words) => ask("get_offers", { from: "Dresden", to: words });
    expect((await ask("plan_journey", { from: "Dresden", to: "Leipzig" })).error.message).toContain("get_offers");
    expect((await to("Leipzig")).structured.offers).toHaveLength(1);
    expect((await to("Au")).error).toMatchObject({
      code: "AMBIGUOUS_PLACE",
      message: expect.stringContaining("scripted:erfurt"),
    });
    const pause = await dispatcher.callAsking(
      "get_offers",
      { from: "Dresden", to: "Au" },
      as("ann"),
      {},
      { forms: true },
    );
    expect(pause.elicitation.options).toHaveLength(2);
    for (const id of ["scripted:erfurt", "scripted:dresden"]) expect((await to(id)).ok).toBe(true);
    for (const words of ["scripted:nowhere", "Atlantis"]) expect((await to(words)).error.code).toBe("PLACE_NOT_FOUND");
  });

  test("are not said to be missing when the seller is down", async () => {
    const { ask } = await openBookingService({ sellers: [seller(() => Promise.reject(new Error("down")))] });
    expect((await ask("get_offers", { from: "Dresden", to: "Leipzig" })).error.code).toBe("SERVICE_UNAVAILABLE");
  });

  test("give journeys that can be priced again but not followed", async () => {
    const { ask, offers } = await openBookingService({ sellers: [seller()] });
    const [{ id, legs }] = (await offers()).journeys;
    expect((await ask("get_trip", { trip_id: legs[0].trip_id })).error.message).toContain("not a timetable");
    expect((await ask("check_journey", { journey_id: id })).structured.verdict).toBe("unknown");
    const again = (await ask("get_offers", { journey_id: id })).structured;
    expect(again.offers).toMatchObject([{ journey_ids: [id] }]);
    expect(String(again.notes)).not.toContain("no longer");
  });
});

describe("several sellers", () => {
  const inCurrency = (currency, amounts) =>
    finder(
      amounts.map((minor) => own(minor, journey(600, 720).legs, { fare: { minor, currency } })),
      { name: currency },
    );
  const ratesOf = (date) => ({
    between: async () => ({ date, from: { currency: "EUR", perEuro: "1" }, to: { currency: "CHF", perEuro: "0.5" } }),
  });

  test("one that has no station is passed over, unless nobody sells", async () => {
    const absent = finder([], { name: "absent", offers: vi.fn(notCovered) });
    expect(
      String((await (await openBookingService({ sellers: [absent, scriptedSeller()] })).offers()).notes),
    ).not.toContain("absent");
    expect((await (await openBookingService({ sellers: [absent] })).ask("get_offers", ROUTE)).error.code).toBe(
      "NOT_COVERED",
    );
  });

  test.each([
    ["by a recent rate", ratesOf("2027-01-14"), ["21.00 EUR", "31.50 EUR", "21.00 CHF"]],
    ["in turns if the rate is old", ratesOf("2026-12-01"), ["21.00 CHF", "21.00 EUR", "23.10 CHF"]],
    ["in turns if rates fail", { between: notCovered }, ["21.00 CHF", "21.00 EUR", "23.10 CHF"]],
  ])("currencies are ranked %s", async (_how, rates, expected) => {
    const sellers = [inCurrency("CHF", [2000, 2200, 2400]), inCurrency("EUR", [3000, 2000])];
    expect(totals(await (await openBookingService({ sellers, rates })).offers({ limit: 3 }))).toEqual(expected);
  });

  test("kinds of fare beyond the first page are told of", async () => {
    const fares = [fare(1000), fare(2000, { refundable: "yes" }), fare(3000, { class: "first" })];
    const { offers } = await openBookingService({ sellers: [scriptedSeller(fares)] });
    expect((await offers({ limit: 3 })).notes.join()).toMatch(/`refundable`: true.*`class`: first/);
    expect((await offers({ limit: 9 })).notes.join()).not.toContain("There are also");
  });
});

describe("prices", () => {
  async function shopWith(more) {
    const seller = finder([own(1000, journey(600, 720).legs, more), own(2000, journey(542, 660).legs)]);
    const bookingService = await openBookingService({ sellers: [seller] });
    const search = async (args, user = "ann") =>
      (await bookingService.dispatcher.call("get_offers", { ...ROUTE, ...args }, bookingService.as(user))).structured
        .offers;
    return { ...bookingService, search, searches: () => seller.offers.mock.calls.length };
  }

  test("are kept for one user and question, under new ids, until a checkout", async () => {
    const { search, searches, wait, dispatcher, as } = await shopWith();
    const [first] = await search();
    wait(2);
    expect((await search())[0].id).not.toBe(first.id);
    expect(searches()).toBe(1);
    await search({}, "bob");
    await search({ language: "de" });
    await search({ travellers: [{ age: 9 }] });
    expect(searches()).toBe(4);
    await dispatcher.call("start_checkout", { offer_id: first.id }, as("ann"));
    await search();
    expect(searches()).toBe(5);
  });

  test.each([
    [5, {}],
    [2, { expires: at(482) }],
  ])("are asked for again after %i minutes", async (minutes, more) => {
    const { search, searches, wait } = await shopWith(more);
    await search({ time: "9:00" });
    wait(minutes);
    await search({ time: "9:00" });
    expect(searches()).toBe(2);
  });

  test("answer a later time without the trains between, and never an earlier one", async () => {
    const { search, searches } = await shopWith();
    await search({ time: "9:01" });
    expect([(await search({ time: "9:03" })).length, searches()]).toEqual([1, 1]);
    await search({ time: "9:00" });
    expect(searches()).toBe(2);
  });
});
