import { expect, test } from "vitest";
import { coachesOf } from "./coaches.ts";

test("places each coach in its sector, and skips empty platform and parked vehicles", () => {
  expect(coachesOf("@D,X,F,[(LK,1:14#BZ@C,%W2:13,-12):12#VR;NEW]@B,F,2")).toEqual([
    { sector: "D", features: ["locomotive"] },
    { sector: "D", number: "14", class: "first", features: ["business"] },
    { sector: "C", number: "13", class: "second", features: ["restaurant_closed"] },
    { sector: "C", number: "12", class: "mixed", features: ["bike_reservation", "closed"] },
  ]);
});

test("keeps a vehicle of an unknown type, and invents no sector", () => {
  expect(coachesOf("[ZZ:3,2]")).toEqual([
    { number: "3", features: [] },
    { class: "second", features: [] },
  ]);
});

test("refuses what it cannot count", () => {
  expect(() => coachesOf("[2,<b>]")).toThrow();
});
