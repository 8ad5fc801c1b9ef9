import { html } from "hono/html";
import { linksOf } from "../../../booking/checkout/links.ts";
import { sumsOf } from "../../../booking/checkout/price.ts";
import { wayBack } from "../../../i18n/amounts.ts";
import type { Order, Quote } from "../../../model/order.ts";
import { ticketLabel } from "./booking.ts";
import { form, minutesUntil, type Page, referenceLine, type View } from "./layout.ts";
import { amountRow, summaryOf } from "./summary.ts";

/** What would come back, and the button that makes it so. */
export function refundPage(view: View, order: Order, quote: Quote): Page {
  const { refund, fare } = view.words;
  const links = linksOf(view.root, order);
  const { amount, penalty } = sumsOf(quote);
  const tickets = order.tickets.filter(({ id }) => quote.ticketIds.includes(id));
  const fields = html`<div class="card">
    <ul class="tickets">${tickets.map((ticket) => html`<li>${ticketLabel(view, order, ticket)}</li>`)}</ul>
    <table><tbody>${amountRow(view, refund.penalty, penalty)}</tbody>
      <tfoot>${amountRow(view, refund[wayBack(order, quote)], amount)}</tfoot></table>
    <p class="muted">${order.price.serviceFee.minor > 0 && fare.feeKept} ${refund.holds(minutesUntil(view, quote.seller.expires))}</p>
    <button type="submit" class="danger">${refund.confirm}</button>
    <a class="button quiet" href="${links.booking}">${refund.keep}</a></div>`;
  return {
    title: refund.confirmHeading,
    lead: referenceLine(view, order.reference),
    body: form(view, links.confirmRefund(quote.id), fields),
    summary: { markup: summaryOf(view, order) },
  };
}
