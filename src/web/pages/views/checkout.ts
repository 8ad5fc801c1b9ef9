import { html } from "hono/html";
import { paysAdultFare } from "../../../booking/checkout/ages.ts";
import { linksOf } from "../../../booking/checkout/links.ts";
import type { PageWords } from "../../../i18n/en/pages.ts";
import type { Money } from "../../../model/money.ts";
import type { Order } from "../../../model/order.ts";
import { CONSENT, choicesOf, EMAIL, type Field, type FieldFault, fieldsOf } from "../details-form.ts";
import { alert, form, legalLinks, type Markup, minutesUntil, type Page, type View } from "./layout.ts";
import { summaryOf } from "./summary.ts";

/** The form as the buyer left it. */
export interface Draft {
  typed: URLSearchParams;
  faults?: FieldFault[];
  alert?: "resend" | "rejected" | "notPriced";
  /** What the form showed before it was priced for the ages in it. */
  totalBefore?: Money;
}

const INPUTS: Partial<Record<Field["kind"], { type?: string; fill?: string; hint?: keyof PageWords["hints"] }>> = {
  email: { type: "email", fill: "email" },
  firstName: { fill: "given-name" },
  lastName: { fill: "family-name" },
  birthDate: { fill: "bday", hint: "date" },
  phone: { type: "tel", fill: "tel", hint: "phone" },
  countryOfResidence: { fill: "country" },
  documentExpires: { hint: "expiry" },
};

export function checkoutPage(view: View, order: Order, draft: Draft): Page {
  const { checkout } = view.pages;
  const { money } = view.format;
  const repriced = draft.totalBefore && alert(checkout.pricedAnew(money(draft.totalBefore), money(order.price.total)));
  const travellers = order.party.map(
    ({ age, isAgeOpen }, index) => html`<fieldset class="card">
      <legend>${checkout.traveller(index + 1)} ${!isAgeOpen && html`<small>${paysAdultFare(age) ? checkout.adult : checkout.age(age)}</small>`}</legend>
      ${isAgeOpen && html`<p class="muted">${checkout.ageOpen}</p>`}
      ${fieldsOf(order, index).map((field) => control(view, field, draft))}
    </fieldset>`,
  );
  const fields = html`${travellers}
    <fieldset class="card"><legend>${checkout.contact}</legend>${control(view, EMAIL, draft)}</fieldset>
    <section class="card"><h2>${checkout.contracts}</h2><p class="muted">${checkout.contractsNotice}</p>
      ${consent(view, draft)}${orderButton(view, order.price.total)}
    </section>`;
  return {
    title: checkout.heading,
    lead: html`${timeLeft(view, order)}${draft.alert && alert(checkout[draft.alert])}${repriced}${draft.faults && faultList(view, draft.faults)}`,
    summary: { markup: summaryOf(view, order), first: true },
    body: form(view, linksOf(view.root, order).checkout, fields),
  };
}

export const timeLeft = (view: View, { expires }: Order): Markup =>
  html`<p class="muted">${view.pages.checkout.timeLeft(minutesUntil(view, expires))}</p>`;

/** Directive 2011/83/EU, Art. 8(2): the total stands directly before a button that says that it obliges to pay. */
export const orderButton = ({ pages, format }: View, total: Money): Markup =>
  html`<input type="hidden" name="total" value="${total.minor}">
  <p class="total"><span>${pages.price.total}</span> <span>${format.money(total)}</span></p>
  <button type="submit">${pages.checkout.order}</button><p class="muted centred">${pages.checkout.next}</p>`;

function faultList({ pages }: View, faults: FieldFault[]): Markup {
  const items = faults.map(({ name, kind, traveller, fault }) => {
    const whose = traveller === undefined ? "" : `${pages.checkout.traveller(traveller + 1)}, `;
    return html`<li><a href="#${name}">${whose}${pages.fields[kind]}</a>: ${pages.faults[fault]}</li>`;
  });
  return html`<div class="alert" role="alert"><h2>${pages.checkout.mend}</h2><ul>${items}</ul></div>`;
}

/** What is said beside a field, and the attributes that tie it to the field. */
function remarks({ pages }: View, { name, kind }: Field, { faults }: Draft) {
  const fault = faults?.find((one) => one.name === name)?.fault;
  const hint = INPUTS[kind]?.hint;
  const ids = [hint && `${name}-hint`, fault && `${name}-fault`].filter(Boolean).join(" ");
  return {
    attributes: html`id="${name}" name="${name}" required ${fault && html`aria-invalid="true"`} ${ids && html`aria-describedby="${ids}"`}`,
    notes: html`${hint && html`<small id="${name}-hint">${pages.hints[hint]}</small>`}
      ${fault && html`<strong class="fault" id="${name}-fault">${pages.faults[fault]}</strong>`}`,
  };
}

function control(view: View, field: Field, draft: Draft): Markup {
  const { attributes, notes } = remarks(view, field, draft);
  const value = draft.typed.get(field.name) ?? "";
  const { type = "text", fill = "off" } = INPUTS[field.kind] ?? {};
  // What the browser remembers is its owner's, who is taken to be the first traveller.
  const autocomplete = field.traveller ? "off" : fill;
  const options = choicesOf(field, view.language)?.map(
    ([choice, label]) => html`<option value="${choice}"${choice === value && " selected"}>${label}</option>`,
  );
  const input = options
    ? html`<select ${attributes} autocomplete="${autocomplete}"><option value="">${view.pages.checkout.choose}</option>${options}</select>`
    : html`<input type="${type}" ${attributes} value="${value}" autocomplete="${autocomplete}" spellcheck="false">`;
  return html`<div class="field"><label for="${field.name}">${view.pages.fields[field.kind]}</label>${notes}${input}</div>`;
}

function consent(view: View, draft: Draft): Markup {
  const { checkout } = view.pages;
  const { attributes, notes } = remarks(view, CONSENT, draft);
  return html`<div class="field">${notes}
    <label class="tick"><input type="checkbox" ${attributes} value="yes"${draft.typed.has(CONSENT.name) && " checked"}>
      <span>${checkout.consent} ${view.operator.termsUrl && checkout.consentTerms}</span></label>
    <p class="legal">${legalLinks(view)}</p></div>`;
}
