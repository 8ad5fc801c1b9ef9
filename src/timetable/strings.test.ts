import { expect, test } from "vitest";
import { packStrings, stringAt } from "./strings.ts";

function readBack(values) {
  const packed = packStrings(values);
  return values.map((_, index) => stringAt(packed, index));
}

test("many texts come back as they were, in ASCII or not", () => {
  const values = Array.from({ length: 3000 }, (_, at) => (at === 1500 ? "Mödling 🚆" : at % 7 ? `stop ${at}` : ""));
  expect(readBack(values)).toEqual(values);
});

test("halves of a character in neighbouring texts shift no later text", () => {
  expect(readBack(["A\ud83d", "\ude86B", "Baden"])).toEqual(["A\ufffd", "\ufffdB", "Baden"]);
});
