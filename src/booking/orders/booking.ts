import { type JudgedJourney, judged, type OfferedJourney } from "../../model/connection.ts";
import type { Journey, Leg } from "../../model/journey.ts";
import type { Money } from "../../model/money.ts";
import type { PartyMember, SellerOffer } from "../../model/offer.ts";
import type { Instant } from "../../model/time.ts";
import type { Call, Moment } from "../../model/trip.ts";
import type { UserContext } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";
import { findOrder, type RefundOffer, refundOffer, type TicketsSummary, withTickets } from "./summary.ts";

export interface BookingQuestion {
  reference: string;
  refundQuote?: boolean;
  ticketIds?: string[];
}

export interface BookingReply extends TicketsSummary {
  journeys: OfferedJourney[];
  expires?: Instant;
  refund?: RefundOffer;
}

/** What an order is for, and how it stands. */
export interface PurchaseReply extends TicketsSummary, Pick<SellerOffer, "class" | "accommodation" | "uncovered"> {
  /** By their planned times. */
  journeys: JudgedJourney[];
  party: PartyMember[];
  created: Instant;
  /** At `bookingUrl`. */
  hasTickets: boolean;
  /** What the gateway has charged, whatever has gone back since. */
  charged?: Money;
}

export async function booking(
  question: BookingQuestion,
  ports: BookingPorts,
  context: UserContext,
): Promise<BookingReply> {
  const order = await findOrder(question.reference, ports, context);
  const ticketIds = question.ticketIds?.length ? question.ticketIds : undefined;
  const wantsQuote = question.refundQuote ?? ticketIds !== undefined;
  const quote =
    wantsQuote && (await (await ports.orderService()).quoteRefund(order.reference, ticketIds, context.signal));
  const { planner } = await ports.travel();
  const summary = await withTickets(order, ports);
  return {
    ...summary,
    journeys: await Promise.all(
      order.offer.journeys.map((journey, way) =>
        planner.keep(asTimetabled(journey), order.travelNeeds?.[way], context),
      ),
    ),
    expires: summary.checkoutUrl ? order.expires : undefined,
    refund: quote ? refundOffer(quote) : undefined,
  };
}

/** An order holds what was live when it was offered, which must not pass for news days later. */
function asTimetabled({ legs: [first, ...others] }: Journey): Journey {
  const planned = (moment: Moment): Moment => ({ planned: moment.planned });
  const plain = <C extends Call>(call: C): C => ({
    ...call,
    arrival: call.arrival && planned(call.arrival),
    departure: call.departure && planned(call.departure),
    platform: call.plannedPlatform ?? call.platform,
    plannedPlatform: undefined,
  });
  const timetabled = (leg: Leg): Leg => {
    const ends = { from: plain(leg.from), to: plain(leg.to) };
    return leg.kind === "walk"
      ? { ...leg, ...ends }
      : { ...leg, ...ends, stops: leg.stops.map(plain), alerts: undefined };
  };
  return { legs: [timetabled(first), ...others.map(timetabled)] };
}

export async function purchase(reference: string, ports: BookingPorts, context: UserContext): Promise<PurchaseReply> {
  const order = await findOrder(reference, ports, context);
  const { offer, party, created, paid, erased } = order;
  const { journeys, accommodation, uncovered } = offer;
  const summary = await withTickets(order, ports);
  return {
    ...summary,
    hasTickets: (summary.status === "confirmed" || summary.status === "partially_refunded") && !erased,
    journeys: journeys.map((journey, way) => judged(asTimetabled(journey), order.travelNeeds?.[way])),
    class: offer.class,
    accommodation,
    uncovered,
    party,
    created,
    charged: paid?.charged ? paid.amount : undefined,
  };
}
