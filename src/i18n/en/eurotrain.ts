import type { ErrorCode } from "../../model/errors.ts";
import type { Mode } from "../../model/mode.ts";
import type { NoticeOf, Wordings } from "../../model/notice.ts";
import type { Headcount, TravelClass } from "../../model/offer.ts";
import type { BookingStatus } from "../../model/order.ts";

import { formats } from "../formats.ts";
import { common } from "./common.ts";

const { plural } = formats(common.locale);

type Failure = [message: string, suggestion: string];

/** Those for the model that a successful reply may have. */
type ModelNotice = NoticeOf<
  | "awaiting_details"
  | "awaiting_payment"
  | "awaiting_ticket"
  | "awaiting_cancellation"
  | "booked"
  | "outcome_unknown"
  | "order_ended"
  | "nothing_charged"
  | "cancellation_refused"
  | "tickets_cancelled"
  | "some_tickets_cancelled"
  | "refund_under_way"
  | "refund_sent"
  | "fee_kept"
  | "test_selling"
  | "fares_thinned"
  | "trains_cut"
  | "only_planned_journeys"
>;

/** What a reply of the `eurotrain` profile says to the traveller. It speaks only Turkish and English, so this is no part of a catalogue. */
export interface EurotrainWords {
  locale: string;
  classes: Record<TravelClass, string>;
  trainTypes: Partial<Record<Mode, string>>;
  party(headcount: Headcount): string;
  checkoutSteps: string[];
  nextAction: Record<BookingStatus, string | null>;
  failures: Partial<Record<ErrorCode, Failure>> & { INVALID_INPUT: Failure };
  notes: {
    terms: string;
    checkIn: string;
    average: string;
    cut: string;
    children(ages: string, areAssumed: boolean): string;
    otherReference(reference: string): string;
    converted(fare: string, date: string): string;
    returnNotShown: string;
  };
  /** English has none of its own: it is the language of `mcp/notices`. */
  notices?: Wordings<ModelNotice, void, string>;
}

export const eurotrain: EurotrainWords = {
  locale: common.locale,
  classes: { second: "Standard", first: "First" },
  trainTypes: {
    high_speed: "High-speed train",
    long_distance: "Intercity train",
    night: "Night train",
    regional: "Regional train",
    suburban: "Suburban train",
  },
  party: ({ adults, children }) =>
    `${adults} ${plural(adults, { one: "adult", other: "adults" })}` +
    (children > 0 ? `, ${children} ${plural(children, { one: "child", other: "children" })}` : ""),
  checkoutSteps: [
    "Open the checkout link and enter the travellers' details there",
    "Read the total and the fare's terms, and agree to them",
    "Pay; until then you have no ticket",
    "The tickets come by e-mail once they are issued",
  ],
  nextAction: {
    awaiting_payment: "You have no ticket yet. Finish on the checkout page.",
    processing: "Your order is being worked on. Do not buy again; ask again in a moment.",
    confirmed: null,
    needs_attention: "The outcome is not known yet, and the operator is looking into it. Do not buy again.",
    failed: "No ticket was issued and nothing is charged. Search again.",
    expired: "The time to pay ran out and nothing is charged. Search again.",
    cancelled: "The tickets are cancelled and no longer valid. No money comes back.",
    refunding: "The money due to you is on its way back. Ask again later.",
    partially_refunded: "Some tickets were cancelled. The others still hold.",
    refunded: "You have no valid ticket. The refund was sent, and a bank may take some days to show it.",
  },
  failures: {
    INVALID_INPUT: ["The request is not valid.", "Correct it and try again."],
    PLACE_NOT_FOUND: ["The station was not found.", "Check its name or code."],
    AMBIGUOUS_PLACE: ["Several places have that name.", "Say which one you mean."],
    NOT_COVERED: [
      "No tickets are sold here for this route or date.",
      "Try a main station nearby, or the train's operator.",
    ],
    OFFER_NOT_FOUND: ["The offer was not found.", "Search again."],
    OFFER_EXPIRED: ["The offer has expired.", "Search again; prices may have changed."],
    SESSION_EXPIRED: ["The session is over, and nothing is charged.", "Search again and start a new one."],
    BOOKING_NOT_FOUND: ["The booking was not found.", "Check its reference."],
    UNAUTHORIZED: ["You are not allowed to do this.", "Sign in with an account that may book."],
    RATE_LIMIT_EXCEEDED: ["There were too many requests.", "Wait a minute and try again."],
    SERVICE_UNAVAILABLE: ["The service is not available just now.", "Try again in a while."],
    INTERNAL_ERROR: ["Something went wrong on our side.", "Contact support."],
  },
  notes: {
    terms: "Conditions are in the seller's words. What is left out, the seller does not state.",
    checkIn: "`check_in_minutes` is the usual rule for this train. What the ticket says comes first.",
    average: "A `price` marked `average` is the party's fare shared out evenly. Quote `total_price`.",
    cut: "Later offers are left out to keep the reply small. For them, give `date` with a later time of day.",
    children: (ages, areAssumed) =>
      `Children are priced as aged ${ages}. ` +
      (areAssumed
        ? "The checkout page asks for their dates of birth, and shows any other price before payment. " +
          "For the right price now, search with `passengers.children_ages`."
        : "At another age the fare may differ and the ticket may not be valid."),
    otherReference: (reference) =>
      `The traveller's pages and mail call this booking ${reference}, which is taken here too.`,
    converted: (fare, date) => `The fare of ${fare} is converted at the European Central Bank's rate of ${date}.`,
    returnNotShown: "The booking and its price also cover a return, which is not shown here.",
  },
};
