import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { isoTime, MINUTE } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { deadlineIn } from "../../ports/context.ts";
import { at, caller, journey } from "../../travel/testing/scripted-source.ts";
import { fare, openBookingService, scriptedSeller } from "../testing/booking-service.ts";

const FARES = [fare(9000, { class: "first" }), fare(8000, { refundable: "with_fee" }), fare(4000)];
const TOMORROW = 24 * 60;

/** A seller that tells of three trains at a time. `before` may hold a search up, or fail it. */
function sellerEvery(minutes, before = async (_minute) => {}) {
  async function offers({ bounds: [{ time }] }) {
    const minute = (time - at(0)) / MINUTE;
    await before(minute);
    const trains = [0, 1, 2].map((index) => (Math.ceil(minute / minutes) + index) * minutes);
    const value = trains.flatMap((leaves) =>
      FARES.map((one) => ({ ...one, journeys: [journey(leaves, leaves + 90)] })),
    );
    return { value, credits: [] };
  }
  return scriptedSeller([], { findsTrains: true, offers });
}

async function day(seller, question = {}, context = caller) {
  const { bookingService } = await openBookingService({ sellers: [seller] });
  const asked = { from: "Dresden", to: "London", time: "tomorrow", limit: 200, ...question };
  const { offers, journeys, notes, zone } = await bookingService.dayOffers(asked, context);
  const leaves = ({ journeyIds }) => journeys.find(({ id }) => id === journeyIds[0]).legs[0].from.departure.planned;
  return {
    times: offers.map((offer) => isoTime(leaves(offer), zone).slice(8, 16)),
    fares: [...new Set(offers.map(({ price }) => price.fare.minor))],
    notes: inWords(notes).join(" "),
  };
}

const hours = (date, from, to) =>
  Array.from({ length: to - from + 1 }, (_, index) => `${date}T${String(from + index).padStart(2, "0")}:00`);

test.each([
  ["tomorrow", hours(16, 0, 23)],
  ["today", hours(15, 8, 23)],
  ["tomorrow 21:30", hours(16, 22, 23)],
])("%s has each train until midnight once", async (time, expected) => {
  const { times, notes } = await day(sellerEvery(60), { time, class: "first" });
  expect([times, notes]).toEqual([expected, ""]);
});

test("a seller that prices planned journeys gets those of the whole day", async () => {
  const { times } = await day(scriptedSeller(), { time: "today" });
  expect(times).toEqual(hours(15, 9, 11));
});

test.each([
  [72, [4000, 8000, 9000], 24, /^$/],
  [71, [4000, 9000], 24, /cheapest fare for each class\./],
  [47, [4000], 24, /cheapest fare\./],
  [20, [4000], 20, /first 20 trains/],
])("with room for %d offers, dearer fares give way before trains do", async (limit, fares, trains, note) => {
  const found = await day(sellerEvery(60), { limit });
  expect([found.fares, new Set(found.times).size, found.notes]).toEqual([fares, trains, expect.stringMatching(note)]);
});

test.each([
  ["fails", () => Promise.reject(new WordedError("SERVICE_UNAVAILABLE", "Down."))],
  ["never ends", () => new Promise(() => {})],
])("a search that %s leaves a gap that is named", async (_, fault) => {
  const seller = sellerEvery(60, async (minute) => minute === TOMORROW + 11 * 60 + 1 && fault());
  const { times, notes } = await day(seller, { class: "first" }, { ...caller, deadline: deadlineIn(1500) });
  expect(times).toEqual([...hours(16, 0, 11), ...hours(16, 13, 23)]);
  expect(notes).toContain("may be missing from 11:01 to 13:00.");
});

test("what an empty search says is put down to its own hours", async () => {
  const { offers, ...seller } = sellerEvery(60);
  const closed = { value: [], credits: [], notes: [{ code: "no_berths", seller: "It" }] };
  const untilFive = async (query) => (query.bounds[0].time < at(TOMORROW + 17 * 60) ? offers(query) : closed);
  expect((await day({ ...seller, offers: untilFive })).notes).toBe(
    "Searching from 17:00: It sells no couchettes or sleepers here.",
  );
});

test("searches are bounded, and the hours that they did not reach are named", async () => {
  expect((await day(sellerEvery(5), { time: "tomorrow 17:00" })).notes).toContain("missing from 18:56 to 00:00");
});

test("a seller that never answers is an error, not a day without trains", async () => {
  await expect(inWords(day(sellerEvery(60, () => Promise.reject(new Error()))))).rejects.toThrow(/No answer came/);
});
