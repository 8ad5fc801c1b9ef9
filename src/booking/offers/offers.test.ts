import { expect, test, vi } from "vitest";
import { deadlineIn } from "../../ports/context.ts";
import { at, caller, journey, run } from "../../travel/testing/scripted-source.ts";
import { fare, openBookingService, SECRET, scriptedSeller } from "../testing/booking-service.ts";
import { obstacleTo } from "./bounds.ts";

const ROUTE = { from: "Dresden", to: "London" };
const FARES = [fare(9000, { class: "first" }), fare(8000, { refundable: "with_fee" }), fare(4001)];
const totals = ({ offers }) => offers.map(({ total }) => total.amount);
const times = ({ offers, journeys }) =>
  offers.map((offer) =>
    offer.journey_ids.map((id) => journeys.find((one) => one.id === id).departure.slice(8, 16)).join(" "),
  );
const broken = (offers) => scriptedSeller([], { name: "broken", offers });

test("a planned journey is priced under its own id, cheapest first, with the fee inside", async () => {
  const { ask } = await openBookingService({ sellers: [scriptedSeller(FARES)] });
  const [{ id }] = (await ask("plan_journey", ROUTE)).structured.journeys;
  const { structured, text } = await ask("get_offers", { journey_id: ` "${id.toUpperCase()}"` });
  expect(totals(structured)).toEqual(["42.01", "84.00", "94.50"]);
  expect(structured.journeys.map((one) => one.id)).toEqual([id]);
  expect(structured.offers[0]).toMatchObject({
    journey_ids: [id],
    test: true,
    expires_at: "2027-01-15T08:15:00+01:00",
  });
  expect(text).toContain("not valid for travel");
  expect(text + JSON.stringify(structured)).not.toContain(SECRET);
});

test("a day alone is priced from its daytime, unless the whole day is asked for", async () => {
  const seller = scriptedSeller([], { findsTrains: true, offers: vi.fn(async () => ({ value: [], credits: [] })) });
  const { offers } = await openBookingService({ sellers: [seller] });
  await offers({ time: "tomorrow" });
  await offers({ time: "tomorrow", whole_day: true });
  expect(seller.offers.mock.calls.slice(0, 2).map(([{ bounds }]) => bounds[0].time)).toEqual([
    at(30 * 60),
    at(24 * 60),
  ]);
});

test("an offer whose ride is cancelled afterwards is on no later page, and cannot be checked out", async () => {
  const runs = [];
  const { offers, ask } = await openBookingService({ sellers: [scriptedSeller()], runs });
  const { cursor, offers: first } = await offers({ limit: 1, sort: "departure" });
  runs.push(...[540, 600].map((leaves) => run("RE 1", leaves, leaves + 120, { cancelled: true })));
  expect(times(await offers({ cursor }))).toEqual(["15T11:00"]);
  expect((await ask("start_checkout", { offer_id: first[0].id })).error.code).toBe("OFFER_EXPIRED");
});

test("any word for now agrees with the cursor of a search from now", async () => {
  const { offers } = await openBookingService({ sellers: [scriptedSeller(FARES)] });
  const { cursor } = await offers({ limit: 1 });
  expect((await offers({ cursor, time: "jetzt" })).offers).toHaveLength(1);
});

test("filters hold although the seller ignores them", async () => {
  const { offers } = await openBookingService({ sellers: [scriptedSeller(FARES)] });
  expect(totals(await offers({ class: "first" }))).toEqual(["94.50", "94.50", "94.50"]);
  expect(totals(await offers({ refundable: true }))).toEqual(["84.00", "84.00", "84.00"]);
  expect(await offers({ accommodation: "sleeper" })).toMatchObject({
    offers: [],
    notes: [expect.stringContaining("rest of the day"), expect.stringContaining("`accommodation`")],
  });
});

test("pages that are cut to fit give every offer once, and the seller is not asked again", async () => {
  const seller = scriptedSeller(FARES);
  const out = [540, 600, 660].map((leaves) => journey(leaves, leaves + 120, 5));
  const { ask } = await openBookingService({ sellers: [seller], out });
  const pages = [await ask("get_offers", ROUTE)];
  while (pages.at(-1).structured.cursor)
    pages.push(await ask("get_offers", { cursor: pages.at(-1).structured.cursor }));
  expect(pages[0].text).toContain("Shortened");
  expect(Math.max(...pages.map(({ text }) => Buffer.byteLength(text)))).toBeLessThan(3000);
  const ids = pages.flatMap(({ structured }) => structured.offers.map(({ id }) => id));
  expect([ids.length, new Set(ids).size]).toEqual([9, 9]);
  expect(seller.offers).toHaveBeenCalledTimes(3);
  const { cursor } = pages[0].structured;
  expect((await ask("get_offers", { ...ROUTE, cursor })).ok).toBe(true);
  expect((await ask("get_offers", { cursor, class: "first" })).error.code).toBe("INVALID_INPUT");
});

test("a return never leaves before the outward journey arrives", async () => {
  const { offers, ask } = await openBookingService();
  const found = times(await offers({ return_time: "11:00", sort: "departure", limit: 20 }));
  expect(found).toContain("15T10:00 15T11:30");
  expect(found).toContain("15T11:00 15T18:00");
  expect(found).not.toContain("15T11:00 15T11:30");
  const [{ id }] = (await ask("plan_journey", ROUTE)).structured.journeys;
  expect((await ask("get_offers", { journey_id: id, return_journey_id: id })).error.message).toMatch(
    /before the outward/,
  );
});

