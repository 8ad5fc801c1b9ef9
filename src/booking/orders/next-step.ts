import type { Notice } from "../../model/notice.ts";
import { present } from "../../model/notice.ts";
import type { Ending, Order } from "../../model/order.ts";
import { bookingStatus } from "./status.ts";

/** What an order's status means for the traveller. */
export function nextStep(order: Order): Notice[] {
  const { state, ending, newPrice, refunds, details } = order;
  const isDirect = order.direct !== undefined;
  const status = bookingStatus(order);
  if (status === "needs_attention") return [{ code: "outcome_unknown" }];
  if (state === "cancelling") return [{ code: "awaiting_cancellation" }];
  if (isDirect && ending) return [whyDirectEnded(order, ending), { code: "nothing_charged", isDirect }];
  if (state === "held") return [{ code: "booking_held" }];
  if (state === "pending") return [{ code: "booking_pending" }];
  if (state === "withdrawing") return [{ code: "awaiting_withdrawal" }];

  const ended = ending && ({ code: "order_ended", ending } as const);
  const refusal = refunds.at(-1)?.stage === "refused" && ({ code: "cancellation_refused" } as const);
  switch (status) {
    case "awaiting_payment":
      if (state === "details") return [{ code: "awaiting_details" }];
      return [{ code: "awaiting_payment", newTotal: state === "repriced" ? newPrice?.total : undefined }];
    case "processing":
      return [{ code: "awaiting_ticket", isDirect }];
    case "confirmed":
      return present([{ code: "booked", isDirect, isMailed: Boolean(details?.email) }, refusal]);
    case "failed":
    case "expired":
      return present([ended, { code: "nothing_charged", isDirect: false }]);
    case "cancelled": {
      const hasVoucher = refunds.some(({ stage, seller }) => stage === "done" && seller.kind === "voucher");
      return [{ code: "tickets_cancelled", hasVoucher }];
    }
    case "refunding":
      return present([ended, { code: "refund_under_way", hadTickets: !ending }]);
    case "partially_refunded":
      return present([refusal, { code: "some_tickets_cancelled", isDirect }]);
    case "refunded":
      return isDirect
        ? [{ code: "refund_to_contract" }]
        : present([ended, { code: "refund_sent", hadTickets: !ending }]);
  }
}

/** There is no page on which a new price could be accepted, or details mended. */
function whyDirectEnded({ direct, newPrice, rejected }: Order, ending: Ending): Notice {
  if (direct?.refusal) return direct.refusal;
  if (direct?.pending && ending === "expired") return { code: "hold_lapsed" };
  if (newPrice) return { code: "price_rose", total: newPrice.total };
  return rejected ? { code: "details_rejected" } : { code: "order_ended", ending };
}
