import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { CARDS } from "../../model/offer.ts";
import { partyOf } from "./party.ts";

test.each([
  ...CARDS.map((card) => [card, card]),
  ["Halbtax", "half_fare"],
  ["Swiss Half-Fare Card", "half_fare"],
  ["metà-prezzo", "half_fare"],
  ["GA 1st", "ga_first"],
  ["GA 2. Klasse", "ga_second"],
  ["BahnCard 50", "bahncard_50"],
  ["BC25", "bahncard_25"],
  ["ÖBB Vorteilscard", "vorteilscard"],
])("reads %s", (typed, card) => {
  expect(partyOf([{ age: 40, cards: [typed, card] }])).toEqual([{ age: 40, cards: [card] }]);
});

test.each([
  ["GA", /needs its class/],
  ["BahnCard 100", /not a card.*half_fare, ga_first/],
])("does not guess at %s", (typed, message) => {
  expect(inWords(() => partyOf([{ cards: [typed] }]))).toThrow(message);
});

test("no travellers are one adult, and a baby is no adult", () => {
  expect(partyOf([])).toEqual([{ age: 35, cards: [] }]);
  expect(partyOf([{ age: 0 }])).toEqual([{ age: 0, cards: [] }]);
});
