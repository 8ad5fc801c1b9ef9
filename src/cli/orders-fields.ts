import { plainText } from "../lib/text.ts";
import type { Order } from "../model/order.ts";

/** A provider's token can hold a whole reply. Its ids are short. */
const LONGEST_VALUE = 300;

/** Plain data from outside, a line for each value in it. */
export function fields(name: string, value: unknown): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== "object") return [`${plainText(name)}: ${plainText(String(value), LONGEST_VALUE)}`];
  return Object.entries(value).flatMap(([key, inner]) => fields(`${name} ${key}`, inner));
}

/** The texts at a token's top level, which are its ids. Below them a gateway may keep a key to the buyer's session. */
export const idFields =
  (shown: typeof fields): typeof fields =>
  (name, token) => {
    if (typeof token === "string") return shown(name, token);
    const texts = Object.entries(token ?? {}).filter(([, value]) => typeof value === "string");
    return texts.flatMap(([key, text]) => shown(`${name} ${key}`, text));
  };

/** A token may repeat the travellers' details. This shows only its ids that hold none of them. */
export function impersonalFields(order: Order): typeof fields {
  const personal = personalTexts(order);
  const isPersonal = (text: string) => personal.some((detail) => text.toLowerCase().includes(detail));
  return idFields((name, text) => fields(name, isPersonal(String(text)) ? "(add --details)" : text));
}

function personalTexts({ details, tickets }: Order): string[] {
  const texts = [
    details?.email,
    ...tickets.map(({ carrierReference }) => carrierReference),
    ...(details?.travellers ?? []).flatMap(({ firstName, lastName, birthDate, phone, document }) => [
      firstName,
      lastName,
      birthDate,
      phone,
      document?.number,
    ]),
  ];
  return texts.flatMap((text) => (text ? [text.toLowerCase()] : []));
}
