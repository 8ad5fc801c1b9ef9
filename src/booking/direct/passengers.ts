import { invalidInput } from "../../model/errors.ts";
import type { PassengerField } from "../../model/notices/bookings.ts";
import type { Details, PartyMember, SellerOffer, Traveller } from "../../model/offer.ts";
import { ageToPrice } from "../checkout/ages.ts";
import { type Reading, readDate, readEmail, readName, readPhone, tidy } from "../checkout/typed.ts";

/** As the caller typed it. Personal. */
export interface Passenger {
  id: string;
  firstName: string;
  lastName: string;
  birthDate?: string;
  email?: string;
  phone?: string;
  countryOfResidence?: string;
}

const readCountry = (text: string): Reading => (/^[a-z]{2}$/i.test(text) ? text.toUpperCase() : { fault: "choice" });

const READERS: Record<PassengerField, (text: string, languages: readonly string[]) => Reading> = {
  firstName: readName,
  lastName: readName,
  birthDate: (text, languages) => readDate(text, "en", languages),
  email: readEmail,
  phone: readPhone,
  countryOfResidence: readCountry,
};

/** What the seller needs and no more, in the order of the party. Mail goes to the first address that is given. */
export function detailsOf(
  given: Passenger[],
  { offer, party }: { offer: SellerOffer; party: PartyMember[] },
  ids: string[] | undefined,
  languages: readonly string[],
): Details {
  const travellers = party.map((member, position): Traveller => {
    const passenger = ids ? given.find(({ id }) => id === ids[position]) : given[position];
    if (!passenger || given.length !== party.length)
      throw invalidInput({ code: "other_passengers", count: party.length, ids });
    const needs = offer.needs[position === 0 ? "lead" : "others"];
    const ifNeeded = (field: PassengerField & (typeof needs)[number]) =>
      needs.includes(field) ? read(passenger, field, languages) : undefined;
    // One that the seller has no use for still shows that the fare is the wrong one.
    const born = (passenger.birthDate || member.isAgeOpen) && read(passenger, "birthDate", languages);
    if (born && ageToPrice(born, offer, member.age) !== member.age) {
      throw invalidInput({ code: "passenger_age", passenger: passenger.id, age: member.age });
    }
    return {
      age: member.age,
      cards: member.cards,
      firstName: read(passenger, "firstName"),
      lastName: read(passenger, "lastName"),
      birthDate: ifNeeded("birthDate"),
      phone: ifNeeded("phone"),
      countryOfResidence: ifNeeded("countryOfResidence"),
    };
  });
  const contact = given.find(({ email }) => email);
  return { email: contact ? read(contact, "email") : "", travellers };
}

function read(passenger: Passenger, field: PassengerField, languages: readonly string[] = []): string {
  const text = tidy(passenger[field] ?? "");
  const reading = READERS[field](text, languages);
  if (typeof reading === "string") return reading;

  throw invalidInput({ code: "passenger_field", passenger: passenger.id, field, isMissing: !text });
}

/** By name, in any order and case. */
export function areSamePeople(given: Passenger[], { travellers }: Details): boolean {
  const namesOf = (people: (Passenger | Traveller)[]) =>
    people
      .map(({ firstName, lastName }) => tidy(`${firstName} ${lastName}`).toLowerCase())
      .sort()
      .join("\n");
  return namesOf(given) === namesOf(travellers);
}
