import { expect, test } from "vitest";
import { fold } from "./transactions.ts";

/** `SALE AP 80.29, PTREFUND AP 10`. The amount is 80.29 EUR unless given. */
const listOf = (text) =>
  text.split(", ").map((entry) => {
    const [transactionType, transactionStatus, amount = "80.29", currency = "EUR"] = entry.split(" ");
    return { transactionType, transactionStatus, amount: Number(amount), currency, pgTranId: entry };
  });

const amount = { minor: 8029, currency: "EUR" };
const charged = (refunded = 0, refunding = 0) => ({ status: "charged", amount, refunded, refunding });
const authorised = { status: "authorised", amount };
const [open, closed, unclear] = ["open", "closed", "unclear"].map((status) => ({ status }));

test.for([
  ["SALE FA, SALE CA, SALE RJ", undefined],
  ...["IP", "MR", "WFA", "WLA"].map((status) => [`SALE FA, SALE ${status}`, open]),
  ["SALE FA, SALE AP", charged()],
  ["SALE AP, VOID FA, REFUND AP", charged(8029)],
  ["SALE AP, PTREFUND AP 0.1, PTREFUND AP 0.2, PTREFUND IP 5, PTREFUND FA 7", charged(30, 500)],
  ["SALE AP, PTREFUND VD 10, VOID AP 10", charged()],
  ["SALE AP, VOID IP", charged(0, 8029)],
  ["SALE VD", closed],
  ["SALE AP, VOID AP", closed],
  ["SALE AP, VOID AP 0", closed],
  ["SALE VD, VOID AP", closed],
  ["SALE VD, VOID VD", closed],
  ["SALE AP, VOID VD", unclear],
  ["SALE VD, SALE IP", open],
  ["SALE AP, VOID AP, SALE IP", open],
  ["PREAUTH VD, POSTAUTH IP", open],
  ["PREAUTH AP, VOID AP, POSTAUTH MR", open],
  ["PREAUTH PA, POSTAUTH VD, PREAUTH WFA", open],
  ["SALE VD, VOID AP, SALE AP", charged()],
  ["PREAUTH AP, POSTAUTH FA", authorised],
  ["PREAUTH PA, POSTAUTH IP", authorised],
  ["PREAUTH AP, POSTAUTH AP", charged()],
  ["PREAUTH PA 100, POSTAUTH AP", charged()],
  ["PREAUTH PA, POSTAUTH VD, VOID AP", closed],
  ["PREAUTH AP, POSTAUTH VD, VOID AP", authorised],
  ["PREAUTH PA", unclear],
  ["SALE AP, SALE AP", unclear],
  ["SALE XX", unclear],
  ["SALE AP, CHARGEBACK AP", unclear],
  ["SALE AP, VOID AP 10", unclear],
  ["SALE AP, PTREFUND AP 10 TRY", unclear],
  ["SALE AP, REFUND AP, PTREFUND AP 1", unclear],
  ["SALE AP 80.291", unclear],
  ["REFUND AP", unclear],
])("%s, in either order", ([text, state]) => {
  expect(fold(listOf(text)).state).toEqual(state);
  expect(fold(listOf(text).reverse()).state).toEqual(state);
});

test("names the transaction that has the money", () => {
  expect(fold(listOf("PREAUTH FA, PREAUTH AP")).pgTranId).toBe("PREAUTH AP");
  expect(fold(listOf("PREAUTH PA, POSTAUTH AP, PTREFUND AP 1")).pgTranId).toBe("POSTAUTH AP");
});