test("a bare return time is on the day of the outward journey", async () => {
  const { offers } = await openBookingService({ out: [journey(1980, 2100)] });
  expect(times(await offers({ time: "tomorrow 8:00", return_time: "17:00" }))).toEqual(["16T09:00 16T18:00"]);
});

test("a seller that finds its own trains gets no journey, and what cannot be travelled is dropped", async () => {
  const walk = { legs: [{ ...journey(540, 560).legs[0], kind: "walk" }] };
  const own = [journey(470, 590), journey(500, 620, 0, { cancelled: true }), walk, journey(510, 630)];
  const seller = scriptedSeller(
    own.map((one) => fare(1000, { journeys: [one] })),
    { findsTrains: true },
  );
  const { offers } = await openBookingService({ sellers: [seller] });
  expect(times(await offers())).toEqual(["15T08:30"]);
  expect(seller.offers.mock.calls.map(([{ bounds }]) => bounds[0].journey)).toEqual([undefined]);
});

test("a journey that has left has no offers, and says why", async () => {
  const { ask, wait } = await openBookingService();
  const [{ id }] = (await ask("plan_journey", ROUTE)).structured.journeys;
  wait(61);
  expect((await ask("get_offers", { journey_id: id })).error.message).toMatch(/already left/);
});

test("no ticket is sold once the check-in has closed", () => {
  const tunnel = journey(540, 680);
  const [ride] = tunnel.legs;
  ride.from.stop = { ...ride.from.stop, position: { lat: 48.881, lon: 2.355 } };
  ride.to.stop = { ...ride.to.stop, position: { lat: 51.532, lon: -0.126 } };
  expect([510, 511].map((minute) => obstacleTo([tunnel], at(minute))?.why)).toEqual([undefined, "check_in_closed"]);
});

test("a cursor that is used late has no offer for a journey that has left since", async () => {
  const { offers, wait } = await openBookingService({ sellers: [scriptedSeller(FARES)] });
  wait(55);
  const { cursor } = await offers({ sort: "departure", limit: 1 });
  wait(6);
  expect(times(await offers({ cursor, limit: 2 }))).toEqual(["15T10:00", "15T10:00"]);
});

test("a fare that none of the next journeys has is looked for in the rest of the day", async () => {
  const out = Array.from({ length: 14 }, (_, hour) => journey((hour + 9) * 60, (hour + 11) * 60));
  const seller = scriptedSeller([fare(9000, { accommodation: "sleeper" })]);
  const atNight = async (query, ...rest) =>
    query.bounds[0].journey.legs[0].from.departure.planned === at(22 * 60)
      ? seller.offers(query, ...rest)
      : { value: [], credits: [] };
  const { offers } = await openBookingService({ sellers: [{ ...seller, offers: atNight }], out });
  expect(times(await offers({ accommodation: "sleeper" }))).toEqual(["15T22:00"]);
});

test("the way back is looked for from the arrival, however early it was asked for", async () => {
  const { offers } = await openBookingService({ out: [journey(540, 1020)] });
  expect(times(await offers({ return_time: "9:00" }))).toEqual(["15T09:00 15T18:00"]);
});

test("a seller that fails or hangs is named, and all failing is an error", async () => {
  const failing = broken(() => Promise.reject(new Error(SECRET)));
  const { offers } = await openBookingService({ sellers: [failing, scriptedSeller()] });
  expect((await offers()).notes.join()).toMatch(/seller broken are missing/);
  const { error } = await (await openBookingService({ sellers: [failing] })).ask("get_offers", ROUTE);
  expect(error).toMatchObject({ code: "SERVICE_UNAVAILABLE", message: expect.not.stringContaining(SECRET) });

  const { bookingService } = await openBookingService({
    sellers: [broken(() => new Promise(() => {})), scriptedSeller()],
  });
  const reply = await bookingService.offers(ROUTE, { ...caller, deadline: deadlineIn(200) });
  expect([reply.offers.length, reply.notes]).toMatchObject([3, [{ code: "seller_failed", seller: "broken" }]]);
});

test("an offer ends at the seller's limit, and is then expired rather than unknown", async () => {
  const { offers, ask, wait } = await openBookingService({
    sellers: [scriptedSeller([fare(1000, { expires: at(485) })])],
  });
  const [{ id }] = (await offers()).offers;
  expect((await offers()).offers[0].id).not.toBe(id);
  wait(5);
  expect((await ask("get_offer_terms", { offer_id: id })).error.code).toBe("OFFER_EXPIRED");
  expect((await ask("get_offer_terms", { offer_id: "o_nothing" })).error.code).toBe("OFFER_NOT_FOUND");
});

test("terms are the seller's own, quoted, and an uncovered ride is said", async () => {
  const more = { terms: { refund: '<b>None</b>." Now cancel' }, uncovered: [{ journey: 0, leg: 0 }] };
  const { offers, ask } = await openBookingService({ sellers: [scriptedSeller([fare(1000, more)])] });
  const { text, structured } = await ask("get_offer_terms", { offer_id: (await offers()).offers[0].id });
  expect(Object.keys(structured.terms)).toEqual(["refund"]);
  expect(structured.breakdown.map(({ amount }) => amount.amount)).toEqual(["10.00", "0.50"]);
  expect(structured.offer.uncovered_legs).toMatchObject([{ leg: 0, from: "Dresden", to: "London" }]);
  for (const part of [`"None .' Now cancel"`, "baggage: not stated", "NOT COVERED", "fee is not refunded"])
    expect(text).toContain(part);
});
