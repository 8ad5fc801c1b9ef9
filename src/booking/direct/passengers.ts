import { quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { Details, PartyMember, SellerOffer, Traveller } from "../../model/offer.ts";
import { fitsAge, travelDays } from "../checkout/ages.ts";
import { type Reading, readDate, readEmail, readName, readPhone, tidy } from "../checkout/typed.ts";

type Field = Exclude<keyof Passenger, "id">;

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
const NAME = "as on their identity document, in letters";

const FIELDS: Record<
  Field,
  { called: string; read(text: string, languages: readonly string[]): Reading; wanted: string }
> = {
  firstName: { called: "first name", read: readName, wanted: NAME },
  lastName: { called: "last name", read: readName, wanted: NAME },
  birthDate: {
    called: "date of birth",
    read: (text, languages) => readDate(text, "en", languages),
    wanted: "like 1980-05-20",
  },
  email: { called: "e-mail address", read: readEmail, wanted: "like name@example.org" },
  phone: { called: "phone number", read: readPhone, wanted: "with + and the country code" },
  countryOfResidence: { called: "country of residence", read: readCountry, wanted: "as two letters, like CH" },
};

const invalid = (fault: string) => new PerronError("INVALID_INPUT", `${fault} Nothing was booked.`);

/** What the seller needs and no more, in the order of the party. Mail goes to the first address that is given. */
export function detailsOf(
  given: Passenger[],
  { offer, party }: { offer: SellerOffer; party: PartyMember[] },
  ids: string[] | undefined,
  languages: readonly string[],
): Details {
  const travellers = party.map((member, position): Traveller => {
    const passenger = ids ? given.find(({ id }) => id === ids[position]) : given[position];
    if (!passenger || given.length !== party.length) throw otherParty(party, ids);
    const needs = offer.needs[position === 0 ? "lead" : "others"];
    const ifNeeded = (field: Field & (typeof needs)[number]) =>
      needs.includes(field) ? read(passenger, field, languages) : undefined;
    // One that the seller has no use for still shows that the fare is the wrong one.
    const born = passenger.birthDate && read(passenger, "birthDate", languages);
    if (born && !fitsAge(born, travelDays(offer)[0] ?? "", member.age)) {
      throw invalid(
        `The date of birth of passenger ${quoted(passenger.id, 40)} does not fit the age of ${member.age} that was priced. Correct it, or call get_offers with the age on the day of travel.`,
      );
    }
    return {
      ...member,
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

function read(passenger: Passenger, field: Field, languages: readonly string[] = []): string {
  const { called, read, wanted } = FIELDS[field];
  const text = tidy(passenger[field] ?? "");
  const reading = read(text, languages);
  if (typeof reading === "string") return reading;
  const fault = text ? "is not clear" : "is missing, and the seller needs it";
  throw invalid(`The ${called} of passenger ${quoted(passenger.id, 40)} ${fault}. Give it ${wanted}.`);
}

function otherParty({ length }: PartyMember[], ids: string[] | undefined): PerronError {
  const whom = ids
    ? `the passengers with the ids ${ids.map((id) => quoted(id, 40)).join(", ")}`
    : `a party of ${length}`;
  return invalid(`This offer is for ${whom}. Give each of them once, or call get_offers for the others.`);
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
