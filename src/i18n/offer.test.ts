import { expect, test } from "vitest";
import { wordingOf } from "./catalogue.ts";
import { agreedNotice, fareIn, termsIn } from "./offer.ts";

const [en, de] = [wordingOf("en"), wordingOf("de")];

test("our phrases are worded for the reader, and a seller's words stay, marked where they are foreign", () => {
  const fee = {
    code: "after_sales_fee",
    amount: { minor: 500, currency: "EUR" },
    until: Date.parse("2027-03-10T07:00Z"),
    zone: "Europe/Berlin",
  };
  const phrasing = { fareName: "Flex", labels: [], terms: { refund: [{ code: "for_return" }, "Until noon.", fee] } };
  const offer = { fareName: "Flex", terms: {}, phrasing, language: "en" };
  expect(termsIn(offer, de)).toEqual([
    [
      "refund",
      [
        "Rückfahrt:",
        { text: "Until noon.", language: "en" },
        "Gebühr von 5,00\u00a0€ je Fahrkarte bis 10. März 2027 um 08:00.",
      ],
    ],
  ]);
  expect(termsIn(offer, en)[0][1][1]).toBe("Until noon.");
});

test("an offer that was stored without phrases reads as it was stored", () => {
  const terms = { refund: "Not refundable." };
  expect(fareIn({ fareName: "Saver", terms }, de)).toEqual({ name: "Saver", terms });
});

test.each([
  ["in this language", { language: "fr", consent: { language: "de" } }, undefined],
  ["before a consent named its language", { language: "de" }, undefined],
  ["in another language", { language: "de", consent: { language: "tr" } }, "auf Türkisch"],
  ["in a language that is gone", { language: "zu" }, "auf Zulu"],
  ["in the dialog of a direct booking", { language: "de", direct: {} }, "auf Englisch"],
])("the notice that was agreed to %s is never passed off as another", (_, order, remark) => {
  expect(agreedNotice({ ...order, consent: { notice: "As shown.", ...order.consent } }, de)).toEqual(
    remark ? [de.pages.checkout.contractsNotice, expect.stringContaining(remark)] : ["As shown."],
  );
});
