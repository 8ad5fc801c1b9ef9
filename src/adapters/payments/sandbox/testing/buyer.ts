import { amendAccount, approve, close } from "../books.ts";

/** Acts on a payment's page without HTTP. No callback is sent. */
export function sandboxBuyer({ ledger, clock }) {
  const act = (payment, change) => amendAccount(ledger, payment.token, clock(), change);
  return {
    /** With `amount`, the gateway takes that in place of what was asked. A closed page takes nothing. */
    approve: (payment, amount = undefined) => act(payment, (account) => approve(account, amount)),
    decline: (payment) => act(payment, close),
    /** An attempt that the bank decides after the page was closed. */
    approveLate: (payment) => act(payment, (account) => close(approve({ ...account, closed: false }))),
  };
}
