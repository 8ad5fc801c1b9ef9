import type { Ending, Trouble } from "../model/order.ts";

export const TROUBLES: Record<Trouble, string> = {
  sale_unknown: "It is not known whether the seller sold the ticket. Ask the seller.",
  payment_unknown: "The gateway does not say clearly what became of the payment. Look it up there.",
  capture_unknown: "The ticket is sold, and it is not known whether the payment was taken. Look it up at the gateway.",
  capture_refused: "The ticket is sold, but the gateway would not take the payment.",
  tickets_missing: "The sale is made, but the seller has not delivered the tickets. Ask the seller.",
  cancellation_unknown: "It is not known whether the seller took the tickets back. Ask the seller.",
  repayment_unknown: "The buyer is owed money, and it is not known whether it went back. Look it up at the gateway.",
  repayment_refused: "The buyer is owed money, and the gateway refused the refund or it bounced.",
  void_refused: "Money is held on the buyer's card, and the gateway would not let go of it.",
  mail_undelivered: "A mail to the buyer could not be sent. Check the mail server, then retry.",
  cannot_proceed: "A step keeps failing. Check that the order's seller and gateway are still set up, and see the log.",
};

export const ENDINGS: Record<Ending, string> = {
  expired: "the time ran out",
  sold_out: "the offer was sold out",
  seller_unavailable: "the seller did not answer",
  gateway_unavailable: "the gateway did not answer",
  not_paid: "the buyer did not pay",
  wrong_amount: "another amount was paid than was due",
  not_sold: "the seller did not sell",
  withdrawn: "it was deleted while pending",
  by_operator: "the operator gave it up",
};
