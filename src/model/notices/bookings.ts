import type { Money } from "../money.ts";
import type { DirectRefusal, Ending } from "../order.ts";

/* About an order, from its checkout on. The traveller reads of these things on its pages and in its mail. */

export type PassengerField = "firstName" | "lastName" | "birthDate" | "email" | "phone" | "countryOfResidence";

/** `declined` is the person's no, and `refused` the seller's. */
export type CancellationOutcome = "needs_confirmation" | "declined" | "pending" | "cancelled" | "refused";

/** How an order stands and what to do next. `isDirect` is for one that is billed to the operator's contract. */
type NextStep =
  | { code: "awaiting_details" }
  | { code: "awaiting_payment"; newTotal?: Money }
  | { code: "awaiting_ticket"; isDirect: boolean }
  | { code: "awaiting_cancellation" }
  | { code: "awaiting_withdrawal" }
  | { code: "booking_pending" }
  | { code: "booking_held" }
  | { code: "hold_lapsed" }
  | { code: "booked"; isDirect: boolean; isMailed: boolean }
  | { code: "outcome_unknown" }
  | { code: "order_ended"; ending: Ending }
  | { code: "price_rose"; total: Money }
  | { code: "details_rejected" }
  | { code: "nothing_charged"; isDirect: boolean }
  | { code: "cancellation_outcome"; outcome: CancellationOutcome }
  | { code: "cancellation_refused" }
  | { code: "tickets_cancelled"; hasVoucher: boolean }
  | { code: "some_tickets_cancelled"; isDirect: boolean }
  | { code: "refund_under_way"; hadTickets: boolean }
  | { code: "refund_sent"; hadTickets: boolean }
  | { code: "refund_to_contract" };

export type ForModel =
  | NextStep
  | DirectRefusal
  | { code: "booking_unknown" }
  | { code: "times_as_planned" }
  | { code: "fee_kept" }
  | { code: "only_a_quote" }
  | { code: "nothing_to_refund" }
  | { code: "no_refund_quote" }
  | { code: "no_refund_offered"; isPartial: boolean }
  | { code: "refund_one_by_one"; seller: string }
  | { code: "ticket_not_refundable"; text: string; choices: string[] }
  | { code: "quote_stale"; hasChanged: boolean }
  | { code: "quote_missing" }
  | { code: "too_late_to_hold"; minutes: number }
  | { code: "not_pending" }
  | { code: "already_committed" }
  | { code: "no_ticket_file" }
  | { code: "ticket_unknown"; text: string; choices: string[] }
  | { code: "file_withheld"; why: "refunded" | "erased" | "shared" | "not_supplied" }
  | { code: "no_such_product"; productId?: number }
  | { code: "cheapest_offers"; shown: number; found: number }
  | { code: "booked_for_others"; reference: string }
  | { code: "same_passenger_id" }
  | { code: "other_passengers"; count: number; ids?: string[] }
  | { code: "passenger_field"; passenger: string; field: PassengerField; isMissing: boolean }
  | { code: "passenger_age"; passenger: string; age: number };
