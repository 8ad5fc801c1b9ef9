import { ageToPrice, travelDays } from "../../booking/checkout/ages.ts";
import {
  type Fault,
  type Reading,
  readDate,
  readDocumentNumber,
  readEmail,
  readName,
  readPhone,
  tidy,
} from "../../booking/checkout/typed.ts";
import { CATALOGUES, LANGUAGES, type Language } from "../../i18n/catalogue.ts";
import type { PageWords } from "../../i18n/en/pages.ts";
import type { Details, Traveller, TravellerField } from "../../model/offer.ts";
import type { Order } from "../../model/order.ts";

const LONGEST = 100;

export interface Field {
  kind: keyof PageWords["fields"];
  /** In the form: `email`, `firstName1`. */
  name: string;
  /** A position in the party. */
  traveller?: number;
}

export type FieldFault = Field & { fault: Fault };

export const EMAIL: Field = { kind: "email", name: "email" };
export const CONSENT: Field = { kind: "consent", name: "consent" };

const nameOf = (kind: Field["kind"], traveller: number) => `${kind}${traveller + 1}`;

const sellerNeeds = ({ offer, rejected }: Order, traveller: number): TravellerField[] =>
  (rejected?.needs ?? offer.needs)[traveller === 0 ? "lead" : "others"];

/** What the seller needs of this traveller, and the date of birth if their age was not given. Nothing else. */
export function fieldsOf(order: Order, traveller: number): Field[] {
  const needs = [...sellerNeeds(order, traveller), order.party[traveller]?.isAgeOpen && "birthDate"];
  const ifNeeded = (need: TravellerField, ...kinds: Field["kind"][]) => (needs.includes(need) ? kinds : []);
  const kinds: Field["kind"][] = [
    ...ifNeeded("title", "title"),
    "firstName",
    "lastName",
    ...ifNeeded("birthDate", "birthDate"),
    ...ifNeeded("phone", "phone"),
    ...ifNeeded("countryOfResidence", "countryOfResidence"),
    ...ifNeeded("document", "documentType", "documentNumber", "documentCountry", "documentExpires"),
  ];
  return kinds.map((kind) => ({ kind, name: nameOf(kind, traveller), traveller }));
}

/** Undefined for a field that is typed into. */
export function choicesOf({ kind }: Field, language: Language): [value: string, label: string][] | undefined {
  const worded = (...values: (keyof PageWords["choices"])[]) =>
    values.map((value): [string, string] => [value, CATALOGUES[language].pages.choices[value]]);
  if (kind === "title") return worded("ms", "mr");
  if (kind === "documentType") return worded("passport", "id_card");
  return kind === "countryOfResidence" || kind === "documentCountry" ? countries(language) : undefined;
}

/** A traveller whose age was not given comes with the one that the form tells, which may not be what was priced. */
export function readDetails(
  order: Order,
  form: URLSearchParams,
  language: Language,
): { details: Details } | { faults: FieldFault[] } {
  const faults: FieldFault[] = [];
  function take(field: Field): string {
    const reading = read(field, tidy(form.get(field.name) ?? ""), order, language);
    if (typeof reading === "string") return reading;
    faults.push({ ...field, ...reading });
    return "";
  }

  const travellers = order.party.map(({ age, cards }, index) => {
    const entries = fieldsOf(order, index).map((field) => [field.kind, take(field)]);
    const { documentType, documentNumber, documentCountry, documentExpires, ...plain } = Object.fromEntries(entries);
    const document = { type: documentType, number: documentNumber, country: documentCountry, expires: documentExpires };
    const { birthDate: born, ...others } = plain;
    return {
      age: born ? ageToPrice(born, order.offer, age) : age,
      cards,
      ...(sellerNeeds(order, index).includes("birthDate") ? plain : others),
      ...(documentType && { document }),
    } as Traveller;
  });
  const email = take(EMAIL);
  take(CONSENT);
  return faults.length > 0 ? { faults } : { details: { email, travellers } };
}

function read(field: Field, text: string, order: Order, language: Language): Reading {
  const choices = choicesOf(field, language);
  if (choices) return choices.some(([value]) => value === text) ? text : { fault: "choice" };
  if (field.kind === "consent") return text || { fault: "consent" };
  if (text === "") return { fault: "missing" };
  if (text.length > LONGEST) return { fault: "tooLong" };
  if (field.kind === "email") return readEmail(text);
  if (field.kind === "phone") return readPhone(text);
  if (field.kind === "documentNumber") return readDocumentNumber(text);
  if (field.kind === "firstName" || field.kind === "lastName") return readName(text);

  const date = readDate(text, language, LANGUAGES);
  if (typeof date !== "string") return date;
  const days = travelDays(order.offer);
  if (field.kind === "documentExpires") return days.every((day) => day <= date) ? date : { fault: "documentExpired" };
  const { age: priced = 0, isAgeOpen } = order.party[field.traveller ?? 0] ?? {};
  const age = ageToPrice(date, order.offer, priced);
  if (isAgeOpen) return age === undefined ? { fault: "date" } : date;
  return age === priced ? date : { fault: "age" };
}

/** The form as it was sent, for details that the seller turned down. */
export function formOf(details: Details | undefined): URLSearchParams {
  const form = new URLSearchParams(details && { email: details.email });
  const dayFirst = (iso: string | undefined) => iso?.split("-").reverse().join(".");
  details?.travellers.forEach(({ age: _age, cards: _cards, document, birthDate, ...plain }, index) => {
    const values = {
      ...plain,
      birthDate: dayFirst(birthDate),
      documentType: document?.type,
      documentNumber: document?.number,
      documentCountry: document?.country,
      documentExpires: dayFirst(document?.expires),
    };
    for (const [kind, value] of Object.entries(values)) form.set(nameOf(kind as Field["kind"], index), value ?? "");
  });
  return form;
}

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Regions that `Intl` names but that are no country of ISO 3166. */
const NO_COUNTRY = "AC CP CQ DG EA EU EZ IC QO TA UN XA XB ZZ".split(" ");

const lists = new Map<Language, [code: string, name: string][]>();

/** In the order of that language's alphabet. */
export function countries(language: Language): [code: string, name: string][] {
  const known = lists.get(language);
  if (known) return known;
  const names = new Intl.DisplayNames(language, { type: "region" });
  const { compare } = new Intl.Collator(language);
  const list = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .map((code): [string, string] => [code, names.of(code) ?? code])
    .filter(([code, name]) => name !== code && !NO_COUNTRY.includes(code) && isCurrent(code))
    .sort(([, a], [, b]) => compare(a, b));
  lists.set(language, list);
  return list;
}

const isCurrent = (code: string) => new Intl.Locale(`und-${code}`).region === code;
