import { expect, test } from "vitest";
import { lineMatcher } from "./line.ts";

test.each([
  ["ICE 597", { line: "ICE", number: "597" }, true],
  ["ice597", { line: "ICE 11", number: "597" }, true],
  ["597", { line: "ICE", number: "597" }, true],
  ["00597", { line: "ICE", number: "597" }, true],
  ["ICE", { line: "ICE 11" }, true],
  ["s1", { line: "S 1" }, true],
  ["Tram 11", { line: "11" }, true],
  ["11", { line: "Tram 11" }, true],
  ["1", { line: "11" }, false],
  ["1", { line: "S 1" }, false],
  ["10", { line: "100" }, false],
  ["IC 597", { line: "ICE", number: "597" }, false],
  ["IC", { line: "ICE" }, false],
  ["?", { line: "" }, false],
])("%s for %o is %s", (query, service, matches) => {
  expect(lineMatcher(query)(service)).toBe(matches);
});
