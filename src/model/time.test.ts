import fc from "fast-check";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { isoTime } from "./time.ts";

test("a time is written as Temporal writes it, whichever zone was asked about before", () => {
  const zone = fc.constantFrom("Europe/Berlin", "Europe/London", "America/St_Johns", "Asia/Kathmandu", "UTC");
  const instant = fc.integer({ min: Date.parse("2000-01-01"), max: Date.parse("2040-01-01") });
  const agrees = (at, zones) => {
    for (const one of zones) {
      const expected = Temporal.Instant.fromEpochMilliseconds(at).toString({ timeZone: one, smallestUnit: "second" });
      expect(isoTime(at, one)).toBe(expected);
    }
  };
  fc.assert(fc.property(instant, fc.array(zone, { minLength: 2, maxLength: 3 }), agrees), { seed: 1 });
});
