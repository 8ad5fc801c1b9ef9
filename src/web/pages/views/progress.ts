import { html } from "hono/html";
import { linksOf } from "../../../booking/checkout/links.ts";
import { bookingStatus } from "../../../booking/orders/status.ts";
import type { Ending, Order, Price } from "../../../model/order.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import { orderButton, timeLeft } from "./checkout.ts";
import { form, type Markup, type Page, referenceLine, type View } from "./layout.ts";
import { summaryOf } from "./summary.ts";

/** Where an order stands between its form and its tickets, or how it ended without any. */
export function progressPage(view: View, order: Order): Page {
  const { progress } = view.pages;
  const isLate = view.now >= order.expires;
  if (bookingStatus(order) === "needs_attention") {
    return notice(view, order, progress.attention, html`<p>${progress.attentionText}</p>${checkAgain(view)}`);
  }
  if (order.ending) return endedPage(view, order, order.ending);
  switch (order.state) {
    case "details":
    case "repriced":
      return order.newPrice && !isLate ? repricedPage(view, order, order.newPrice) : endedPage(view, order, "expired");
    case "holding":
    case "opening_payment":
      return waitingPage(view, order, progress.holding);
    case "paying":
      return asksToPay(order, view.now) ? payPage(view, order) : waitingPage(view, order, progress.checking);
    default:
      return waitingPage(view, order, progress.issuing);
  }
}

/** Whether the order's page leads the buyer on towards paying. */
export function asksToPay(order: Order, now: Instant): boolean {
  if (order.ending || bookingStatus(order) === "needs_attention" || now >= order.expires) return false;
  const isBeingRead = order.prompted || (order.leased ?? 0) > now;
  return order.state === "paying" ? !isBeingRead : order.state === "details" || order.state === "repriced";
}

export const cancelledPage = (view: View, order: Order): Page =>
  notice(view, order, view.pages.progress.cancelled, html`<p>${view.pages.progress.cancelledText}</p>`);

const notice = (view: View, order: Order, title: string, content: Markup): Page => ({
  title,
  lead: referenceLine(view, order.reference),
  body: html`<div class="card">${content}</div>`,
});

const checkAgain = ({ pages }: View) => html`<p><a href="?">${pages.progress.again}</a></p>`;

/** Often at first, and seldom once it is clear that this will take a while. */
export const refreshFor = ({ now }: View, { since }: Order): number => (now - since < MINUTE ? 2 : 30);

const waitingPage = (view: View, order: Order, title: string): Page => ({
  ...notice(view, order, title, html`<div class="track"></div><p>${view.pages.progress.wait}</p>${checkAgain(view)}`),
  refresh: refreshFor(view, order),
});

function repricedPage(view: View, order: Order, price: Price): Page {
  const { pages, format } = view;
  const text = pages.progress.repricedText(format.money(order.price.total), format.money(price.total));
  const fields = html`<div class="card"><p>${text}</p>
    <input type="hidden" name="agree" value="yes">${orderButton(view, price.total)}</div>`;
  return {
    title: pages.progress.repriced,
    lead: timeLeft(view, order),
    body: form(view, linksOf(view.root, order).checkout, fields),
    summary: { markup: summaryOf(view, order, price) },
  };
}

function payPage(view: View, order: Order): Page {
  const { pages, format } = view;
  const names = order.details?.travellers.map(({ firstName, lastName }) => `${firstName} ${lastName}`);
  return {
    title: pages.progress.pay,
    lead: timeLeft(view, order),
    body: html`<div class="card"><p>${pages.progress.payText}</p>
      <p><b>${format.list(names ?? [])}</b> <small>${order.details?.email}</small></p>
      <p class="total"><span>${pages.price.total}</span> <span>${format.money(order.price.total)}</span></p>
      <a class="button" href="${order.payment?.url}">${pages.progress.payButton}</a>${checkAgain(view)}</div>`,
    summary: { markup: summaryOf(view, order) },
  };
}

function endedPage(view: View, order: Order, ending: Ending): Page {
  const { endings, ended } = view.pages;
  const { paid } = order;
  const isUnderWay = order.state === "unwinding";
  const fate = isUnderWay ? "returning" : paid?.charged ? "returned" : "released";
  const money = paid ? ended[fate](view.format.money(paid.amount)) : ended.unpaid;
  return {
    ...notice(view, order, endings[ending], html`<p><b>${money}</b></p><p>${ended.noTicket}</p>`),
    refresh: isUnderWay ? refreshFor(view, order) : undefined,
  };
}
