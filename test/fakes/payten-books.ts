import { DAY } from "../../src/model/time.ts";

export const error = (errorCode, more = {}) => ({
  responseCode: "99",
  responseMsg: "Declined",
  errorCode,
  errorMsg: "Declined for cardholder Test Traveler",
  ...more,
});
export const approved = (more = {}) => ({ responseCode: "00", responseMsg: "Approved", ...more });

export const minorOf = (decimal) => Math.round(Number(decimal) * 100);
const sum = (list) => list.reduce((total, { minor }) => total + minor, 0);

/** Payten's transactions. Nothing is de-duplicated, and the day is settled at midnight UTC. */
export function paytenBooks(clock) {
  const transactions = [];
  const standing = (list, ...types) => list.filter(({ type, status }) => types.includes(type) && status === "AP");
  const of = (paymentId) => transactions.filter((transaction) => transaction.paymentId === paymentId);
  const refundsOf = ({ paymentId }) => standing(of(paymentId), "REFUND", "PTREFUND");

  function record({ paymentId, customer, currency }, type, minor, status = "AP") {
    const pgTranId = `27032FAKE${String(transactions.length + 1).padStart(8, "0")}`;
    transactions.push({ paymentId, customer, currency, type, minor, status, pgTranId, at: clock() });
    return transactions.at(-1);
  }

  function done(original, type, minor) {
    const { pgTranId, currency, paymentId } = record(original, type, minor);
    return approved({ action: type, amount: minor / 100, currency, merchantPaymentId: paymentId, pgTranId });
  }

  const onTransaction = (act) => (form) => {
    if (!form.PGTRANID && !form.MERCHANTPAYMENTID) return error("ERR10010", { violatorParam: "PGTRANID" });
    const found = form.PGTRANID
      ? transactions.filter(({ pgTranId }) => pgTranId === form.PGTRANID)
      : of(form.MERCHANTPAYMENTID).filter(({ status }) => status !== "FA");
    if (found.length > 1) return error("ERR10100");
    return found[0] ? act(found[0], form) : error("ERR10030");
  };

  const actions = {
    QUERYTRANSACTION({ MERCHANTPAYMENTID }) {
      const transactionList = of(MERCHANTPAYMENTID).map((transaction) => ({
        pgTranId: transaction.pgTranId,
        pgOrderId: transaction.paymentId,
        timeCreated: new Date(transaction.at).toISOString().replace("T", " ").replace("Z", ""),
        amount: transaction.minor / 100,
        transactionStatus: transaction.status,
        currency: transaction.currency,
        transactionType: transaction.type,
        cardOwnerMasked: "T*** T*******",
        customerId: transaction.customer,
      }));
      return approved({
        merchantPaymentId: MERCHANTPAYMENTID,
        transactionCount: String(transactionList.length),
        totalTransactionCount: "0",
        transactionList,
      });
    },
    POSTAUTH: onTransaction((original, { AMOUNT }) => {
      if (original.type !== "PREAUTH" || original.status !== "AP") return error("ERR10035");
      const minor = AMOUNT ? minorOf(AMOUNT) : original.minor;
      if (minor <= 0 || minor > original.minor) return error("ERR10036");
      original.status = "PA";
      return done(original, "POSTAUTH", minor);
    }),
    VOID: onTransaction((original) => {
      const isSettled = original.type !== "PREAUTH" && Math.floor(clock() / DAY) > Math.floor(original.at / DAY);
      const stands = standing([original], "SALE", "PREAUTH", "POSTAUTH").length > 0;
      if (!stands || isSettled || refundsOf(original).length > 0) return error("ERR10033");
      original.status = "VD";
      return done(original, "VOID", original.minor);
    }),
    REFUND: onTransaction((original, { AMOUNT, CURRENCY }) => {
      if (standing([original], "SALE", "POSTAUTH").length === 0) return error("ERR10031");
      if (CURRENCY !== original.currency) return error("ERR10017");
      const minor = minorOf(AMOUNT);
      if (!(minor > 0) || minor > original.minor - sum(refundsOf(original))) return error("ERR10032");
      return done(original, minor === original.minor ? "REFUND" : "PTREFUND", minor);
    }),
  };

  /** In minor units, over all of a customer's payments. What was voided counts only in `voided`. */
  function audit(customer) {
    const list = transactions.filter((transaction) => transaction.customer === customer);
    const captures = standing(list, "SALE", "POSTAUTH");
    return {
      held: sum(standing(list, "PREAUTH")),
      captures: captures.length,
      captured: sum(captures),
      refunded: sum(standing(list, "REFUND", "PTREFUND")),
      voided: sum(list.filter(({ type, status }) => type !== "PREAUTH" && status === "VD")),
    };
  }

  const isPaid = (paymentId) => of(paymentId).some(({ status }) => status !== "FA");
  return { actions, record, audit, isPaid };
}
