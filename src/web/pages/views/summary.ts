import { html } from "hono/html";
import { serviceName } from "../../../email/parts.ts";
import { rateText } from "../../../i18n/amounts.ts";
import type { Journey } from "../../../model/journey.ts";
import type { Money } from "../../../model/money.ts";
import type { Order, Price } from "../../../model/order.ts";
import { localDay, MINUTE } from "../../../model/time.ts";
import type { Call, Moment } from "../../../model/trip.ts";
import type { Markup, View } from "./layout.ts";

/** The journeys, the price and the conditions. Nothing in it is personal. */
export const summaryOf = (view: View, order: Order, price = order.price): Markup =>
  html`${order.offer.journeys.map((journey, index) => journeyCard(view, order, journey, index))}
  ${priceCard(view, order, price)}${fareCard(view, order)}`;

function journeyCard(view: View, { offer }: Order, journey: Journey, index: number): Markup {
  const { pages, format } = view;
  const { from } = journey.legs[0];
  const firstDay = localDay(from.departure.planned, from.stop.zone);
  const heading = offer.journeys.length === 1 ? "single" : index === 0 ? "out" : "back";

  function callLine({ stop, platform }: Call, { planned }: Moment): Markup {
    const notes = [
      localDay(planned, stop.zone) !== firstDay && format.date(planned, stop.zone),
      platform && pages.journey.platform(platform),
    ];
    return html`<p class="halt"><b>${format.time(planned, stop.zone)}</b>
      <span>${stop.name} <small>${notes.filter(Boolean).join(" · ")}</small></span></p>`;
  }

  const legs = journey.legs.map((leg, position) => {
    if (leg.kind === "walk") {
      const minutes = Math.ceil((leg.to.arrival.planned - leg.from.departure.planned) / MINUTE);
      return html`<li class="walk">${pages.journey.walk(minutes)}</li>`;
    }
    const isUncovered = offer.uncovered?.some((ride) => ride.journey === index && ride.leg === position);
    return html`<li class="ride">${callLine(leg.from, leg.from.departure)}
      <p class="service"><span class="line">${serviceName(leg)}</span> ${leg.towards && pages.journey.towards(leg.towards)}
        ${isUncovered && html`<strong class="uncovered">${pages.journey.uncovered}</strong>`}</p>
      ${callLine(leg.to, leg.to.arrival)}</li>`;
  });
  return html`<section class="card"><h2>${pages.journey[heading]}</h2>
    <p class="muted">${format.date(from.departure.planned, from.stop.zone)}</p><ol class="legs">${legs}</ol></section>`;
}

export const amountRow = ({ format }: View, label: string, amount: Money, note?: string): Markup =>
  html`<tr><th scope="row">${label}${note && html` <small>${note}</small>`}</th><td>${format.money(amount)}</td></tr>`;

function priceCard(view: View, { offer, direct }: Order, price: Price): Markup {
  const { pages, format } = view;
  // The seller's lines explain the fare that it offered, and not another that it then held.
  const lines =
    offer.fare.minor === price.fare.minor && offer.lines.length > 0
      ? offer.lines
      : [{ label: view.common.tickets, amount: price.fare, traveller: undefined }];
  const whose = (traveller?: number) => (traveller === undefined ? undefined : pages.checkout.traveller(traveller + 1));
  return html`<section class="card"><h2>${pages.price.heading}</h2><table>
    <tbody>
      ${lines.map(({ label, amount, traveller }) => amountRow(view, label, amount, whose(traveller)))}
      ${price.rate && amountRow(view, pages.price.converted(price.total.currency), price.tickets, rateText(price.rate, view))}
      ${!direct && amountRow(view, pages.price.fee(format.percent(price.feePercent)), price.serviceFee)}
    </tbody>
    <tfoot>${amountRow(view, pages.price.total, price.total)}</tfoot>
  </table>${direct && html`<p class="muted">${pages.price.billed}</p>`}</section>`;
}

function fareCard({ common, pages: { fare } }: View, { offer, price }: Order): Markup {
  const { terms } = offer;
  const term = (name: string, ours: string | undefined, sellers: string | undefined) =>
    (ours ?? sellers) && html`<dt>${name}</dt><dd>${ours} ${sellers && html`<small>${sellers}</small>`}</dd>`;
  return html`<section class="card"><h2>${fare.heading}</h2>
    <p class="muted">${offer.fareName} · ${common.classes[offer.class]} · ${common.accommodations[offer.accommodation]}</p>
    <dl>
      ${term(common.terms.refund, fare.flexibility[offer.refundable], terms.refund)}
      ${term(common.terms.exchange, fare.flexibility[offer.exchangeable], terms.exchange)}
      ${term(common.terms.baggage, undefined, terms.baggage)}${term(common.terms.checkIn, undefined, terms.checkIn)}
    </dl>
    ${price.serviceFee.minor > 0 && html`<p class="muted">${fare.feeKept}</p>`}</section>`;
}
