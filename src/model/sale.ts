import type { Money } from "./money.ts";
import type { Token } from "./offer.ts";
import type { Instant } from "./time.ts";

export interface Hold {
  token: Token;
  /** What the seller will really charge, which may differ from the offer. */
  fare: Money;
  expires: Instant;
}

export type TicketStatus = "not_yet_valid" | "valid" | "expired" | "refunded";

export interface SellerTicket {
  token: Token;
  /** A position in the party, for a ticket that is one traveller's. */
  traveller?: number;
  validFrom?: Instant;
  validUntil?: Instant;
  /** The carrier's booking number or the code for collecting the ticket: for the traveller's eyes only. */
  carrierReference?: string;
  /** Passed on unchanged. One that several tickets share is listed with the first of them. */
  documents: TicketDocument[];
}

export interface TicketDocument {
  mediaType: string;
  base64: string;
  /** Only from a seller that words a ticket anew, in the language of each request for it. */
  language?: string;
}

export interface SellerQuote {
  token: Token;
  /** What comes back, after `penalty`. */
  amount: Money;
  penalty: Money;
  kind: "money" | "voucher";
  expires: Instant;
}

export interface Payment {
  token: Token;
  /** The gateway's own page. */
  url: string;
}
