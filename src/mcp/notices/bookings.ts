import { quoted } from "../../lib/text.ts";
import { formatMoney } from "../../model/money.ts";
import type { CancellationOutcome, ForModel, PassengerField } from "../../model/notices/bookings.ts";
import type { Ending } from "../../model/order.ts";
import { advice, type Catalogue, type Voice } from "./phrases.ts";

const ENDINGS: Record<Ending, string> = {
  expired: "The time to pay ran out.",
  sold_out: "The fare was sold out.",
  seller_unavailable: "The seller could not be reached.",
  gateway_unavailable: "The payment service could not be reached.",
  not_paid: "The payment did not go through.",
  wrong_amount: "The payment was not for the right amount.",
  not_sold: "The seller did not issue the ticket.",
  withdrawn: "The pending booking was deleted.",
  by_operator: "The operator ended the order.",
};

const OUTCOMES: Record<CancellationOutcome, string> = {
  needs_confirmation:
    "Nothing has changed. To cancel, the buyer confirms at confirm_url, in the browser that paid or after opening the link in their e-mail.",
  declined: "The user did not confirm, so nothing has changed.",
  pending: "The user confirmed, but the cancellation is not complete.",
  cancelled: "The quoted tickets are cancelled.",
  refused: "Nothing was cancelled.",
};

const AS_ON_DOCUMENT = "as on their identity document, in letters";

const FIELDS: Record<PassengerField, [called: string, wanted: string]> = {
  firstName: ["first name", AS_ON_DOCUMENT],
  lastName: ["last name", AS_ON_DOCUMENT],
  birthDate: ["date of birth", "like 1980-05-20"],
  email: ["e-mail address", "like name@example.org"],
  phone: ["phone number", "with + and the country code"],
  countryOfResidence: ["country of residence", "as two letters, like CH"],
};

const NO_TICKET_YET = "There is no ticket yet.";
const NOTHING_BOOKED = "Nothing was booked.";

const afterPaying = ({ booking }: Voice) => [
  "Never ask for names or card details in the chat.",
  advice`Afterwards, call ${booking}.`,
];

const inAMoment = ({ booking }: Voice) => advice`Call ${booking} again in a moment.`;

