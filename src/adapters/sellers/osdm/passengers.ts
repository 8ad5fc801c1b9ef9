import type { Needs, PartyMember, Traveller, TravellerField } from "../../../model/offer.ts";
import type { OsdmSettings } from "./settings.ts";

/** Our `externalRef` for a position in the party. */
export const passengerRef = (position: number): string => `p${position + 1}`;

export function positionOf(ref: string | undefined): number | undefined {
  const number = /^p([1-9]\d?)$/.exec(ref ?? "")?.[1];
  return number ? Number(number) - 1 : undefined;
}

export function anonymousPassenger({ cards: codes }: OsdmSettings, { age, cards }: PartyMember, position: number) {
  const taken = cards.flatMap((card) => (codes[card] ? [{ type: "REDUCTION_CARD", code: codes[card] }] : []));
  return { externalRef: passengerRef(position), type: "PERSON", age, ...(taken.length > 0 && { cards: taken }) };
}

export function namedPassenger(settings: OsdmSettings, traveller: Traveller, position: number, email: string) {
  const { age, ...passenger } = anonymousPassenger(settings, traveller, position);
  return {
    ...passenger,
    ...(traveller.birthDate ? { dateOfBirth: traveller.birthDate } : { age }),
    gender: traveller.title && { mr: "MALE", ms: "FEMALE" }[traveller.title],
    detail: personDetail(settings, traveller, email),
  };
}

export function personDetail({ version }: OsdmSettings, { firstName, lastName, phone }: Traveller, email: string) {
  const contact = { email, phoneNumber: phone?.replace(/[^+\d]/g, "") };
  return { firstName, lastName, ...(version === "3.4" ? { contact } : contact) };
}

export const identificationCard = ({ document, countryOfResidence }: Traveller) =>
  document && {
    id: document.number,
    type: document.type.toUpperCase(),
    issuingCountryCode: document.country,
    residenceCountryCode: countryOfResidence,
    expirationDate: document.expires,
  };

const FIELDS: [TravellerField, RegExp][] = [
  ["title", /\.gender$/],
  ["birthDate", /\.dateOfBirth$/],
  ["phone", /\.phoneNumber$/],
  ["countryOfResidence", /\.residenceCountryCode$/],
  ["document", /\.identificationCard\b/],
];
const ALWAYS_GIVEN = /\.(?:e-?mail|age)$/i;
const CHOICE = /(?<=^|\()[^\s()]+(?: OR [^\s()]+)+(?=\)|$)/g;

/**
 * From `requestedInformation`, such as `passengerSpecifications[0].dateOfBirth AND (….email OR ….phoneNumber)`. A plain
 * choice that we satisfy anyway asks for nothing. Of any other, every side is asked for, which is never too little.
 */
export function needsOf(expressions: (string | undefined)[]): Needs {
  const terms = expressions.flatMap((expression = "") =>
    expression
      .slice(0, 10_000)
      .replace(/\s+/g, " ")
      .replace(CHOICE, (choice) => (choice.split(" ").some((term) => ALWAYS_GIVEN.test(term)) ? "" : choice))
      .split(/[\s()]+/),
  );
  const fieldsIn = (some: string[]) =>
    FIELDS.filter(([, path]) => some.some((term) => path.test(term))).map(([field]) => field);
  return {
    lead: fieldsIn(terms),
    others: fieldsIn(terms.filter((term) => !/^purchaser|^\w+\[0\]/.test(term))),
  };
}
