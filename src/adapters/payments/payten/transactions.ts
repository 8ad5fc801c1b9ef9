import * as z from "zod/v4";
import { moneyOf } from "../../../model/money.ts";
import type { PaymentState } from "../../../ports/booking/gateway.ts";
import { APPROVED, type Api, failure } from "./api.ts";

/** A failed attempt may lack anything but its status. */
const Transaction = z.object({
  transactionStatus: z.string(),
  transactionType: z.string().nullish(),
  pgTranId: z.string().nullish(),
  amount: z.union([z.number(), z.string()]).nullish(),
  currency: z.string().nullish(),
});
export type Transaction = z.infer<typeof Transaction>;

const Listing = z.object({
  merchantPaymentId: z.string().nullish(),
  transactionCount: z.coerce.number().nullish(),
  /** Can be 0 beside a list that is not empty. */
  totalTransactionCount: z.coerce.number().optional(),
  transactionList: z.array(Transaction).nullish(),
});

const NOT_FOUND = /^ERR1003[04]$/;

/** Every attempt, capture, void and refund of one payment. Throws rather than give a part of them. */
export const queryTransactions = (api: Api, merchantPaymentId: string, signal: AbortSignal): Promise<Transaction[]> =>
  api({
    action: "QUERYTRANSACTION",
    fields: { MERCHANTPAYMENTID: merchantPaymentId },
    signal,
    read(outcome, reply) {
      if (NOT_FOUND.test(outcome.errorCode ?? "")) return [];
      if (outcome.responseCode !== APPROVED) throw failure(outcome);
      const listing = Listing.parse(reply);
      const { transactionCount, totalTransactionCount = 0 } = listing;
      const list = listing.transactionList ?? (transactionCount === 0 ? [] : undefined);
      if (!list || list.length < Math.max(transactionCount ?? 0, totalTransactionCount)) {
        throw new Error("The list is not whole.");
      }
      if ((listing.merchantPaymentId ?? merchantPaymentId) !== merchantPaymentId) {
        throw new Error("The list is of another payment.");
      }
      return list;
    },
  });

/** What a payment's transactions add up to. */
export interface PaymentSummary {
  /** Undefined if nothing was paid and nothing is being decided: then it depends on the page. */
  state?: PaymentState;
  /** Of the transaction that holds or took the money, which a capture, void or refund names. */
  pgTranId?: string;
}

type Kind = "sale" | "preauth" | "capture" | "void" | "refund";
type Stage = "approved" | "captured" | "voided" | "undecided";

interface Entry {
  kind: Kind;
  stage: Stage;
  minor: number;
  pgTranId?: string;
}

const KINDS = new Map<unknown, Kind>([
  ["SALE", "sale"],
  ["PREAUTH", "preauth"],
  ["POSTAUTH", "capture"],
  ["VOID", "void"],
  ["REFUND", "refund"],
  ["PTREFUND", "refund"],
]);
const STAGES = new Map<string, Stage>([
  ["AP", "approved"],
  ["PA", "captured"],
  ["VD", "voided"],
  ...["IP", "MR", "WFA", "WLA"].map((status) => [status, "undecided"] as const),
]);
const FAILED = ["FA", "CA", "RJ"];

const UNCLEAR: PaymentSummary = { state: { status: "unclear" } };
const OPEN: PaymentSummary = { state: { status: "open" } };
const CLOSED: PaymentSummary = { state: { status: "closed" } };

/** No entry tells the state by itself: a refunded sale still reads as approved. Their order means nothing. */
export function fold(transactions: readonly Transaction[]): PaymentSummary {
  const counted = transactions.filter(({ transactionStatus }) => !FAILED.includes(transactionStatus));
  if (counted.length === 0) return {};
  const [currency, ...others] = new Set(counted.flatMap((transaction) => transaction.currency || []));
  if (!currency || others.length > 0) return UNCLEAR;
  const entries = counted.map((transaction) => entryOf(transaction, currency));
  return entries.every((entry) => entry !== undefined) ? summaryOf(entries, currency) : UNCLEAR;
}

function entryOf(transaction: Transaction, currency: string): Entry | undefined {
  const kind = KINDS.get(transaction.transactionType);
  const stage = STAGES.get(transaction.transactionStatus);
  if (!kind || !stage || (stage === "captured" && kind !== "preauth")) return undefined;
  try {
    // A void is asked for without an amount, so it may be listed without one.
    const { minor } = moneyOf(transaction.amount ?? (kind === "void" ? 0 : ""), currency);
    return minor < 0 ? undefined : { kind, stage, minor, pgTranId: transaction.pgTranId ?? undefined };
  } catch {
    return undefined;
  }
}

function summaryOf(entries: Entry[], currency: string): PaymentSummary {
  const all = (kinds: Kind[], ...stages: Stage[]) =>
    entries.filter(({ kind, stage }) => kinds.includes(kind) && stages.includes(stage));
  const [payment, ...morePayments] = all(["sale", "preauth"], "approved", "captured");
  const [capture, ...moreCaptures] = all(["capture"], "approved");
  const refunded = sum(all(["refund"], "approved"));
  const refunding = sum(all(["refund"], "undecided"));
  const hasRefunds = refunded + refunding > 0;
  const voids = unmatchedVoids(entries);
  const isDeciding = all(["sale", "preauth", "capture"], "undecided").length > 0;
  // Undoing one attempt does not stop another from taking money.
  const undone = isDeciding ? OPEN : CLOSED;
  if (morePayments.length + moreCaptures.length > 0 || (capture && payment?.kind !== "preauth")) return UNCLEAR;

  if (!payment) {
    if (hasRefunds || voids.some(({ minor }) => minor > 0)) return UNCLEAR;
    if (all(["sale", "preauth"], "undecided").length > 0) return OPEN;
    return all(["sale", "preauth"], "voided").length > 0 ? undone : UNCLEAR;
  }

  const { minor, pgTranId } = capture ?? payment;
  const amount = { minor, currency };
  if (voids.length > 0) {
    const isVoided = voids.every((entry) => entry.stage === "approved" && covers(entry, minor));
    return isVoided && !hasRefunds ? undone : UNCLEAR;
  }
  if (payment.kind === "sale" || capture) {
    if (refunded + refunding > minor) return UNCLEAR;
    const isVoiding = all(["void"], "undecided").length > 0;
    return {
      state: { status: "charged", amount, refunded, refunding: isVoiding ? minor - refunded : refunding },
      pgTranId,
    };
  }

  if (hasRefunds) return UNCLEAR;
  const isHeld = payment.stage === "approved" || all(["capture"], "undecided").length > 0;
  if (isHeld) return { state: { status: "authorised", amount }, pgTranId };
  return all(["capture"], "voided").length > 0 ? undone : UNCLEAR;
}

/** A void may show as a mark on what it undid, as an entry of its own, or as both. These are the ones without a mark. */
function unmatchedVoids(entries: Entry[]): Entry[] {
  const voids = entries.filter(({ kind, stage }) => kind === "void" && stage !== "undecided");
  for (const marked of entries.filter(({ kind, stage }) => kind !== "void" && stage === "voided")) {
    const index = voids.findIndex((entry) => covers(entry, marked.minor));
    if (index >= 0) voids.splice(index, 1);
  }
  return voids;
}

const covers = (voiding: Entry, minor: number): boolean => voiding.minor === 0 || voiding.minor === minor;

const sum = (entries: Entry[]): number => entries.reduce((total, { minor }) => total + minor, 0);