/** Only a confirmed order is ever called booked. */
export const BOOKINGS: Catalogue<ForModel> = {
  awaiting_details: (_, voice) => [
    NO_TICKET_YET,
    advice`Nothing is reserved until the traveller opens ${voice.checkoutUrl}, fills in the form and pays there.`,
    ...afterPaying(voice),
  ],
  awaiting_payment: ({ newTotal }, voice) => [
    NO_TICKET_YET,
    newTotal
      ? advice`The price has changed to ${formatMoney(newTotal)}, which the traveller can accept at ${voice.checkoutUrl}, in the browser that filled in the form.`
      : advice`The traveller pays at ${voice.checkoutUrl}, in the browser that filled in the form.`,
    ...afterPaying(voice),
  ],
  awaiting_ticket: ({ isDirect }, voice) => [
    isDirect
      ? `${NO_TICKET_YET} Do not book again.`
      : "The payment has come in, and the ticket is not issued yet. Do not buy again.",
    inAMoment(voice),
  ],
  awaiting_cancellation: (_, voice) => [
    "The seller has been asked to take the tickets back, and has yet to answer.",
    inAMoment(voice),
  ],
  awaiting_withdrawal: (_, voice) => [
    "The seller has been asked to delete the booking, and has yet to answer.",
    inAMoment(voice),
  ],
  booking_pending: (_, { withdraw }) =>
    `Pending, with no ticket yet. It commits itself and is billed, unless ${advice`${withdraw} deletes it` ?? "it is deleted"} before then.`,
  booking_held: (_, { bookDirectly, arg }) => [
    "Only held: there is no ticket, and nothing is billed. Left alone, it lapses.",
    advice`To book it, call ${bookDirectly} again with the same offer and passengers, and ${arg("committed")} true.`,
  ],
  hold_lapsed: () => "It was not committed in time.",
  booked: ({ isDirect, isMailed }, { bookingUrl, ticketFiles }) =>
    isDirect
      ? [
          "Booked, and billed to the operator's contract.",
          advice`${ticketFiles} gives the tickets.`,
          isMailed && "The tickets go out by e-mail.",
        ]
      : ["Booked.", advice`The tickets go to the buyer by e-mail, and are at ${bookingUrl} in the browser that paid.`],
  outcome_unknown: (_, { booking }) => [
    "The outcome is not known yet, and the operator is looking into it. Do not buy again.",
    advice`Call ${booking} later.`,
  ],
  order_ended: ({ ending }) => ENDINGS[ending],
  price_rose: ({ total }) => `The price has gone up to ${formatMoney(total)}.`,
  details_rejected: () => "The seller did not accept the passengers' details.",
  nothing_charged: ({ isDirect }, { offers }) => [
    `There is no ticket, and nothing is ${isDirect ? "billed" : "charged"}.`,
    advice`To try again, call ${offers}.`,
  ],
  cancellation_outcome: ({ outcome }) => OUTCOMES[outcome],
  cancellation_refused: () => "The seller refused the last cancellation.",
  tickets_cancelled: ({ hasVoucher }) =>
    `The tickets are cancelled and no longer valid. ${hasVoucher ? "The seller gives a voucher, and no" : "No"} money comes back.`,
  some_tickets_cancelled: ({ isDirect }, { bookingUrl, ticketFiles }) => [
    "Some tickets were cancelled and are no longer valid.",
    (isDirect ? advice`${ticketFiles} gives the others.` : advice`The others still hold, and are at ${bookingUrl}.`) ??
      "The others still hold.",
  ],
  refund_under_way: ({ hadTickets }, { booking }) => [
    `${hadTickets ? "The seller has taken the tickets back" : "There is no ticket"}, and the money due is on its way back.`,
    advice`Call ${booking} later to see it confirmed.`,
  ],
  refund_sent: ({ hadTickets }) =>
    `${hadTickets ? "The tickets are no longer valid" : "There is no ticket"}, and the money due has been sent back. A bank may take some days to show it.`,
  refund_to_contract: () => "The tickets are no longer valid, and the refund goes to the operator's contract.",

  booking_unknown: (_, { referencePrefix, checkout }) => [
    "There is no booking with that reference.",
    `Check it: it is ${referencePrefix} and 16 letters and digits${advice`, as ${checkout} gave it` ?? ""}.`,
  ],
  times_as_planned: (_, { check }) => ["Times are as planned.", advice`${check} has live ones.`],
  fee_kept: () => "The service fee is not refunded when a ticket is cancelled.",
  only_a_quote: (_, { cancel }) => `This is only a quote${advice`, which ${cancel} takes up` ?? ""}.`,
  nothing_to_refund: (_, { booking }) => [
    "This booking has no ticket that can be refunded here.",
    advice`Call ${booking} for what to do next.`,
  ],
  no_refund_quote: () => ["The seller gave no refund quote.", "Try again in a moment."],
  no_refund_offered: ({ isPartial }) => [
    "The seller offers no refund for these tickets.",
    `${isPartial ? "Ask for a quote on the whole booking, or see" : "See"} the fare's terms.`,
  ],
  refund_one_by_one: ({ seller }) => [
    `${seller} does not refund these tickets together.`,
    "Ask for one ticket at a time.",
  ],
  ticket_not_refundable: ({ text, choices }) => [
    `${quoted(text, 20)} is not an unrefunded ticket of this booking.`,
    `Choose from ${choices.join(", ")}.`,
  ],
  quote_stale: ({ hasChanged }, { refundQuote }) => [
    hasChanged
      ? "The booking changed while the refund was being quoted."
      : "That refund quote is unknown or no longer holds, and nothing was changed.",
    advice`Call ${refundQuote} for a new one.`,
  ],
  quote_missing: (_, { refundQuoteId, refundQuote }) => [
    advice`${refundQuoteId} is missing.` ?? "The refund's quote is missing.",
    advice`Call ${refundQuote} for one.`,
  ],

  too_late_to_hold: ({ minutes }, { arg }) => [
    `The train is due to leave in under ${minutes} minutes, which is too soon to only hold a fare.`,
    "Nothing was booked, held or billed.",
    `If the user wants the ticket now, repeat the call with ${arg("committed")} true. Otherwise choose a later train.`,
  ],
  not_pending: () => "Only a pending booking can be deleted, and this one was not.",
  already_committed: (_, { refundQuote, refund }) => ["It is committed.", advice`Call ${refundQuote}, then ${refund}.`],
  no_ticket_file: () => "There is no ticket file.",
  ticket_unknown: ({ text, choices }) => [
    `${quoted(text, 20)} is not a ticket of this booking.`,
    `Choose from ${choices.join(", ")}.`,
  ],
  file_withheld: ({ why }, { arg }) =>
    ({
      refunded: "A refunded ticket is no longer valid.",
      erased: "The booking's tickets and personal details have been erased.",
      shared: `It may share another ticket's file. Leave out ${arg("ticketId")}.`,
      not_supplied: "Ask the operator for the tickets.",
    })[why],
  no_such_product: ({ productId }, { arg }) => [
    `No offer has the product ${productId}.`,
    `Try without ${arg("productId")}.`,
  ],
  cheapest_offers: ({ shown, found }) => `These are the ${shown} cheapest of ${found} offers.`,
  booked_for_others: ({ reference }, { offers }) => [
    `This offer already has the booking ${reference}, for other passengers.`,
    advice`Call ${offers} for a new offer.`,
  ],
  already_booked: ({ references }, { booking, arg }) => [
    references.length > 0
      ? `A passenger of this name already has a booking on this train: ${references.join(", ")}.`
      : "A passenger of this name already has a booking on this train. Its id is in the reply and the mail of that time.",
    "Nothing more was booked.",
    advice`Tell the user, and call ${booking} for that booking.`,
    advice`Only if they want a second ticket, or it is for a namesake, repeat the call with ${arg("inAdditionTo")}.`,
  ],
  over_daily_cap: ({ cap, total }) => [
    `These ${formatMoney(total)} would pass the ${formatMoney(cap)} that this server may book in 24 hours.`,
    NOTHING_BOOKED,
    "The operator can raise PERRON_DIRECT_BOOKING_CAP.",
  ],
  currency_not_capped: ({ currency }) => [
    `This server books nothing in ${currency}, for which it has no daily cap.`,
    "The operator can add one to PERRON_DIRECT_BOOKING_CAP.",
  ],
  same_passenger_id: () => ["Two passengers have the same `id`.", "Give each their own."],
  other_passengers: ({ count, ids }, { offers }) => [
    `This offer is for ${ids ? `the passengers with the ids ${ids.map((id) => quoted(id, 40)).join(", ")}` : `a party of ${count}`}.`,
    advice`Give each of them once, or call ${offers} for the others.`,
    NOTHING_BOOKED,
  ],
  passenger_field({ passenger, field, isMissing }) {
    const [called, wanted] = FIELDS[field];
    const fault = isMissing ? "is missing, and the seller needs it" : "is not clear";
    return [`The ${called} of passenger ${quoted(passenger, 40)} ${fault}.`, `Give it ${wanted}.`, NOTHING_BOOKED];
  },
  passenger_age: ({ passenger, age }, { offers }) => [
    `The date of birth of passenger ${quoted(passenger, 40)} does not fit the age of ${age} that was priced.`,
    advice`Correct it, or call ${offers} with the age on the day of travel.`,
    NOTHING_BOOKED,
  ],
};
