import { describe, expect, test } from "vitest";
import { LANGUAGES, wordingOf } from "../i18n/catalogue.ts";
import { emailFor } from "./compose.ts";
import { baseUrl, chf, confirmedOrder, operator, PDF, refundedOrder, undoneOrder } from "./testing/order.ts";

const write = (order, kind, id = "M1") =>
  emailFor(order, { id, kind, refundId: "q_1", tries: 0, due: 0 }, { baseUrl, operator });
const textOf = async (order, kind) => (await write(order, kind)).text;

const LINK = "https://tickets.example.org/booking/PN-7K3M9Q2W5X8Z4B6D/key/mailed-secret";
const ORDERS = { tickets: confirmedOrder, link: confirmedOrder, refund: refundedOrder, undone: undoneOrder };

describe.each(LANGUAGES)("in %s", (language) => {
  const { email: words, pages } = wordingOf(language);

  test("a link to the buyer's own computer says what to do while Perron does not run", async () => {
    const order = confirmedOrder({ language });
    const local = await emailFor(order, { id: "M1", kind: "link" }, { baseUrl: "http://127.0.0.1:20000", operator });
    expect(local.text).toContain(pages.local);
    expect(await textOf(order, "link")).not.toContain(pages.local);
  });

  test.each(Object.keys(ORDERS))("%s is whole, holds no other secret, and says when it is a test", async (kind) => {
    const live = await write(ORDERS[kind]({ language }), kind);
    const trial = await write(ORDERS[kind]({ language, test: true }), kind);
    expect(live.to).toBe("seyma@example.org");
    expect(live.subject).toBe(`${words[kind].subject}: London St Pancras → Zürich HB`);
    expect(trial.subject).toBe(`[TEST] ${live.subject}`);
    expect(live.html).toContain(`<html lang="${language}">`);
    expect(live.html.match(/https?:[^"<\s]+/g) ?? []).toEqual(kind === "undone" ? [] : [LINK]);
    for (const part of ["text", "html"]) {
      expect(live[part]).toContain("PN-7K3M9Q2W5X8Z4B6D");
      expect(live[part]).toContain("help@example.org");
      expect(live[part].includes(LINK)).toBe(kind !== "undone");
      expect(live[part].includes("QXZ741")).toBe(kind === "tickets");
      expect(live[part]).not.toMatch(/undefined|NaN|\[object|checkout-secret|browser-secret|-token|TEST/);
      expect(trial[part]).toContain(pages.testBanner);
    }
  });
});

test.each([
  ["en", "20 March 2027", "CHF 207.90"],
  ["de", "20. März 2027", "207,90 CHF"],
  ["fr", "20 mars 2027", "207,90 CHF"],
  ["it", "20 marzo 2027", "207,90 CHF"],
  ["tr", "20 Mart 2027", "CHF 207,90"],
])("dates and amounts are local in %s", async (language, date, total) => {
  const text = await textOf(confirmedOrder({ language }), "tickets");
  expect(text).toContain(date);
  expect(text).toContain(total);
});

test("the id is the same for a repeat, and does not give the reference away", async () => {
  const other = confirmedOrder({ reference: "PN-0000000000000000" });
  const idOf = async (order, id) => (await write(order, "link", id)).id;
  const id = await idOf(confirmedOrder(), "M1");
  expect(id).toMatch(/^[0-9a-f]{16}-M1$/);
  expect(await idOf(confirmedOrder(), "M1")).toBe(id);
  expect(await idOf(other, "M1")).not.toBe(id);
});

describe("tickets", () => {
  test("gives each stop's own time, dates an overnight arrival, and names travellers and terms", async () => {
    const text = await textOf(confirmedOrder(), "tickets");
    expect(text).toContain("09:31 London St Pancras, Platform 5\n12:49 Paris Gare du Nord\n");
    expect(text).toMatch(/22:40 Zürich HB, Platform 12\n07:15 Paris Gare du Nord \(Sun,? 28 March 2027\)/);
    expect(text).toContain("T1 · Şeyma O'Neil\nCarrier’s reference: QXZ741\n\nT2 · Łukasz Dvořák");
    expect(text).toContain("Check-in\nGates close 30 min early.");
    expect(text).toContain("Each ticket is a contract of its own, as shown.");
  });

  test("marks a ride that the ticket is not valid on", async () => {
    const order = confirmedOrder();
    order.offer.uncovered = [{ journey: 0, leg: 2 }];
    expect((await textOf(order, "tickets")).match(/.*\n.*Not included/g)).toEqual([
      "18:26 Zürich HB, Platform 16\n⚠ Not included",
    ]);
  });

  test("attaches the seller's documents unchanged, a receipt and the calendar", async () => {
    const order = confirmedOrder();
    order.tickets[0].documents.push(
      { mediaType: "Image/PNG; x=y", base64: "AA==" },
      { mediaType: "image/png\r\nBcc: x", base64: "" },
    );
    const { attachments } = await write(order, "tickets");
    expect(attachments.map(({ name, mediaType }) => `${name} ${mediaType}`)).toEqual([
      "ticket-T1.pdf application/pdf",
      "ticket-T1-2.png image/png",
      "ticket-T1-3.bin application/octet-stream",
      "receipt-PN-7K3M9Q2W5X8Z4B6D.html text/html; charset=utf-8",
      "journey.ics text/calendar; charset=utf-8",
    ]);
    expect(attachments[0].bytes).toEqual(PDF);
  });

  test("does not claim a ticket file that there is not", async () => {
    const order = confirmedOrder();
    order.tickets[0].documents = [];
    expect(await textOf(order, "tickets")).toContain("The seller supplied no ticket file.");
  });

  test("sent late, does not pass off refunded tickets as good", async () => {
    const order = refundedOrder();
    expect(await textOf(order, "tickets")).toContain("Łukasz Dvořák (cancelled, no longer valid)");
    order.tickets[0].refunded = true;
    expect(await textOf(order, "tickets")).not.toContain("is confirmed");
  });
});

test.each([
  ["money", {}, "CHF 55.00 has been refunded."],
  ["a voucher", { kind: "voucher" }, "a voucher worth £50.00. No money is paid back."],
  ["nothing", { amount: chf(0) }, "nothing is paid back."],
  ["money that bounced", { attention: { trouble: "repayment_refused" } }, "cannot yet confirm"],
])("a refund of %s says so", async (what, fields, said) => {
  const text = await textOf(refundedOrder(fields), "refund");
  expect(text).toContain(said);
  expect(text.includes("has been refunded")).toBe(what === "money");
  expect(text).toContain("no longer valid:\n\nT2 · Łukasz Dvořák\n\n");
  expect(text).toContain("Your other tickets are not affected.");
});

test.each([
  ["a charge", {}, "CHF 207.90 has been refunded"],
  [
    "a wrong amount",
    { ending: "wrong_amount", paid: { amount: chf(100), charged: true } },
    "CHF 1.00 has been refunded",
  ],
  ["a reservation", { paid: { amount: chf(20_790), charged: false } }, "CHF 207.90 was reserved but not charged"],
  ["what the operator settled", { settledByHand: true, paid: undefined }, "dealt with any payment separately"],
  ["an order that late money reopened", { state: "unwinding" }, "cannot yet confirm"],
  ["a refund that bounced", { attention: { trouble: "repayment_refused" } }, "cannot yet confirm"],
])("undone tells of %s and claims no more", async (_, fields, said) => {
  const order = undoneOrder(fields);
  const { text, attachments } = await write(order, "undone");
  expect(text).toContain(said);
  expect(text).toContain(wordingOf("en").email.undone.why[order.ending]);
  expect(text.match(/has been refunded|not charged|separately|cannot yet confirm/g)).toHaveLength(1);
  expect(attachments).toEqual([]);
});

test("outside text stays text in subject, body and receipt", async () => {
  const odd = 'A & "B" <img src=x> <script\r\nBcc: x@example.org\u202e 1 < 2';
  const order = confirmedOrder();
  const [first] = order.offer.journeys[0].legs;
  first.from.stop = { ...first.from.stop, name: odd };
  first.line = order.offer.fareName = order.offer.terms.refund = order.offer.lines[0].label = odd;
  order.details.travellers[0].lastName = order.tickets[0].carrierReference = odd;
  const { subject, text, html, attachments } = await write(order, "tickets");
  expect(subject).not.toMatch(/[\r\n\u202e]/);
  expect(text).not.toMatch(/^Bcc|\u202e/m);
  for (const page of [html, attachments[1].bytes.toString()]) {
    expect(page).not.toMatch(/<img|<script|\u202e/);
    expect(page).toContain("A &#38; &#34;B&#34;");
    expect(page).toContain("1 &#60; 2");
  }
});

test("an order whose language is no longer in the list is written to in English", async () => {
  const { subject, html, attachments } = await write(confirmedOrder({ language: "zu" }), "tickets");
  expect(subject).toMatch(/^Your tickets/);
  expect(html).toContain('<html lang="en">');
  expect(attachments.at(-1).name).toBe("journey.ics");
});

test("a seller's own words are marked with their language", async () => {
  const order = confirmedOrder({ language: "de" });
  const { html, text } = await write({ ...order, offer: { ...order.offer, language: "en" } }, "tickets");
  expect(html).toContain('Check-in<br><span lang="en">Gates close 30 min early.</span>');
  expect(text).toContain("Flex Plus · 2. Klasse · Sitzplatz");
});
