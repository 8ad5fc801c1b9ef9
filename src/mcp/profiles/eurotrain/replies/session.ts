import { headcountOf } from "../../../../booking/offers/party.ts";
import type { PurchaseReply } from "../../../../booking/orders/booking.ts";
import { type Instant, SECOND, utcTime } from "../../../../model/time.ts";
import type { Content } from "../envelope.ts";
import { sessionTokenOf } from "../ids.ts";
import type { Words } from "../words.ts";
import { amountOf, berthOf, cautions, chargesOf } from "./fare.ts";
import { endsOf, longDate, outward, routeOf, trainOf } from "./journey.ts";
import { notesOn, shapeSummary } from "./summary.ts";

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
      ...shapeSummary(purchase),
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
    notes: [...notesOn(purchase), ...cautions(isOpen ? party : [], test)],
    credits,
  };
}
