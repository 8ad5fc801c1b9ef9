import { afterAll, describe, expect, test } from "vitest";
import { CATALOGUES } from "../src/i18n/catalogue.ts";
import { once } from "../src/lib/once.ts";
import { linksOn, newBuyer, textOf } from "./support/buyer.ts";
import { connect } from "./support/client.ts";
import { folderWithLine, sellingAt } from "./support/market.ts";
import { pdfText } from "./support/pdf.ts";
import { startSmtp } from "./support/smtp.ts";
import { wordsOf } from "./support/words.ts";

const TRIP = { from: "Altstadt", to: "Bergheim", time: "2027-03-10T07:00", refundable: true };
const PARTY = [{ age: 41 }, { age: 4 }];
/** Names, codes and addresses, which are the same in every language. */
const UNTRANSLATED = "perron łukasz dvořák altstadt bergheim pdf test html ics".split(" ");
/** What these languages spell as English does. */
const SHARED = { de: ["link", "mail", "min", "was"], tr: [] };

const smtp = await startSmtp();
const env = { ...sellingAt(), PERRON_SMTP_URL: smtp.url, PERRON_MAIL_FROM: "tickets@example.org" };
const perron = await connect({ args: ["--sources", "feeds"], dataDir: await folderWithLine(), env });
afterAll(async () => {
  await perron.close();
  await smtp.close();
});

/** With what only a screen reader says, and without the names of the languages to switch to. */
function readOn({ html }) {
  const shown = html.replace(/(<nav[^>]*>).*?<\/nav>/s, "$1");
  return [textOf({ html: shown }), ...[...shown.matchAll(/aria-label="([^"]*)"/g)].map(([, label]) => label)].join(" ");
}

function readIn({ name, bytes }) {
  const text = bytes.toString();
  if (name.endsWith(".pdf")) return `${name} ${pdfText(bytes)}`;
  if (name.endsWith(".html")) return `${name} ${readOn({ html: text })}`;
  const values = text.replaceAll("\r\n ", "").match(/(?<=^(SUMMARY|LOCATION|DESCRIPTION):).*/gm);
  return `${name} ${values.join(" ").replaceAll("\\n", " ")}`;
}

const readMail = ({ subject, text, html, attachments }) =>
  [
    subject,
    text,
    readOn({ html }),
    ...attachments.map((one) => readIn({ name: one.filename, bytes: one.content })),
  ].join(" ");

/**
 * All that a buyer reads, from the checkout to a refund, when the assistant names no language. With `switchTo`, they
 * change it on the booking page, and what they read before does not count.
 */
async function purchase(browser: string, switchTo?: string) {
  const { offers } = await perron.ask("get_offers", { ...TRIP, travellers: PARTY });
  const { reference, checkout_url } = await perron.ask("start_checkout", { offer_id: offers[0].id });
  const buyer = newBuyer({}, undefined, { "accept-language": browser });
  const mailed = async (...others) => smtp.received((mail) => mail.text.includes(reference) && !others.includes(mail));

  const checkout = await buyer.open(checkout_url);
  const payment = await buyer.checkOut(checkout_url);
  const paid = await buyer.pay(payment);
  const tickets = await mailed();
  const booking = switchTo ? await buyer.switchLanguage(paid, switchTo) : paid;
  const downloads = linksOn(booking).filter((link) => /\/(tickets|receipt|calendar)/.test(link));
  const files = await Promise.all(downloads.map((link) => buyer.open(link)));
  const missing = await buyer.open(`${booking.url}/nothing`);
  const quote = await buyer.submit(booking);
  const refunded = await buyer.settled(await buyer.submit(quote));

  const named = ({ headers, bytes }) => ({ name: /"(.*)"/.exec(headers.get("content-disposition"))[1], bytes });
  return {
    ...(!switchTo && { checkout: readOn(checkout), payment: readOn(payment), tickets: readMail(tickets) }),
    booking: readOn(booking),
    files: files.map(named).map(readIn).join(" "),
    missing: readOn(missing),
    quote: readOn(quote),
    refunded: readOn(refunded),
    refund: readMail(await mailed(tickets)),
  };
}

describe("a purchase for which the assistant names no language", () => {
  const inEnglish = once(() => purchase("en-US,en;q=0.9"));

  test("is in English for an English browser", async () => {
    const english = await inEnglish();
    for (const part of ["checkout", "tickets", "booking", "files"]) {
      expect(english[part]).toContain("Refunded in full until the day before travel, less 20%");
    }
  });

  test.each([
    ["de", "zu,de-CH;q=0.8,en;q=0.5", undefined],
    ["tr", "tr-TR", undefined],
    ["de", "en", "de"],
    ["tr", "en", "tr"],
  ])("has no English of ours in %s, with the browser in %s and the switch at %s", async (language, ...how) => {
    const read = await purchase(...how);
    const englishWords = new Set(wordsOf(Object.values(await inEnglish()).join(" ")));
    const allowed = [...UNTRANSLATED, ...SHARED[language]];
    for (const [part, text] of Object.entries(read)) {
      const left = wordsOf(text).filter((word) => englishWords.has(word) && !allowed.includes(word));
      expect.soft([...new Set(left)], part).toEqual([]);
    }
    const { fares, sandbox } = CATALOGUES[language];
    for (const words of [fares.two_bags, sandbox.ticket.explanation]) expect(read.files).toContain(words);
  });
});

test("a reply has the fare in the language asked for, and otherwise in English", async () => {
  const fareIn = async (language) => {
    const { offers } = await perron.ask("get_offers", { ...TRIP, language });
    const { terms } = await perron.ask("get_offer_terms", { offer_id: offers[0].id });
    return [offers[0].fare_name, terms.baggage];
  };
  expect(await fareIn(undefined)).toEqual(["Flexible", "Two bags and one piece of hand luggage for each traveller."]);
  expect(await fareIn("fr-CH")).toEqual(["Tarif flexible", "Deux bagages et un bagage à main par personne."]);
});

test("a language that the assistant names goes before the browser's, if it is one of ours", async () => {
  const pageIn = async (language) => {
    const { offers } = await perron.ask("get_offers", TRIP);
    const { checkout_url } = await perron.ask("start_checkout", { offer_id: offers[0].id, language });
    const { html } = await newBuyer({}, undefined, { "accept-language": "tr" }).open(checkout_url);
    return /<html lang="(\w+)"/.exec(html)[1];
  };
  expect([await pageIn("en"), await pageIn("it"), await pageIn("zu")]).toEqual(["en", "it", "tr"]);
});
