import type { Notice } from "../../../model/notice.ts";
import { present } from "../../../model/notice.ts";
import type { Card, PartyMember, TravelClass } from "../../../model/offer.ts";

/** SBB takes one reduction a passenger. These are in order of worth. */
const REDUCTIONS = new Map<Card, string>([
  ["ga_first", "ga-1st"],
  ["ga_second", "ga-2nd"],
  ["junior_card", "junior-card"],
  ["child_card", "child-card"],
  ["half_fare", "half-fare"],
]);
const FREE_UNDER_AGE = 6;

const bestCard = ({ cards }: PartyMember) => [...REDUCTIONS].find(([card]) => cards.includes(card));

export const passengerId = (position: number): string => `pax${position + 1}`;

/** `pax1;42;half-fare` */
export const passengersOf = (party: PartyMember[]): string[] =>
  party.map((member, position) => `${passengerId(position)};${member.age};${bestCard(member)?.[1] ?? "none"}`);

/** Whether a bundle can be whole without a ticket for this traveller. */
export function mayRideFree(member: PartyMember, travelClass: TravelClass): boolean {
  const [card = "half_fare"] = bestCard(member) ?? [];
  return member.age < FREE_UNDER_AGE || (card === "ga_second" ? travelClass === "second" : card !== "half_fare");
}

export function cardNotes(party: PartyMember[]): Notice[] {
  const ignored = new Set(party.flatMap(({ cards }) => cards.filter((card) => !REDUCTIONS.has(card))));
  const hasSeveral = party.some(({ cards }) => cards.filter((card) => REDUCTIONS.has(card)).length > 1);
  return present([
    ...[...ignored].map((card): Notice => ({ code: "card_not_counted", seller: "SBB", card, fault: "not_taken" })),
    hasSeveral && { code: "best_card_counted", seller: "SBB" },
  ]);
}
