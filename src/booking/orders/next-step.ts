import { formatMoney } from "../../model/money.ts";
import type { Ending, Order } from "../../model/order.ts";
import { bookingStatus } from "./status.ts";

const ENDINGS: Record<Ending, string> = {
  expired: "The time to pay ran out.",
  sold_out: "The fare was sold out.",
  seller_unavailable: "The seller could not be reached.",
  gateway_unavailable: "The payment service could not be reached.",
  not_paid: "The payment did not go through.",
  wrong_amount: "The payment was not for the right amount.",
  not_sold: "The seller did not issue the ticket.",
  withdrawn: "The pending booking was deleted.",
  by_operator: "The operator ended the order.",
};

/** What an order's status means for the traveller. Only a confirmed one is ever called booked. */
export function nextStep(order: Order): string {
  const direct = order.direct && directStep(order);
  if (direct) return direct;
  const noTicket = order.ending && `${ENDINGS[order.ending]} There is no ticket`;
  switch (bookingStatus(order)) {
    case "awaiting_payment":
      return `There is no ticket yet. ${toPay(order)} Never ask for names or card details in the chat. Afterwards, call get_booking.`;
    case "processing":
      return order.state === "cancelling"
        ? "The seller has been asked to take the tickets back, and has yet to answer. Call get_booking again in a moment."
        : "The payment has come in, and the ticket is not issued yet. Do not buy again. Call get_booking again in a moment.";
    case "confirmed":
      return `Booked. ${refusal(order)}The tickets go to the buyer by e-mail, and are at booking_url in the browser that paid.`;
    case "needs_attention":
      return "The outcome is not known yet, and the operator is looking into it. Do not buy again. Call get_booking later.";
    case "failed":
    case "expired":
      return `${noTicket ?? "There is no ticket"}, and nothing is charged. To try again, call get_offers.`;
    case "cancelled":
      return order.refunds.some(({ stage, seller }) => stage === "done" && seller.kind === "voucher")
        ? "The tickets are cancelled and no longer valid. The seller gives a voucher, and no money comes back."
        : "The tickets are cancelled and no longer valid. No money comes back.";
    case "refunding":
      return `${noTicket ?? "The seller has taken the tickets back"}, and the money due is on its way back. Call get_booking later to see it confirmed.`;
    case "partially_refunded":
      return `${refusal(order)}Some tickets were cancelled and are no longer valid. The others still hold, and are at booking_url.`;
    case "refunded":
      return `${noTicket ?? "The tickets are no longer valid"}, and the money due has been sent back. A bank may take some days to show it.`;
  }
}

/** Where having no card, and perhaps no address, makes a difference. */
function directStep(order: Order): string | undefined {
  const { state, ending, newPrice, rejected, details } = order;
  const status = bookingStatus(order);
  if (status === "needs_attention" || state === "cancelling") return undefined;
  if (ending) {
    const why = newPrice
      ? `The price has gone up to ${formatMoney(newPrice.total)}.`
      : rejected
        ? "The seller did not accept the passengers' details."
        : ENDINGS[ending];
    return `${why} There is no ticket, and nothing is billed. To try again, call get_offers.`;
  }
  if (state === "pending")
    return "Pending, with no ticket yet. It commits itself and is billed, unless cancelBooking deletes it before then.";
  if (state === "withdrawing")
    return "The seller has been asked to delete the booking, and has yet to answer. Call get_booking again in a moment.";
  if (status === "processing") return "There is no ticket yet. Do not book again. Call get_booking in a moment.";
  if (status === "refunded") return "The tickets are no longer valid, and the refund goes to the operator's contract.";
  const mail = details?.email ? ", and they go out by e-mail" : "";
  if (status === "confirmed")
    return `Booked, and billed to the operator's contract. ${refusal(order)}getTicketPdf gives the tickets${mail}.`;
  if (status !== "partially_refunded") return undefined;
  return `${refusal(order)}Some tickets were cancelled and are no longer valid. getTicketPdf gives the others.`;
}

function toPay({ state, newPrice }: Order): string {
  if (state === "details") {
    return "Nothing is reserved until the traveller opens checkout_url, fills in the form and pays there.";
  }
  const where = "at checkout_url, in the browser that filled in the form";
  return state === "repriced" && newPrice
    ? `The price has changed to ${formatMoney(newPrice.total)}, which the traveller can accept ${where}.`
    : `The traveller pays ${where}.`;
}

const refusal = ({ refunds }: Order): string =>
  refunds.at(-1)?.stage === "refused" ? "The seller refused the last cancellation. " : "";
