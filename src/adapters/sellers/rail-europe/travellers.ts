import * as z from "zod/v4";
import type { Notice } from "../../../model/notice.ts";
import type { CardFault } from "../../../model/notices/offers.ts";
import type { Card, Details, Needs, PartyMember, Traveller, TravellerField } from "../../../model/offer.ts";
import { allNeeds } from "../fares.ts";
import { listOf, NAME } from "./api.ts";

/** A card's class or kind is not known here, so each stands for the one that grants the least. */
const TAKEN: Partial<Record<Card, { code: string; country: string }>> = {
  half_fare: { code: "SBB_HALF_FARE", country: "CH" },
  bahncard_25: { code: "DBAHN_CARD25_2", country: "DE" },
  bahncard_50: { code: "DBAHN_CARD50_2", country: "DE" },
  vorteilscard: { code: "OBB_VORTEILSCARD_CLASSIC", country: "AT" },
};

/** A search takes one card, which all its travellers must have. One from the `countries` of its ends goes first. */
export function searchParty(party: PartyMember[], countries: string[]) {
  const held = [...new Set(party.flatMap(({ cards }) => cards))];
  const shared = held.filter((card) => TAKEN[card] && party.every(({ cards }) => cards.includes(card)));
  const chosen = shared.find((card) => countries.includes(TAKEN[card]?.country ?? "")) ?? shared[0];
  const notes = held.flatMap((card) => {
    const note = (fault: CardFault): Notice => ({ code: "card_not_counted", seller: NAME, card, fault });
    if (!TAKEN[card]) return note("not_taken");
    if (!shared.includes(card)) return note("not_shared");
    if (card !== chosen) return note("left_out");
    return card.startsWith("bahncard") ? note("second_class") : [];
  });
  const cards = chosen && [{ code: TAKEN[chosen]?.code, type: "REDUCTION_CARD" }];
  return { travelers: party.map(({ age }) => ({ age, cards })), notes };
}

const FIELDS = new Map<string, TravellerField>([
  ["DATE_OF_BIRTH", "birthDate"],
  ["PHONE_NUMBER", "phone"],
  ["COUNTRY_OF_RESIDENCE", "countryOfResidence"],
  ["TRAVEL_DOCUMENT", "document"],
  ["PASSPORT", "document"],
]);

const Names = listOf(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]));

/** In the present form and the deprecated one. What is asked of everyone is asked of the lead too. */
export const Requirements = z
  .object({
    defaultTravelerInformationRequirements: Names,
    defaultTravelerInformationRequired: Names,
    leadTravelerInformationRequirements: Names,
    leadTravelerInformationRequired: Names,
  })
  .nullish()
  .transform((asked): Needs => {
    const fields = (...lists: (string[] | undefined)[]) => lists.flat().flatMap((name) => FIELDS.get(name ?? "") ?? []);
    const others = fields(asked?.defaultTravelerInformationRequirements, asked?.defaultTravelerInformationRequired);
    const lead = fields(asked?.leadTravelerInformationRequirements, asked?.leadTravelerInformationRequired);
    // No traveller is taken without a title and a phone number; the lead's number does for the others.
    return allNeeds([
      { lead: ["title", "phone"], others: ["title"] },
      { lead: [...lead, ...others], others },
    ]);
  });

export const Slot = z.object({ id: z.string(), type: z.string(), age: z.number() });

const MAX_PHONE_LENGTH = 14;

/** Fills the booking's slots by age, as their order is not promised and a child's fare must get the child's name. */
export function bookingTravellers({ email, travellers }: Details, slots: z.infer<typeof Slot>[]) {
  const free = [...slots];
  return travellers.map((traveller, index) => {
    const at = free.findIndex(({ age }) => age === traveller.age);
    if (at < 0 || slots.length !== travellers.length) throw new Error(`${NAME} has booked another party.`);
    const phone = traveller.phone ?? travellers[0]?.phone ?? "";
    return {
      ...free.splice(at, 1)[0],
      leadTraveler: index === 0,
      title: traveller.title?.toUpperCase(),
      firstName: traveller.firstName,
      lastName: traveller.lastName,
      emailAddress: email,
      phoneNumber: phone.length > MAX_PHONE_LENGTH ? phone.replaceAll(" ", "") : phone,
      phoneCountryCode: /^\+(\d{1,3}) /.exec(phone)?.[1],
      dateOfBirth: traveller.birthDate,
      countryOfResidence: traveller.countryOfResidence,
      travelerDocument: documentOf(traveller),
    };
  });
}

const documentOf = ({ document }: Traveller) =>
  document && {
    type: document.type === "passport" ? "PASSPORT" : document.country === "ES" ? "DNI" : "EU",
    documentNumber: document.number,
    countryCode: document.country,
    expirationDate: document.expires,
  };
