import { isChild } from "../../../../booking/offers/party.ts";
import type { PurchaseReply } from "../../../../booking/orders/booking.ts";
import { utcTime } from "../../../../model/time.ts";
import { TEST_NOTE } from "../../../text/booking.ts";
import type { Content } from "../envelope.ts";
import type { Words } from "../words.ts";
import { amountOf, chargesOf } from "./fare.ts";
import { endsOf, outward, routeOf, trainOf } from "./journey.ts";
import { notesOn, shapeSummary } from "./summary.ts";

export function presentStatus(purchase: PurchaseReply, words: Words): Content {
  const { status, price, charged, repaid, party, hasTickets, bookingUrl, created, test, credits } = purchase;
  const journey = outward(purchase.journeys);
  const { from, to } = endsOf(journey);
  const url = hasTickets ? bookingUrl : undefined;
  return {
    fields: {
      ...shapeSummary(purchase),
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
    notes: [...notesOn(purchase), ...(test ? [TEST_NOTE] : [])],
    credits,
  };
}
