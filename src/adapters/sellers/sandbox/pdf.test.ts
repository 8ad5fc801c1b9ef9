import { expect, test } from "vitest";
import { pdfText } from "../../../../test/support/pdf.ts";
import { CATALOGUES, LANGUAGES } from "../../../i18n/catalogue.ts";
import { DAY } from "../../../model/time.ts";
import { offersFor } from "./offers.ts";
import { ticketPdf } from "./pdf.ts";
import { purchaseOf } from "./purchase.ts";
import { ADULT, bound, DEPARTURE, detailsOf, LONDON, PARIS } from "./testing/journeys.ts";

async function printed(language, changes = {}) {
  const [, offer] = offersFor({ bounds: [bound(PARIS, LONDON)], party: [ADULT] }, DEPARTURE - DAY).value;
  const purchase = { ...purchaseOf(offer, detailsOf([ADULT]), "seed"), ...changes };
  const face = { purchase, name: "Şeyma Iğdır", carrierReference: "SBX1", price: offer.fare, issued: 0, language };
  return pdfText(await ticketPdf(face));
}

test.each(LANGUAGES)("a ticket in %s has its fare, and the font has all its letters", async (language) => {
  const text = await printed(language);
  expect(text).toContain(CATALOGUES[language].fares.flexible);
  expect(text).toContain("Şeyma Iğdır");
  expect(text).not.toContain("\0");
});

test("a Turkish ticket has Turkish capitals and dates", async () => {
  expect(await printed("tr")).toMatch(/GİDİŞ\n10\.03\.2027 .*SEYAHAT İÇİN GEÇERLİ DEĞİLDİR/s);
});

test("a sale that was stored without phrases is printed with the words that it has", async () => {
  expect(await printed("de", { phrasing: undefined })).toMatch(/TARIF\nFlexible\n.*Two bags/s);
});
