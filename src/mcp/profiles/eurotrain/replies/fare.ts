import { headcountOf } from "../../../../booking/offers/party.ts";
import type { Offer } from "../../../../booking/offers/question.ts";
import { decimalAmount, type Money } from "../../../../model/money.ts";
import type { Accommodation, Flexibility, PartyMember } from "../../../../model/offer.ts";
import type { Price } from "../../../../model/order.ts";
import type { Note } from "../../../notices/say.ts";
import { optionalList } from "../../../shapes/fields.ts";
import { testNotes } from "../../../text/booking.ts";
import type { Words } from "../locale.ts";

export const CLASS_CODES = { second: "standard", first: "first" } as const;

/** By way of its digits, so that it is written with no more decimals than its currency has. */
export const amountOf = (money: Money): number => Number(decimalAmount(money));

/** For the whole party. */
export const chargesOf = ({ tickets, serviceFee, total }: Price) => ({
  ticket_price: amountOf(tickets),
  service_fee: amountOf(serviceFee),
  currency: total.currency,
});

/** Sellers price a party as a whole. Unless all pay the same to the cent, this is nobody's own fare. */
export function shareOf({ tickets }: Price, party: PartyMember[]) {
  const isEven = tickets.minor % party.length === 0 && new Set(party.map(({ age }) => age)).size === 1;
  return {
    amount: amountOf({ ...tickets, minor: Math.round(tickets.minor / party.length) }),
    currency: tickets.currency,
    average: isEven ? undefined : true,
  };
}

export const isAllowed = (flexibility: Flexibility): boolean | undefined =>
  flexibility === "unknown" ? undefined : flexibility !== "no";

export const feesOf = ({ refundable, exchangeable }: Offer): string[] | undefined =>
  optionalList([
    ...(refundable === "with_fee" ? ["refund"] : []),
    ...(exchangeable === "with_fee" ? ["exchange"] : []),
  ]);

export const berthOf = (accommodation: Accommodation) => (accommodation === "seat" ? undefined : accommodation);

/** What must be known before anyone pays. */
export function cautions(party: PartyMember[], test: boolean, words: Words): Note[] {
  const { childAges } = headcountOf(party);
  const areAssumed = party.some(({ isAgeOpen }) => isAgeOpen);
  const children = words.notes.children(childAges.join(", "), areAssumed);
  return [...(childAges.length > 0 ? [children] : []), ...testNotes({ test })];
}
