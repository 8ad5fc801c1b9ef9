import { html } from "hono/html";
import { linksOf } from "../../../booking/checkout/links.ts";
import { sumsOf } from "../../../booking/checkout/price.ts";
import { fileTypeOf, usableDocuments } from "../../../booking/orders/documents.ts";
import { bookingStatus, ticketStatus } from "../../../booking/orders/status.ts";
import { isRepaid, wayBack } from "../../../i18n/amounts.ts";
import type { PageWords } from "../../../i18n/en/pages.ts";
import { agreedNotice } from "../../../i18n/offer.ts";
import type { Order, Quote, Ticket } from "../../../model/order.ts";
import { alert, form, type Markup, minutesUntil, type Page, referenceLine, type View } from "./layout.ts";
import { refreshFor } from "./progress.ts";
import { amountRow, summaryOf } from "./summary.ts";

export type RefundFault = keyof PageWords["refund"]["faults"];

/** An order that has tickets. */
export function bookingPage(view: View, order: Order, fault?: RefundFault): Page {
  const { booking, progress, refund, checkout } = view.pages;
  const path = linksOf(view.root, order).booking;
  const status = bookingStatus(order);
  const titles: Partial<Record<typeof status, string>> = booking.status;
  const isUnderWay = status === "processing" || status === "refunding";
  return {
    title: titles[status] ?? progress.attention,
    lead: html`${referenceLine(view, order.reference)}
      ${status === "needs_attention" && html`<p class="note">${progress.attentionText}</p>`}
      ${fault && alert(refund.faults[fault])}`,
    body: html`${order.refunds.length > 0 && refundsCard(view, order)}
      <section class="card"><h2>${view.common.tickets}</h2>
        <ul class="tickets">${order.tickets.map((ticket) => ticketItem(view, order, ticket, path))}</ul>
        <p class="actions"><a class="button quiet" href="${path}/receipt">${booking.receipt}</a>
          ${order.tickets.some(({ refunded }) => !refunded) && html`<a class="button quiet" href="${path}/calendar">${booking.calendar}</a>`}</p>
        ${order.details?.email && html`<p class="muted">${booking.mailedTo(order.details.email)}</p>`}
      </section>
      ${(status === "confirmed" || status === "partially_refunded") && refundForm(view, order, path)}`,
    summary: {
      markup: html`${summaryOf(view, order)}
        ${order.consent && html`<section class="card"><h2>${checkout.contracts}</h2>${agreedNotice(order, view).map((text) => html`<p class="muted">${text}</p>`)}</section>`}`,
    },
    refresh: isUnderWay && !fault ? refreshFor(view, order) : undefined,
  };
}

/** With its traveller's name, or everyone's for a ticket that the party shares. */
function ticketLabel({ pages, format }: View, { details }: Order, { id, traveller }: Ticket): Markup {
  const names = details?.travellers
    .filter((_, index) => traveller === undefined || index === traveller)
    .map(({ firstName, lastName }) => `${firstName} ${lastName}`);
  return html`<span><b>${format.list(names ?? [])}</b> <small>${pages.booking.ticket(id)}</small></span>`;
}

function ticketItem(view: View, order: Order, ticket: Ticket, path: string): Markup {
  const { booking } = view.pages;
  const status = ticketStatus(order, ticket, view.now);
  const downloads = usableDocuments(order, ticket).map(
    (document, index) =>
      html`<a class="button" href="${path}/tickets/${ticket.id}/${index + 1}">${booking.download} (${fileTypeOf(document).extension.toUpperCase()})</a>`,
  );
  return html`<li>
    <p class="split">${ticketLabel(view, order, ticket)} <span class="status ${status}">${booking.ticketStatus[status]}</span></p>
    ${ticket.carrierReference && html`<p class="muted">${booking.carrierReference} <code>${ticket.carrierReference}</code></p>`}
    ${downloads}</li>`;
}

function refundsCard(view: View, order: Order): Markup {
  const { refund, booking } = view.pages;
  const rows = order.refunds.map((one) => {
    const stage = one.stage === "done" && !isRepaid(order, one) ? "cancelled" : one.stage;
    const { amount } = sumsOf(one);
    const label = view.format.list(one.ticketIds.map(booking.ticket));
    return stage === "refused"
      ? amountRow(view, label, { ...amount, minor: 0 }, refund.stages.refused)
      : amountRow(view, label, amount, `${refund.stages[stage]} · ${refund[wayBack(order, one)]}`);
  });
  return html`<section class="card"><h2>${refund.history}</h2><table><tbody>${rows}</tbody></table></section>`;
}

function refundForm(view: View, order: Order, path: string): Markup {
  const { refund } = view.pages;
  const choices = order.tickets
    .filter(({ refunded }) => !refunded)
    .map(
      (ticket) =>
        html`<label class="tick"><input type="checkbox" name="ticket" value="${ticket.id}" checked>${ticketLabel(view, order, ticket)}</label>`,
    );
  return form(
    view,
    path,
    html`<fieldset class="card"><legend>${refund.heading}</legend><p class="muted">${refund.intro}</p>
      ${choices}<button type="submit" class="quiet">${refund.ask}</button></fieldset>`,
  );
}

/** What would come back, and the button that makes it so. */
export function refundPage(view: View, order: Order, quote: Quote): Page {
  const { refund, fare } = view.pages;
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

/** For anyone who may not see a booking. It is made without looking at one. */
export function lockedPage(view: View, reference: string, bookingPath: string, note?: "sent" | "oldLink"): Page {
  const { locked } = view.pages;
  const fields = html`<div class="card"><p>${locked.text}</p>
    <button type="submit">${locked.ask}</button><p class="muted">${locked.erased}</p></div>`;
  return {
    title: locked.heading,
    lead: html`${referenceLine(view, reference)}${note && html`<p class="note" role="status">${locked[note]}</p>`}`,
    body: form(view, `${bookingPath}/link`, fields),
  };
}
