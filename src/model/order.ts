import type { TravelNeeds } from "./change-time.ts";
import type { Money } from "./money.ts";
import type { Details, Needs, PartyMember, SellerOffer, Terms, Token } from "./offer.ts";
import type { Hold, Payment, SellerQuote, SellerTicket } from "./sale.ts";
import type { Instant } from "./time.ts";

/** How many of each currency one euro buys, as decimal text, exactly as published. */
export interface Rate {
  from: { currency: string; perEuro: string };
  to: { currency: string; perEuro: string };
  /** `2027-02-01` */
  date: string;
}

export interface Price {
  /** The seller's, in the seller's currency. */
  fare: Money;
  feePercent: number;
  /** Only if the buyer pays in another currency. */
  rate?: Rate;
  /** These three are in the buyer's currency, and the first two add up to the third. */
  tickets: Money;
  serviceFee: Money;
  total: Money;
}

/*
 *  details ─▶ holding ─▶ opening_payment ─▶ paying ─▶ confirming ─▶ capturing ─▶ issuing ─▶ confirmed
 *     ▲          │ ╲          ▲                                                              │     ▲
 *     ╰──────────╯  ╰▶ repriced                                                    cancelling ─▶ repaying
 *
 *  Until the ticket is sold, any state can go to unwinding ⇄ closed. Money that arrives late reopens a closed order.
 *
 *  A direct order has no payment:   details ─▶ holding ─▶ [held ─▶] confirming ─▶ issuing ─▶ confirmed
 *
 *  Release 0.1.0 had the seller book in place of `held`, which commits itself. Its orders may still go this way:
 *
 *                                   confirming ─▶ pending ─▶ issuing
 *                                                    ╰▶ withdrawing ─▶ closed, or too late: issuing
 */
export type OrderState =
  | "details"
  | "holding"
  | "held"
  | "repriced"
  | "opening_payment"
  | "paying"
  | "confirming"
  | "capturing"
  | "pending"
  | "withdrawing"
  | "issuing"
  | "confirmed"
  | "cancelling"
  | "repaying"
  | "unwinding"
  | "closed";

export type BookingStatus =
  | "awaiting_payment"
  | "processing"
  | "confirmed"
  | "needs_attention"
  | "failed"
  | "expired"
  | "cancelled"
  | "refunding"
  | "partially_refunded"
  | "refunded";

/** Why an order ended without a ticket. */
export type Ending =
  | "expired"
  | "sold_out"
  | "seller_unavailable"
  | "gateway_unavailable"
  | "not_paid"
  | "wrong_amount"
  | "not_sold"
  | "withdrawn"
  | "by_operator";

/** Why a direct order may not go to its seller. Orders store these codes. */
export type DirectRefusal =
  | { code: "already_booked"; references: string[] }
  | { code: "over_daily_cap"; cap: Money; total: Money }
  | { code: "currency_not_capped"; currency: string };

/** Why an order waits for the operator. */
export type Trouble =
  | "sale_unknown"
  | "payment_unknown"
  | "capture_unknown"
  | "capture_refused"
  | "tickets_missing"
  | "cancellation_unknown"
  | "repayment_unknown"
  | "repayment_refused"
  | "void_refused"
  | "mail_undelivered"
  | "cannot_proceed";

export interface Ticket extends SellerTicket {
  /** Ours, and so fit to show: `T1`, `T2`. */
  id: string;
  refunded?: boolean;
}

export interface Quote {
  id: string;
  ticketIds: string[];
  seller: SellerQuote;
  /** In the buyer's currency. The service fee does not come back. */
  amount: Money;
  penalty: Money;
}

export interface Refund extends Quote {
  /** `cancelled` once the seller has taken the tickets back, `done` once the buyer has what was due. */
  stage: "asked" | "cancelled" | "done" | "refused";
}

export interface Mail {
  /** Stable, so that a mail which is sent twice can be told for the same one. */
  id: string;
  /** `undone` tells of an order that took or held money and ended without a ticket. */
  kind: "tickets" | "link" | "refund" | "undone";
  /** For `refund`. */
  refundId?: string;
  tries: number;
  due: Instant;
}

