import type { Ending } from "../../model/order.ts";

/** What only emails say. The rest of their words are the pages'. */
export const email = {
  planned: "Times are local and as planned at booking. Check times and platforms before you travel.",
  tickets: {
    subject: "Your tickets",
    intro: "Your booking is confirmed.",
    takenBack: "cancelled, no longer valid",
    attached: "The tickets are attached, with a receipt and a calendar file.",
    noDocuments: "A receipt and a calendar file are attached. The seller supplied no ticket file.",
  },
  link: {
    subject: "The link to your booking",
    intro: "Someone asked for a link to your booking. If it was not you, there is nothing to do.",
    keep: (date: string) =>
      `Keep this link to yourself: whoever has it can see and cancel your tickets. It works until ${date} at the latest.`,
  },
  refund: {
    subject: "Your cancellation",
    intro: "These tickets have been cancelled and are no longer valid:",
    contract: (amount: string) => `${amount} is credited to the operator’s contract with the seller.`,
    money: (amount: string) => `${amount} has been refunded. It can take some days to show on your statement.`,
    voucher: (amount: string) => `The seller gives a voucher worth ${amount}. No money is paid back.`,
    nothing: "Under the conditions of the fare, nothing is paid back.",
    penalty: (amount: string) => `The seller keeps a cancellation fee of ${amount}.`,
    othersStay: "Your other tickets are not affected.",
  },
  undone: {
    subject: "No ticket was booked",
    intro: "We are sorry: your order could not be completed, and you have no ticket for this journey.",
    why: {
      expired: "The time for the checkout ran out before the purchase was complete.",
      sold_out: "The offer was no longer available.",
      seller_unavailable: "The seller could not be reached.",
      gateway_unavailable: "The payment provider could not be reached.",
      not_paid: "The payment had not gone through when the checkout ended.",
      wrong_amount: "The payment did not match the total of the order.",
      not_sold: "The seller did not confirm the booking.",
      withdrawn: "The booking was deleted while it was pending.",
      by_operator: "We stopped the order after checking it.",
    } satisfies Record<Ending, string>,
    released: (amount: string) =>
      `${amount} was reserved but not charged, and has been released. Your bank may take some days to show this.`,
    unsettled: "We cannot yet confirm that your money has gone back. Please contact us if it does not arrive.",
    byHand:
      "We have dealt with any payment separately. Please check your statement, and contact us if money is missing.",
  },
  receipt: {
    date: "Date of purchase",
    adjustment: "Price change at booking",
    refunded: "Refunded",
    pending: "Refund under way",
    voucher: "Voucher",
    nothing: "Cancelled without refund",
    notice: "Notice agreed to before the purchase",
    notATicket: "This receipt is not a ticket.",
  },
};

export type EmailWords = typeof email;
