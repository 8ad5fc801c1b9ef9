import { createHash } from "node:crypto";
import type { Money } from "../../../model/money.ts";
import type { Instant } from "../../../model/time.ts";
import type { PaymentState } from "../../../ports/booking/gateway.ts";
import type { Ledger } from "../../../ports/booking/sandbox.ts";

/** One payment page and all that came of it. It names no person and no order. */
export interface Account {
  format: 1;
  asked: Money;
  language: string;
  expires: Instant;
  chargesAtOnce: boolean;
  /** Declined, closed or lapsed: the page takes no more money. */
  closed?: boolean;
  approved?: Money;
  voided?: boolean;
  /** In minor units. A payment that is charged at once has one capture. */
  captures: number[];
  refunds: number[];
  /** Whether each capture or refund was accepted, by the digest of its key. */
  answers: Record<string, boolean>;
}

export const digest = (...parts: string[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

/** The ledger keys of an order's payments begin with this. */
export const accountsOf = (reference: string): string => `sandbox-payment:${digest(reference)}:`;

export const sum = (amounts: number[]): number => amounts.reduce((total, amount) => total + amount, 0);

export const close = (account: Account): Account => ({ ...account, closed: true });

/** A lapse is written down first, so that a process whose clock is behind cannot take money afterwards. */
export const amendAccount = (ledger: Ledger, entry: string, now: Instant, change: (account: Account) => Account) =>
  ledger.update<Account>(entry, (account) => {
    if (!account) throw new Error("The sandbox gateway has no such payment.");
    return change(now < account.expires ? account : close(account));
  });

export function approve(account: Account, amount = account.asked): Account {
  if (account.closed || account.approved) return account;
  return { ...account, approved: amount, captures: account.chargesAtOnce ? [amount.minor] : [] };
}

export function stateOf({ approved, closed, voided, captures, refunds }: Account): PaymentState {
  if (!approved) return { status: closed ? "closed" : "open" };
  if (voided) return { status: "closed" };
  if (captures.length === 0) return { status: "authorised", amount: approved };
  return { status: "charged", amount: { ...approved, minor: sum(captures) }, refunded: sum(refunds), refunding: 0 };
}

/** The most that can now be captured or refunded. */
export function roomFor(kind: "captures" | "refunds", account: Account): number {
  const state = stateOf(account);
  if (kind === "captures") return state.status === "authorised" ? state.amount.minor : 0;
  return state.status === "charged" ? state.amount.minor - state.refunded : 0;
}
