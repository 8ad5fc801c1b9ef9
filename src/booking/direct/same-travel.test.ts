import { expect, test } from "vitest";
import { by } from "../../travel/testing/scripted-rides.ts";
import { sharesPassengerAndTrain, travelGroups } from "./same-travel.ts";

const ANNA = { firstName: "Anna-Léa", lastName: "Brändli", age: 40, birthDate: "1986-05-20" };
const travel = (legs, person = {}, more = {}) => ({
  offer: { journeys: [by(...legs)], uncovered: more.uncovered },
  details: { travellers: [{ ...ANNA, ...person }] },
  tickets: more.tickets ?? [],
});
const RIDE = ["IC1 A 480 C 600"];

test.each([
  ["spelt otherwise", RIDE, { firstName: "BRAENDLI", lastName: "anna lea" }, true],
  ["at a looser age", RIDE, { age: 35, birthDate: undefined }, true],
  ["on a part of the way", ["IC1 B 540 Z 660"], {}, true],
  ["after another train", ["S2 F 400 B 500", "IC1 B 540 C 600"], {}, true],
  ["until the next day", ["IC1 B 540 Z 1700"], {}, true],
  ["under another source's name for the train", ["IC A 480 B 540"], {}, true],
  ["on the same train further on", ["IC1 C 600 Z 660"], {}, false],
  ["on another train at that time", ["IC8 A 480 C 590"], {}, false],
  ["on the next train", ["IC A 510 C 630"], {}, false],
  ["born on another day", RIDE, { birthDate: "1956-01-01" }, false],
  ["as a child", RIDE, { age: 9, birthDate: undefined }, false],
  ["with another first name", RIDE, { firstName: "Urs" }, false],
])("a passenger %s", (_, legs, person, isTwin) => {
  const [wanted, booked] = [travel(legs, person), travel(RIDE)];
  expect(sharesPassengerAndTrain(wanted, booked)).toBe(isTwin);
  if (isTwin) expect(travelGroups(wanted)).toEqual(expect.arrayContaining(travelGroups(booked)));
});

test.each([
  ["their ticket is refunded", { tickets: [{ traveller: 0, refunded: true }, { traveller: 1 }] }, false],
  ["another's ticket is refunded", { tickets: [{ traveller: 0 }, { traveller: 1, refunded: true }] }, true],
  ["one of the party's tickets is left", { tickets: [{ refunded: true }, {}] }, true],
  ["the ride was not sold", { uncovered: [{ journey: 0, leg: 0 }] }, false],
])("a booking where %s", (_, more, isTwin) => {
  expect(sharesPassengerAndTrain(travel(RIDE), travel(RIDE, {}, more))).toBe(isTwin);
});
