import fc from "fast-check";
import { expect, test } from "vitest";
import { isSlip, shelvesOf, shelvesToMend } from "./slip.ts";

const mender = (vocabulary) => (typed) =>
  vocabulary.filter(
    (meant) => shelvesOf(meant).some((shelf) => shelvesToMend(typed).includes(shelf)) && isSlip(typed, meant),
  );

test.each([
  ["a swap", "berlni", "berlin"],
  ["a swap at the start", "eberlin", "beerlin"],
  ["a dropped last letter", "hambur", "hamburg"],
  ["a wrong first letter of a long word", "vrankfurt", "frankfurt"],
  ["a dropped letter in Greek", "θεσαλονικη", "θεσσαλονικη"],
])("mends %s", (_, typed, meant) => {
  expect(mender(["bern", meant])(typed)).toContain(meant);
});

test("finds exactly the words that comparing with each would", () => {
  const word = fc.string({ unit: fc.constantFrom("a", "b"), minLength: 3, maxLength: 9 });
  fc.assert(
    fc.property(fc.array(word, { minLength: 200, maxLength: 200 }), word, (vocabulary, typed) => {
      const expected = vocabulary.filter((meant) => isSlip(typed, meant));
      expect(new Set(mender(vocabulary)(typed))).toEqual(new Set(expected));
    }),
    { seed: 1 },
  );
});
