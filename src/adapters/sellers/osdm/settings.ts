import type { Card } from "../../../model/offer.ts";
import type { Place } from "../../../model/place.ts";

export const VERSIONS = ["3.0.5", "3.4"] as const;

/** Where providers are known to depart from the standard. */
export const QUIRKS = ["no_external_ref", "one_offer_per_booking", "search_time_offset", "finalize_tickets"] as const;

export interface OsdmSettings {
  url: string;
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
  requestor?: string;
  test: boolean;
  countries: Country[];
  /** Decides what is sent. Replies of either version are read. */
  version: (typeof VERSIONS)[number];
  deduplicates: boolean;
  quirks: (typeof QUIRKS)[number][];
  /** The provider's code for each reduction card that it takes. */
  cards: Partial<Record<Card, string>>;
}

/** By ISO 3166 code: the digits that its UIC station numbers begin with, and its time zone. */
export const COUNTRIES = {
  AT: { uic: "81", zone: "Europe/Vienna" },
  BA: { uic: "50", zone: "Europe/Sarajevo" },
  BE: { uic: "88", zone: "Europe/Brussels" },
  BG: { uic: "52", zone: "Europe/Sofia" },
  CH: { uic: "85", zone: "Europe/Zurich" },
  CZ: { uic: "54", zone: "Europe/Prague" },
  DE: { uic: "80", zone: "Europe/Berlin" },
  DK: { uic: "86", zone: "Europe/Copenhagen" },
  EE: { uic: "26", zone: "Europe/Tallinn" },
  ES: { uic: "71", zone: "Europe/Madrid" },
  FI: { uic: "10", zone: "Europe/Helsinki" },
  FR: { uic: "87", zone: "Europe/Paris" },
  GB: { uic: "70", zone: "Europe/London" },
  GR: { uic: "73", zone: "Europe/Athens" },
  HR: { uic: "78", zone: "Europe/Zagreb" },
  HU: { uic: "55", zone: "Europe/Budapest" },
  IE: { uic: "60", zone: "Europe/Dublin" },
  IT: { uic: "83", zone: "Europe/Rome" },
  LT: { uic: "24", zone: "Europe/Vilnius" },
  LU: { uic: "82", zone: "Europe/Luxembourg" },
  LV: { uic: "25", zone: "Europe/Riga" },
  MD: { uic: "23", zone: "Europe/Chisinau" },
  ME: { uic: "62", zone: "Europe/Podgorica" },
  MK: { uic: "65", zone: "Europe/Skopje" },
  NL: { uic: "84", zone: "Europe/Amsterdam" },
  NO: { uic: "76", zone: "Europe/Oslo" },
  PL: { uic: "51", zone: "Europe/Warsaw" },
  PT: { uic: "94", zone: "Europe/Lisbon" },
  RO: { uic: "53", zone: "Europe/Bucharest" },
  RS: { uic: "72", zone: "Europe/Belgrade" },
  SE: { uic: "74", zone: "Europe/Stockholm" },
  SI: { uic: "79", zone: "Europe/Ljubljana" },
  SK: { uic: "56", zone: "Europe/Bratislava" },
  TR: { uic: "75", zone: "Europe/Istanbul" },
  UA: { uic: "22", zone: "Europe/Kyiv" },
};

export type Country = keyof typeof COUNTRIES;

/** A zone's name is the cheapest sign of a country. Near a border it may be the neighbour's, so the number counts too. */
export const liesIn = ({ zone, uic }: Place, country: Country): boolean =>
  zone === COUNTRIES[country].zone || uic?.slice(0, 2) === COUNTRIES[country].uic;

export const zoneByUic = (uic: string | undefined): string | undefined =>
  Object.values(COUNTRIES).find((country) => country.uic === uic?.slice(0, 2))?.zone;
