import type { Money } from "./money.ts";
import type { SellerOffer } from "./offer.ts";
import type { Instant } from "./time.ts";

/** A question for the traveller, which the edge puts into their language. */
export type Dialog =
  | { code: "ask_place"; which: "from" | "to" | "stop" | "near" | "here" }
  | { code: "choose_place"; text: string; end?: "start" | "destination" }
  | { code: "open_checkout"; total: Money; isTest: boolean }
  | BookDialog
  | ({ code: "withdraw_booking"; reference: string } & Purchase)
  | CancelDialog;

export interface Way {
  from: string;
  to: string;
  leaves: Instant;
  zone: string;
}

interface Purchase {
  /** Out, and back. */
  ways: Way[];
  total: Money;
  isTest: boolean;
}

/** It names the offer, since an answer counts for any question that is the same. */
export interface BookDialog extends Purchase {
  code: "book_directly";
  offerId: string;
  offer: Pick<SellerOffer, "fareName" | "terms" | "phrasing" | "language" | "class" | "refundable" | "exchangeable">;
  uncovered: { from: string; to: string }[];
  names: string[];
  email?: string;
  isPending: boolean;
  /** The bookings that have one of these people on one of these trains already. */
  besides: string[];
}

/** It names the quote, for the same reason. */
export interface CancelDialog extends Purchase {
  code: "cancel_tickets";
  reference: string;
  quoteId: string;
  ticketIds: string[];
  ticketCount: number;
  amount: Money;
  penalty: Money;
  isVoucher: boolean;
  /** Absent where the operator's contract was billed. */
  serviceFee?: Money;
}
