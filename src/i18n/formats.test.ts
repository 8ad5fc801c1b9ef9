import { expect, test } from "vitest";
import { formats } from "./formats.ts";

test("a plural follows the language's own rules", () => {
  const forms = { one: "one", few: "few", other: "other" };
  const formsIn = (locale) => [0, 1, 2].map((count) => formats(locale).plural(count, forms));
  expect(formsIn("de")).toEqual(["other", "one", "other"]);
  expect(formsIn("fr")).toEqual(["one", "one", "other"]);
  // Polish has a form for none that is not given here.
  expect(formsIn("pl")).toEqual(["other", "one", "few"]);
});

test.each([
  ["en-GB", "T1, T2 and T3", "2.35%", "BILET"],
  ["de-DE", "T1, T2 und T3", "2,35\u00a0%", "BILET"],
  ["tr-TR", "T1, T2 ve T3", "%2,35", "BİLET"],
])("%s has its own lists, percentages and capitals", (locale, ...expected) => {
  const { list, percent, capitals } = formats(locale);
  expect([list(["T1", "T2", "T3"]), percent(2.35), capitals("Bilet")]).toEqual(expected);
});
