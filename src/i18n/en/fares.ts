import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

/** Our own words in an offer, by the code of their `Phrase`. */
export const fares = {
  saver: "Saver",
  flexible: "Flexible",
  ticket: "Ticket",

  adult: "Adult",
  child: "Child",
  child_under_6: "Child under 6",
  half_fare: "Half Fare card",
  ga_first: "GA, first class",
  ga_second: "GA, second class",
  junior_card: "Junior card",
  child_card: "Child card",
  bahncard_25: "BahnCard 25",
  bahncard_50: "BahnCard 50",
  vorteilscard: "Vorteilscard",

  ticket_issue: "Ticket issue",
  fare: "Fare",
  outward: "Outward",
  return: "Return",
  both_ways: "Outward and return",
  reservation: "Reservation",
  supplement: "Supplement",
  carrier_fee: "Carrier's fee",
  other_charges: "Other charges of the carrier",

  no_refund: "Not refundable.",
  no_exchange: "Not exchangeable.",
  refund_to_exchange: "Not exchangeable: refund the ticket and buy another.",
  two_bags: "Two bags and one piece of hand luggage for each traveller.",
  for_outward: "Outward:",
  for_return: "Return:",
  refund_by_day: (fee: string) =>
    `Refunded in full until the day before travel, less ${fee} on the day of travel, and not after the first departure.`,
  tunnel_check_in: (minutes: number) =>
    `Check-in for the Channel tunnel closes ${minutes} ${plural(minutes, { one: "minute", other: "minutes" })} before departure. Bring your travel document.`,
  after_sales_fee: ({ amount, per, from, until }: { amount: string; per?: string; from?: string; until?: string }) =>
    `Fee of ${amount} per ${per ?? "ticket"}${from ? ` from ${from}` : ""}${until ? ` until ${until}` : ""}.`,
};

export type FareWords = typeof fares;
