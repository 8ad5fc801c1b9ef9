import { accountsOf, stateOf, sum } from "../books.ts";

/** What the gateway's books say of every payment for one order. Amounts are minor units. */
export async function auditPayments(ledger, reference) {
  const accounts = await ledger.entries(accountsOf(reference));
  const captures = accounts.flatMap((account) => account.captures);
  const refunds = accounts.flatMap((account) => account.refunds);
  const authorised = accounts.map(stateOf).filter(({ status }) => status === "authorised");
  return {
    pages: accounts.length,
    approvals: accounts.filter(({ approved }) => approved).length,
    voids: accounts.filter(({ voided }) => voided).length,
    /** Still blocked on the buyer's card. */
    held: sum(authorised.map(({ amount }) => amount.minor)),
    captures: captures.length,
    captured: sum(captures),
    refunds: refunds.length,
    refunded: sum(refunds),
  };
}
