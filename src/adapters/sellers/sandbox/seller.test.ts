import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DAY } from "../../../model/time.ts";
import { faultsFrom } from "../../../ports/booking/sandbox.ts";
import { memoryLedger } from "../../store/testing/memory-orders.ts";
import { sandboxSeller } from "./seller.ts";
import { auditSales } from "./testing/audit.ts";
import { ADULT, BERN, bound, DEPARTURE, detailsOf, ZURICH } from "./testing/journeys.ts";

const MIDNIGHT = Date.parse("2027-03-10T00:00+01:00");
const newRequest = () => ({ key: randomUUID(), signal: new AbortController().signal });

async function openSandbox({ fare = "Flexible", party = [ADULT, ADULT], fail, ...options } = {}) {
  const time = { now: DEPARTURE - 7 * DAY };
  const ledger = memoryLedger();
  const makePdf = async () => new Uint8Array(1);
  const seller = sandboxSeller({ ledger, clock: () => time.now, faults: faultsFrom(fail), makePdf, ...options });
  const { value } = await seller.offers({ bounds: [bound(ZURICH, BERN)], party }, newRequest());
  const offer = value.find(({ fareName }) => fareName === fare);
  const holding = await seller.hold(offer, detailsOf(party), newRequest());
  return {
    seller,
    ledger,
    time,
    holding,
    books: () => auditSales(ledger, offer),
    buy: async (request = newRequest()) => (await seller.confirm(holding.hold, request)).sale,
  };
}

test("refunds in full until midnight, with a fee on the day, and not after departure", async () => {
  const { seller, time, buy } = await openSandbox();
  const sale = await buy();
  const quoteAt = (now) => {
    time.now = now;
    return seller.quoteRefund(sale, [1], newRequest());
  };
  const early = await quoteAt(MIDNIGHT - 1);
  expect(early).toMatchObject({ amount: { minor: 4310 }, penalty: { minor: 0 }, expires: MIDNIGHT });
  expect(await quoteAt(MIDNIGHT)).toMatchObject({ amount: { minor: 3448 }, penalty: { minor: 862 } });
  expect(await seller.refund(sale, early, newRequest())).toBe("refused");
  expect(await quoteAt(DEPARTURE)).toBeUndefined();
});

test("refunds no saver, and no ticket on a second quote", async () => {
  const saver = await openSandbox({ fare: "Saver" });
  expect(await saver.seller.quoteRefund(await saver.buy(), [0, 1], newRequest())).toBeUndefined();

  const { seller, buy } = await openSandbox();
  const sale = await buy();
  const [one, both] = [
    await seller.quoteRefund(sale, [0], newRequest()),
    await seller.quoteRefund(sale, [0, 1], newRequest()),
  ];
  expect(await seller.refund(sale, one, newRequest())).toBe("refunded");
  expect(await seller.refund(sale, both, newRequest())).toBe("refused");
});

test("without de-duplication, sells and refunds twice", async () => {
  const { seller, buy, books } = await openSandbox({ deduplicates: false, canBeAsked: false });
  const request = newRequest();
  await buy(request);
  const sale = await buy(request);
  const quote = await seller.quoteRefund(sale, [0], request);
  await seller.refund(sale, quote, request);
  await seller.refund(sale, quote, request);
  expect(await books()).toMatchObject({ sales: 2, sold: 17240, refunds: 2, refundedTickets: [0, 0] });
  expect(seller.findSale).toBeUndefined();
});

test("what it has called not sold stays so, though a clock is behind", async () => {
  const { seller, holding, time, buy } = await openSandbox();
  time.now = holding.hold.expires;
  expect(await seller.findSale(holding.hold, newRequest())).toEqual({ outcome: "not_sold" });
  time.now -= 1000;
  expect(await buy()).toBeUndefined();
});

test("gives its verdicts on order, and wants what the offer needs", async () => {
  expect((await openSandbox({ fail: "hold:dearer" })).holding.hold.fare.minor).toBe(9482);
  expect((await openSandbox({ fail: "hold:sold_out" })).holding.outcome).toBe("sold_out");
  expect((await openSandbox({ fail: "hold:bad_details" })).holding.outcome).toBe("bad_details");
  expect((await openSandbox({ party: [{ age: 35, cards: ["half_fare"] }] })).holding.outcome).toBe("bad_details");
  const { seller, holding } = await openSandbox({ fail: "confirm:refuse" });
  expect(await seller.confirm(holding.hold, newRequest())).toEqual({ outcome: "not_sold" });
  expect(await seller.findSale(holding.hold, newRequest())).toEqual({ outcome: "not_sold" });
});

test("issues a PDF for each traveller, and keeps names, places and references out of its books", async () => {
  const { seller, ledger, buy } = await openSandbox({ makePdf: undefined });
  const sale = await buy();
  const tickets = await seller.tickets(sale, newRequest());
  expect(await seller.tickets(sale, newRequest())).toEqual(tickets);
  const pdfs = tickets.map(({ documents }) => atob(documents[0].base64));
  expect(new Set(pdfs).size).toBe(2);
  for (const pdf of pdfs) expect(pdf).toMatch(/^%PDF-.*DejaVuSans/s);

  const references = tickets.map(({ carrierReference }) => carrierReference.slice(3).toLowerCase());
  expect(new Set(references).size).toBe(2);
  const books = JSON.stringify([sale.entry, await ledger.entries("")]).toLowerCase();
  for (const secret of ["dvořák", "example.org", "bern", ...references]) expect(books).not.toContain(secret);
});
