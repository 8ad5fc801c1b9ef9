import { sumsOf } from "../booking/checkout/price.ts";
import { needsOperator } from "../booking/orders/transitions.ts";
import { isRepaid, wayBack } from "../i18n/amounts.ts";
import type { Wording } from "../i18n/catalogue.ts";
import { agreedNotice, termsIn } from "../i18n/offer.ts";
import type { Mail, Order, Ticket } from "../model/order.ts";
import { type Block, figures, heading, lines, paragraph, small } from "./content.ts";
import { bookedRides, datedRoute, fareOf, rideLines, travellerName } from "./parts.ts";

/** What each kind of mail says. A mail may go out long after it was queued, so each reads the order as it is now. */
export const BODIES: Record<Mail["kind"], (order: Order, wording: Wording, mail: Mail) => Block[]> = {
  tickets: ticketsBody,
  link: (order, wording) => [paragraph(wording.email.link.intro), routes(order, wording)],
  refund: refundBody,
  undone: undoneBody,
};

const routes = ({ offer }: Order, wording: Wording): Block =>
  lines(offer.journeys.map((journey) => datedRoute(journey, wording)));

const ticketName = (order: Order, { id, traveller }: Ticket): string =>
  [id, travellerName(order, traveller)].filter(Boolean).join(" · ");

function ticketsBody(order: Order, wording: Wording): Block[] {
  const { email, pages, common, format } = wording;
  const { offer, tickets, price } = order;
  const hasDocuments = tickets.some(({ documents }) => documents.length > 0);
  const isInForce = tickets.some(({ refunded }) => !refunded);
  const terms = termsIn(offer, wording).map(([term, text]) => lines([common.terms[term], text]));
  return [
    ...(isInForce ? [paragraph(email.tickets.intro)] : []),
    paragraph(hasDocuments ? email.tickets.attached : email.tickets.noDocuments),
    ...offer.journeys.flatMap((_, journey) => [
      heading(pages.journey[offer.journeys.length === 1 ? "single" : journey === 0 ? "out" : "back"]),
      ...bookedRides(order, journey).map((booked) => lines(rideLines(booked, wording))),
    ]),
    small(email.planned),
    heading(common.tickets),
    paragraph(fareOf(order, wording)),
    ...tickets.map((ticket) =>
      lines([
        ticketName(order, ticket) + (ticket.refunded ? ` (${email.tickets.takenBack})` : ""),
        ...(ticket.carrierReference ? [`${pages.booking.carrierReference}: ${ticket.carrierReference}`] : []),
      ]),
    ),
    figures([{ label: pages.price.total, value: format.money(price.total), isTotal: true }]),
    ...(order.direct ? [small(pages.price.billed)] : []),
    heading(pages.fare.heading),
    ...terms,
    ...agreedNotice(order, wording).map(paragraph),
  ];
}

function refundBody(order: Order, wording: Wording, { refundId }: Mail): Block[] {
  const { email, format } = wording;
  const refund = order.refunds.find(({ id }) => id === refundId);
  if (!refund) throw new Error("The mail tells of a refund that the order does not have.");
  const { amount: worth, penalty } = sumsOf(refund);
  const { kind } = refund.seller;
  const outcome =
    worth.minor === 0
      ? email.refund.nothing
      : kind === "money" && !isRepaid(order, refund)
        ? email.undone.unsettled
        : email.refund[wayBack(order, refund)](format.money(worth));
  const takenBack = order.tickets.filter(({ id }) => refund.ticketIds.includes(id));
  return [
    routes(order, wording),
    paragraph(email.refund.intro),
    lines(takenBack.map((ticket) => ticketName(order, ticket))),
    paragraph(outcome),
    ...(penalty.minor > 0 ? [paragraph(email.refund.penalty(format.money(penalty)))] : []),
    ...(order.price.serviceFee.minor > 0
      ? [paragraph(wording.dialogs.cancel.feeKept(format.money(order.price.serviceFee)))]
      : []),
    ...(order.tickets.some(({ refunded }) => !refunded) ? [paragraph(email.refund.othersStay)] : []),
  ];
}

function undoneBody(order: Order, wording: Wording): Block[] {
  const { undone } = wording.email;
  return [
    paragraph(undone.intro),
    routes(order, wording),
    ...(order.ending ? [paragraph(undone.why[order.ending])] : []),
    paragraph(fateOfMoney(order, wording)),
  ];
}

/** Only an order that closed on the gateway's own word shows where the money is. */
function fateOfMoney(order: Order, { email, format }: Wording): string {
  const { state, paid, settledByHand } = order;
  if (settledByHand) return email.undone.byHand;
  if (state !== "closed" || needsOperator(order) || !paid) return email.undone.unsettled;
  return (paid.charged ? email.refund.money : email.undone.released)(format.money(paid.amount));
}
