import { expect, test } from "vitest";
import { sameVehicle } from "./same-vehicle.ts";

/** Calls are "A 5": stops lie 5 km apart in the order of the alphabet, and times are minutes. */
const course = (line, calls, more) => ({
  mode: "regional",
  line,
  calls: calls.split(", ").map((call) => {
    const [name, minute] = call.split(" ");
    const moment = { planned: minute * 60_000 };
    return {
      stop: { name, position: { lat: name.charCodeAt(0) * 0.045, lon: 0 } },
      arrival: moment,
      departure: moment,
    };
  }),
  ...more,
});

test.each([
  ["under another name", course("ICE 10", "A 0, B 9"), course("ICE", "A 1, B 9, C 20", { number: "945" }), true],
  ["in another mode", course("U5", "A 0, B 9", { mode: "tram" }), course("U5", "A 0, B 9", { mode: "metro" }), true],
  ["the other way", course("RE 1", "A 0, B 2"), course("RE 1", "B 0, A 2"), false],
  ["coupled to it", course("ICE 549", "A 0, B 9"), course("ICE 559", "A 0, B 9"), false],
  ["a bus beside it", course("RE 1", "A 0, B 9"), course("RE 1", "A 0, B 9", { mode: "bus" }), false],
  ["the next one", course("S 1", "A 0, B 9"), course("S 1", "A 3, B 12"), false],
  ["one that it leads to", course("RE", "A 0, B 9"), course("RE", "B 10, C 20"), false],
  ["a row whose sign is on its way", course("IC", "A 0", { end: "Bern" }), course("EC", "A 0, Bern 9"), true],
  ["a row for elsewhere", course("IC", "A 0", { end: "Chur" }), course("EC", "A 0, Bern 9"), false],
])("%s", (_, one, other, isSame) => {
  expect(sameVehicle(one, [other]) === other).toBe(isSame);
});

test("a line that leaves both ways in one minute is told by its sign, or not at all", () => {
  const ways = [course("RE 1", "B 0, Aarau 9"), course("RE 1", "B 0, Chur 9")];
  expect(sameVehicle(course("RE 1", "B 0", { end: "Chur" }), ways)).toBe(ways[1]);
  expect(sameVehicle(course("RE 1", "B 0", { end: "Milano" }), ways)).toBeUndefined();
});
