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
  /** The age was not given with the search, so the buyer is asked for the date of birth before anything is paid. */
  isAgeOpen?: boolean;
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

export const TERMS = ["refund", "exchange", "baggage", "checkIn"] as const;

/** In the seller's words, as plain text. What it does not state is left out. */
export type Terms = Partial<Record<(typeof TERMS)[number], string>>;

export interface FareLine {
  label: string;
  /** A position in the party, for a line that is one traveller's. */
  traveller?: number;
  amount: Money;
}

/**
 * Words of our own in an offer: all of the sandbox's, and those that an adapter adds to a seller's. Orders store these
 * codes, so none may be renamed or dropped.
 */
export type Phrase =
  | { code: FareName | LineName | Card | Exclude<Accommodation, "seat"> | PlainTerm }
  | { code: "refund_by_day"; feePercent: number }
  | { code: "tunnel_check_in"; minutes: number }
  /** `per` is the seller's name for what the fee is charged on. */
  | { code: "after_sales_fee"; amount: Money; per?: string; from?: Instant; until?: Instant; zone: string };

type FareName = "saver" | "flexible" | "ticket";
type LineName =
  | ("adult" | "child" | "child_under_6" | "ticket_issue")
  | ("fare" | "outward" | "return" | "both_ways")
  | ("reservation" | "supplement" | "carrier_fee" | "other_charges");
type PlainTerm = "no_refund" | "no_exchange" | "refund_to_exchange" | "two_bags" | "for_outward" | "for_return";

/** A text of an offer, in its parts. A string is the seller's own, and is never translated. */
export type Phrasing = string | Phrase | (string | Phrase)[];

export interface OfferPhrasing {
  fareName: Phrasing;
  /** Of `lines`. */
  labels: Phrasing[];
  terms: { [Term in keyof Terms]: Phrasing };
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
  /** What the fare's name, its labels and its terms were made of. Without it, they are shown as they are. */
  phrasing?: OfferPhrasing;
  /** Of the seller's own words, where it is known. */
  language?: string;
  needs: Needs;
  expires?: Instant;
}

export interface Traveller extends Omit<PartyMember, "isAgeOpen"> {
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
