import { expect, test } from "vitest";
import { operator, refundedOrder } from "../../../email/testing/order.ts";
import { wordingOf } from "../../../i18n/catalogue.ts";
import { refundPage } from "./booking.ts";

const view = { ...wordingOf("en"), operator, csrf: "", root: "", now: 0 };

test.each([
  ["money", ["CHF 11.00", "CHF 55.00"]],
  ["voucher", ["£10.00", "£50.00"]],
])("a refund as %s is offered in the currency that it comes in", (kind, expected) => {
  const order = refundedOrder({ kind });
  const body = String(refundPage(view, order, order.refunds[0]).body).replace(/\s/g, " ");
  expect([...body.matchAll(/<td>(.*?)<\/td>/g)].map(([, amount]) => amount)).toEqual(expected);
});
