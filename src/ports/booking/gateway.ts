import type { Money } from "../../model/money.ts";
import type { Payment } from "../../model/sale.ts";
import type { Instant } from "../../model/time.ts";
import type { RequestContext } from "../context.ts";
import type { IdempotentRequest } from "./request.ts";

/** In place of a gateway's name, where no card is taken. */
export const NO_GATEWAY = "none";

/** The same in every field whenever one payment's page is asked for. */
export interface PaymentRequest {
  /** The order's, which a callback gives back. */
  reference: string;
  amount: Money;
  email: string;
  language: string;
  /** When the page was first asked for, and when we will close it. */
  made: Instant;
  expires: Instant;
  /** Where the browser goes afterwards, by GET or POST, whether or not it paid. */
  returnUrl: string;
}

/** A payment as the gateway's own books have it. */
export type PaymentState =
  /** The page can still take money, or an attempt is being decided. */
  | { status: "open" }
  /** No money is held or taken: the page is closed, the card was declined for good, or the payment was voided. */
  | { status: "closed" }
  | { status: "authorised"; amount: Money }
  /** Minor units of `amount`: those that have gone back, and those on their way. */
  | { status: "charged"; amount: Money; refunded: number; refunding: number }
  /** In a state that we do not know. */
  | { status: "unclear" };

/** `accepted` only means that it is under way: `read` tells when it is done. */
export type Reaction = "accepted" | "refused";

/**
 * Somewhere that takes payments on a page of its own. What a method returns is the gateway's definite word. Whatever it
 * throws means that the outcome is unknown, and its message holds nothing personal.
 */
export interface Gateway {
  /** As in `PERRON_PAYMENTS`. */
  readonly name: string;
  /** It moves no real money. */
  readonly test: boolean;
  /** A repeated `capture` or `refund` with the same key is sure to be done only once. */
  readonly deduplicates: boolean;
  /** Where its pages are, for the content security policy. */
  readonly origins: readonly string[];

  /** Tries its credentials without moving money. Throws what is wrong. */
  check?(context: RequestContext): Promise<void>;
  /** Opens a page. Safe to repeat: a page whose address nobody was given takes no money. */
  begin(payment: PaymentRequest, request: IdempotentRequest): Promise<Payment>;
  /** The only thing that is believed about a payment. One that charges at once is never `authorised`. */
  read(payment: Payment, context: RequestContext): Promise<PaymentState>;
  /** Closes the page. Safe to repeat. Someone may just have paid, so `read` follows. */
  close(payment: Payment, request: IdempotentRequest): Promise<void>;
  capture(payment: Payment, amount: Money, request: IdempotentRequest): Promise<Reaction>;
  /** Lets go of an authorisation. Safe to repeat. */
  void(payment: Payment, request: IdempotentRequest): Promise<Reaction>;
  /** `whole` means that it is all of the charge, which some gateways can void instead. */
  refund(payment: Payment, amount: Money, request: IdempotentRequest & { whole: boolean }): Promise<Reaction>;

  /**
   * Serves what lies under `/payments/<name>/`: webhooks, and the sandbox's page. For a callback that is genuine it
   * calls `notify` with the order's reference, which is only ever a prompt to `read`.
   */
  serve?(request: Request, notify: (reference: string) => Promise<void>): Promise<Response>;
}
