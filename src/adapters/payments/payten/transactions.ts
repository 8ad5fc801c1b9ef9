import { z } from "zod";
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
