import { headcountOf, isChild } from "../../../../booking/offers/party.ts";
import type { PurchaseReply } from "../../../../booking/orders/booking.ts";
import { formatMoney } from "../../../../model/money.ts";
import { type Instant, SECOND, utcTime } from "../../../../model/time.ts";
import type { Note } from "../../../notices/say.ts";
import { testNotes } from "../../../text/booking.ts";
import type { Content } from "../envelope.ts";
import { bookingReferenceOf, sessionTokenOf } from "../ids.ts";
import type { Words } from "../locale.ts";
import { amountOf, berthOf, cautions, chargesOf } from "./fare.ts";
import { connectionsOf, endsOf, longDate, outward, routeOf, trainOf, uncoveredOf } from "./journey.ts";

export function presentSession(purchase: PurchaseReply, expires: Instant, words: Words): Content {
  const { reference, status, price, party, test, now, credits } = purchase;
  const journey = outward(purchase.journeys);
  const { from, to } = endsOf(journey);
  const { ticket_price, ...charges } = chargesOf(price);
  const total = amountOf(price.total);
  const isOpen = status === "awaiting_payment";
  return {
    fields: {
      session_token: sessionTokenOf(reference),
      ...shapeSummary(purchase, words),
      price_summary: { ticket_total: ticket_price, ...charges, grand_total: total, passengers: party.length },
      pricing_summary: { ticket_price, ...charges, total_price: total, passengers: words.party(headcountOf(party)) },
      journey_summary: {
        route: routeOf({ from, to }),
        date: longDate(from, words),
        time: `${from.clock} - ${to.clock}`,
        ...trainOf(journey),
        class: words.classes[purchase.class],
        accommodation: berthOf(purchase.accommodation),
      },
      session_expires_at: utcTime(expires),
      remaining_seconds: isOpen ? Math.max(0, Math.ceil((expires - now) / SECOND)) : 0,
      next_steps: isOpen ? words.checkoutSteps : [words.nextAction[status] ?? []].flat(),
    },
    notes: [...notesOn(purchase, words), ...cautions(isOpen ? party : [], test, words)],
    credits,
    words,
  };
}

export function presentStatus(purchase: PurchaseReply, words: Words): Content {
  const { status, price, charged, repaid, party, hasTickets, bookingUrl, created, credits } = purchase;
  const journey = outward(purchase.journeys);
  const { from, to } = endsOf(journey);
  const url = hasTickets ? bookingUrl : undefined;
  return {
    fields: {
      ...shapeSummary(purchase, words),
      journey: {
        route: routeOf({ from, to }),
        date: from.date,
        departure_time: from.clock,
        origin: from.name,
        destination: to.name,
        departure: from.datetime,
        arrival: to.datetime,
        ...trainOf(journey),
      },
      travelers: party.map((member) => ({ type: isChild(member) ? "child" : "adult" })),
      pricing: {
        ...chargesOf(price),
        total_price: amountOf(price.total),
        // A payment in the wrong currency is on its way back, and its number would mislead.
        total_paid: charged?.currency === price.total.currency ? amountOf(charged) : undefined,
        refunded: repaid && amountOf(repaid),
      },
      tickets_available: hasTickets,
      download_url: url,
      ticket_url: url,
      next_action: words.nextAction[status],
      created_at: utcTime(created),
    },
    notes: [...notesOn(purchase, words), ...testNotes(purchase)],
    credits,
    words,
  };
}

/** What a session and a booking's status share. */
const shapeSummary = ({ reference, status, checkoutUrl, journeys, uncovered, test }: PurchaseReply, words: Words) => ({
  booking_reference: bookingReferenceOf(reference),
  status: status === "awaiting_payment" ? "PENDING" : status.toUpperCase(),
  checkout_url: checkoutUrl,
  connections: connectionsOf(outward(journeys), words),
  uncovered_legs: uncoveredOf(outward(journeys), uncovered),
  test: test || undefined,
});

const notesOn = (
  { notes, nextStep, reference, price: { rate, fare }, journeys }: PurchaseReply,
  words: Words,
): Note[] => [
  ...notes,
  ...nextStep,
  words.notes.otherReference(reference),
  ...(rate ? [words.notes.converted(formatMoney(fare), rate.date)] : []),
  ...(journeys.length > 1 ? [words.notes.returnNotShown] : []),
];
