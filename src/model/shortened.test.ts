import fc from "fast-check";
import { expect, test } from "vitest";
import { shortened } from "./shortened.ts";

const LIFT = "The lift to platform 5 is out of order.";
const FILLER = "We are sorry for the trouble that this causes to all our guests. ".repeat(4);

test.each([
  "Call us: Tel. 0800 007 102.",
  "Ring +49 (0)351 857-1011.",
  "Ring 510-464-6000.",
  "Composez le 01.23.45.67.89.",
  "See example.org/help.",
  "Write to help@rail.example.",
])("%s outlasts the sentences before it", (advice) => {
  expect(shortened(`${LIFT} ${FILLER}${advice}`, 100)).toBe(`${LIFT} … ${advice}`);
});

test.each(["Until 02.03.2027, 22:00.", "From 2027-03-02 08:00.", "Lines 101 102 103 too."])(
  "%s is no contact",
  (more) => expect(shortened(`${LIFT} ${FILLER}${more}`, 100)).toBe(`${LIFT} …`),
);

test("an ordinal or an abbreviation ends no sentence", () => {
  const text = "Der Aufzug am Gleis 5 ist defekt. Ab 3. März hält kein Zug in St. Gallen bzw. Wil.";
  for (const length of [48, 70, 80]) expect(shortened(text, length)).toBe("Der Aufzug am Gleis 5 ist defekt. …");
});

test("a sentence that is too long is cut between words, and keeps its number", () => {
  const words = "trains are diverted ".repeat(10);
  expect(shortened(words, 40)).toBe("trains are diverted trains are …");
  expect(shortened(`${words}so ring 0800 007 102`, 60)).toMatch(/^trains are .*… .*ring 0800 007 102$/);
  expect(shortened(`${LIFT} As ${words}ring 0800 007 102`, 120)).toMatch(/^The lift .*… .*ring 0800 007 102$/);
});

test("a greeting and whom to ask do not crowd out what has happened", () => {
  const news = `No trains run to Brescia today, ${"and we are sorry for that, ".repeat(8)}truly.`;
  const help = "For questions and refunds please call our customer service, which is open all day, on 02 7249 4949.";
  expect(shortened(`Dear passengers. ${news} ${help}`, 300)).toMatch(/No trains run to Brescia today.*4949\.$/);

  const facts = "Strike on Friday. No trains run from 09:00 to 17:00 on any line, and there are no buses for them.";
  const links = "You will find more about this at www.example.org/strike. ".repeat(5);
  expect(shortened(`${facts} ${links}`, 300)).toContain(facts);
});

test("a sentence that just fills the room leaves space for the gap after it", () => {
  const text = "www.example.org/a … 08000071020 noon. www.example.org/a Works noon. noon. Sorry! Sorry!";
  expect(shortened(text, 74)).toMatch(/ noon\. …$/);
});

test("no text passes its length, or has a word or a number cut short", () => {
  const word = fc.constantFrom("Works", "until", "noon.", "Sorry!", "www.example.org/a", "08000071020", "…");
  fc.assert(
    fc.property(fc.array(word, { maxLength: 150, size: "max" }), fc.integer({ min: 60, max: 400 }), (words, length) => {
      const short = shortened(words.join(" "), length);
      expect(short.length).toBeLessThanOrEqual(length);
      expect(["", "…", ...words]).toEqual(expect.arrayContaining(short.split(" ")));
    }),
  );
});
