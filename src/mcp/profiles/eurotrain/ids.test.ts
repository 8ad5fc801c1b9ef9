import { expect, test } from "vitest";
import { newId } from "../../../booking/offers/offer-store.ts";
import { newReference, tidyReference } from "../../../booking/orders/secrets.ts";
import { bookingReferenceOf, newSearchId, offerIdOf, offerRefOf } from "./ids.ts";

test.each(["o_000000000000", "o_zzzzzzzzzzzz", "o_0a1h9jkmnp5v", newId("o")])(
  "an offer_ref leads back to its offer only with its own search (%#)",
  (id) => {
    for (const search of ["search_0000000000000000", "search_ffffffffffffffff", newSearchId()]) {
      const ref = offerRefOf(id, search);
      expect(ref).toMatch(/^offer_[0-9a-f]{16}$/);
      expect(offerIdOf(ref, search)).toBe(id);
      expect(offerIdOf(ref, `search_${search[7] === "8" ? "9" : "8"}${search.slice(8)}`)).not.toBe(id);
    }
  },
);

test("a reference is read with either prefix or none, also if its own characters begin like one", () => {
  for (const reference of [newReference(), "PN-ET3M9QX2TB5HW8RD"]) {
    const spellings = [reference, bookingReferenceOf(reference).toLowerCase(), reference.slice(3)];
    expect(spellings.map(tidyReference)).toEqual([reference, reference, reference]);
  }
});