/** The secrets in links and cookies. Each is long and random. */
export interface Access {
  /** In the checkout link. */
  checkout: string;
  /** In the cookie of the first browser to submit the form. */
  browser?: string;
  /** In the links that were mailed to the buyer. */
  mailed: { secret: string; made: Instant; expires: Instant }[];
  /** In no link. Encrypts any copies of its mail, so that erasure makes them unreadable wherever they are. */
  mailKey?: string;
}

/** What the buyer agreed to, in the words that were shown, kept as proof. */
export interface Consent {
  at: Instant;
  total: Money;
  /** On separate contracts. */
  notice: string;
  /** Read it with `consentLanguage`. */
  language?: string;
  fare?: { name: string; terms: Terms };
}

/** One checkout, from the offer to the end. It is stored as a whole, encrypted. */
export interface Order {
  /** `PN-` and 16 random characters. */
  reference: string;
  created: Instant;
  /** The end of the time for filling in the form and paying, or for committing. */
  expires: Instant;
  /** The user who started it, if they can be known again. */
  buyer?: string;
  /** The signed-in person or the API key, to whom alone the reference then answers. */
  subject?: string;
  /** Of its pages and mail, as a code such as `de`. It may be one that a later release no longer has. */
  language: string;
  /** Nobody has named a language yet, so `language` only stands in where there is no browser to ask. */
  followsBrowser?: boolean;
  test: boolean;

  offerId: string;
  seller: string;
  /** `none` for a direct order. */
  gateway: string;
  /** Billed to the operator's contract with the seller, so that no gateway is charged or refunded. */
  direct?: {
    /** It is only to be held, until the caller commits it. */
    pending?: boolean;
    /** In the state `pending`: when it commits itself. */
    commits?: Instant;
    /** The bookings that the caller knows to have one of its passengers on one of its trains. */
    besides?: string[];
    refusal?: DirectRefusal;
  };
  offer: SellerOffer;
  party: PartyMember[];
  /** What each of the offer's journeys was planned for, by which its changes are judged. Personal, and absent if nothing. */
  travelNeeds?: TravelNeeds[];
  price: Price;
  access: Access;

  state: OrderState;
  since: Instant;
  /** Goes up with each change of state or plan. An outcome counts only for the turn in which it was asked for. */
  turn: number;
  /** The seed of this turn's keys. */
  nonce: string;
  /** Set before this turn's request is first sent. */
  sent?: Instant;
  /** The other side has answered this turn's request, so it is not sent again. */
  answered?: boolean;
  /** How often this turn's step has come to nothing. */
  tries: number;
  /** When its step is next to be run. Absent while there is nothing to do. */
  due?: Instant;
  /** A callback has come since its step last began. */
  prompted?: boolean;
  /** A worker has it until then. That only spares work: no promise rests on it. */
  leased?: Instant;
  attention?: { trouble: Trouble; since: Instant };
  ending?: Ending;
  /** The operator moved money outside the gateway, whose books then no longer tell the whole story. */
  settledByHand?: boolean;

  details?: Details;
  consent?: Consent;
  /** The seller turned the details down, and perhaps asks for more. */
  rejected?: { needs?: Needs };
  hold?: Hold;
  /** In `repriced`, or in a direct order that ended over it: what it would now cost. */
  newPrice?: Price;
  payment?: Payment;
  /** The most that the gateway has reported, whatever happened to it afterwards. */
  paid?: { amount: Money; charged: boolean };
  sale?: Token;
  tickets: Ticket[];
  quotes: Quote[];
  refunds: Refund[];
  outbox: Mail[];
  history: { at: Instant; event: string }[];
  /** When the traveller's details and tickets were erased. */
  erased?: Instant;
}

/** One that was made without sign-in answers whoever has its reference. */
export const answersTo = ({ subject }: Order, caller: Pick<Order, "subject">): boolean =>
  subject === undefined || subject === caller.subject;

/** Where the consent does not say, a checkout was in the order's language, and a direct booking's dialog in English. */
export const consentLanguage = ({ consent, direct, language }: Order): string =>
  consent?.language ?? (direct ? "en" : language);

/** Whoever runs this installation, and so sells the tickets. */
export interface Operator {
  name: string;
  supportEmail?: string;
  termsUrl?: string;
  privacyUrl?: string;
}
