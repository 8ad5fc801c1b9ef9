import { expect, test } from "vitest";
import { priceOf } from "../booking/checkout/price.ts";
import { erase } from "../booking/orders/records.ts";
import { CATALOGUES, LANGUAGES } from "../i18n/catalogue.ts";
import { receiptOf } from "./receipt.ts";
import { chf, confirmedOrder, gbp, operator, refundedOrder } from "./testing/order.ts";

const pageOf = (order) => receiptOf(order, operator).bytes.toString();
const rowsOf = (order) =>
  [...pageOf(order).matchAll(/<th [^>]*>(.*?)<\/th><td [^>]*>(.*?)<\/td>/g)].map(([, label, value]) => [label, value]);

test("shows how the total came about", () => {
  expect(rowsOf(confirmedOrder())).toEqual([
    ["Adult · Şeyma O'Neil", "£120.00"],
    ["Child · Łukasz Dvořák", "£60.00"],
    ["Tickets", "£180.00"],
    ["Tickets in CHF", "CHF 198.00"],
    ["Service fee (5%)", "CHF 9.90"],
    ["Total", "CHF 207.90"],
  ]);
  expect(pageOf(confirmedOrder())).toMatch(/PN-7K3M9Q2W5X8Z4B6D.*Date of purchase<br>Mon,? 1 February 2027/s);
  expect(pageOf(confirmedOrder())).toMatch(/1 EUR = 0\.85 GBP = 0\.935 CHF, .* 29 January 2027/);
});

test.each([
  [19_000, "£10.00"],
  [17_500, "-£5.00"],
])("still adds up when the hold cost %i and not what was offered", (minor, change) => {
  const rows = rowsOf(confirmedOrder({ price: priceOf(gbp(minor), 5) }));
  expect(rows[2]).toEqual(["Price change at booking", change]);
  expect(rows.slice(3).map(([label]) => label)).toEqual(["Tickets", "Service fee (5%)", "Total"]);
});

test.each([
  [{}, ["Refunded · T2", "CHF 55.00"]],
  [{ stage: "cancelled" }, ["Refund under way · T2", "CHF 55.00"]],
  [{ kind: "voucher" }, ["Voucher · T2", "£50.00"]],
  [{ amount: chf(0) }, ["Cancelled without refund · T2", "CHF 0.00"]],
  [{ stage: "refused" }, ["Total", "CHF 207.90"]],
  [{ stage: "asked" }, ["Total", "CHF 207.90"]],
])("with a refund %j it ends in %j", (fields, row) => {
  expect(rowsOf(refundedOrder(fields)).at(-1)).toEqual(row);
});

test.each(LANGUAGES)("in %s it has the operator and the notice as agreed, and needs or reveals nothing", (language) => {
  const order = refundedOrder({ language, test: true });
  order.consent.notice = CATALOGUES[language === "en" ? "fr" : "en"].pages.checkout.contractsNotice;
  const page = pageOf(order);
  expect(page).toContain("Example Rail Shop");
  expect(page).toContain("[TEST]");
  expect(page).toContain(order.consent.notice);
  expect(page).not.toMatch(/http|src=|href=|secret|QXZ|undefined|NaN/);
});

test("outlasts erasure, without the names", () => {
  const rows = rowsOf(erase(confirmedOrder(), 0));
  expect(rows[0]).toEqual(["Adult", "£120.00"]);
  expect(rows.at(-1)).toEqual(["Total", "CHF 207.90"]);
});
