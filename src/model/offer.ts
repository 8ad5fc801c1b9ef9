import type { Journey } from "./journey.ts";
import type { Money } from "./money.ts";
import type { Instant } from "./time.ts";
import type { Known } from "./trip.ts";

/** What a seller or gateway hands out and later wants back. Plain data, never shown and never logged. */
export type Token = unknown;

export const TRAVEL_CLASSES = ["first", "second"] as const;
export type TravelClass = (typeof TRAVEL_CLASSES)[number];

export const ACCOMMODATIONS = ["seat", "couchette", "sleeper"] as const;
export type Accommodation = (typeof ACCOMMODATIONS)[number];

/** Reduction cards. A seller that does not take one of them says so in a note. */
export const CARDS = [
  "half_fare",
  "ga_first",
  "ga_second",
  "junior_card",
  "child_card",
  "bahncard_25",
  "bahncard_50",
  "vorteilscard",
] as const;
export type Card = (typeof CARDS)[number];

/** All that pricing needs to know of a traveller, and all that a model may. */
export interface PartyMember {
  /** On the day of travel. */
  age: number;
  cards: Card[];
}

export interface Headcount {
  adults: number;
  children: number;
  childAges?: number[];
}

export type Flexibility = Known | "with_fee";

/** What a seller may need besides a traveller's first and last name. */
export type TravellerField = "title" | "birthDate" | "phone" | "countryOfResidence" | "document";

export interface Needs {
  /** Of the first traveller. */
  lead: TravellerField[];
  others: TravellerField[];
}

/** In the seller's words, as plain text. What it does not state is left out. */
export interface Terms {
  refund?: string;
  exchange?: string;
  baggage?: string;
  checkIn?: string;
}

export interface FareLine {
  label: string;
  /** A position in the party, for a line that is one traveller's. */
  traveller?: number;
  amount: Money;
}

/** One price for the whole party and all directions, sold or undone as a whole. */
export interface SellerOffer {
  token: Token;
  /** Out, and back. */
  journeys: Journey[];
  /** Rides that the ticket is not valid on, as positions in `journeys` and in that journey's `legs`. */
  uncovered?: { journey: number; leg: number }[];
  fareName: string;
  /** The seller's own numbers for what is paid for. */
  productIds?: number[];
  /** Bound to its trains, and cheaper for that. Absent where the seller does not say. */
  supersaver?: boolean;
  class: TravelClass;
  accommodation: Accommodation;
  /** With the seller's own fees. */
  fare: Money;
  /** They add up to `fare`. */
  lines: FareLine[];
  refundable: Flexibility;
  exchangeable: Flexibility;
  terms: Terms;
  needs: Needs;
  expires?: Instant;
}

export interface Traveller extends PartyMember {
  firstName: string;
  lastName: string;
  title?: "mr" | "ms";
  /** `1980-05-20` */
  birthDate?: string;
  /** `+41 791234567` */
  phone?: string;
  /** ISO 3166 alpha-2. */
  countryOfResidence?: string;
  document?: { type: "passport" | "id_card"; number: string; country: string; expires: string };
}

/** What the buyer types on the checkout page. Personal: it goes to the seller and to nobody else. */
export interface Details {
  /** Empty for a direct order that gave none, and so gets no mail. */
  email: string;
  travellers: Traveller[];
}
