import { html, raw } from "hono/html";
import { CATALOGUES, LANGUAGES, type Language, type Wording } from "../../../i18n/catalogue.ts";
import type { PageWords } from "../../../i18n/en/pages.ts";
import type { Operator } from "../../../model/order.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import { STYLE } from "./style.ts";

export type Markup = ReturnType<typeof html>;

/** What every page is drawn with. */
export interface View extends Wording {
  operator: Operator;
  test: boolean;
  csrf: string;
  /** The path that our addresses begin with. */
  root: string;
  isLocal: boolean;
  /** Where the visitor's choice of language is sent, if it counts for the order. */
  languageForm?: { path: string; back: string };
  now: Instant;
}

export interface Page {
  title: string;
  /** Directly below the title. */
  lead?: Markup;
  body: Markup;
  /** What is being bought. On a wide screen it stands beside the body; on a phone above or below it. */
  summary?: { markup: Markup; first?: boolean };
  /** Seconds after which the browser looks again. */
  refresh?: number;
}

export function layout(view: View, { title, lead, body, summary }: Page): Markup {
  const { language, pages, operator, languageForm } = view;
  const side = summary && html`<div class="summary">${summary.markup}</div>`;
  return html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${operator.name}</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<header>
  ${view.test && html`<p class="sandbox">${pages.testBanner}</p>`}
  <div class="bar"><span class="brand">${operator.name}</span><nav aria-label="${pages.language}">${LANGUAGES.map((one) => languageChoice(view, one))}</nav></div>
</header>
<main class="${summary ? "wide" : "narrow"}">
  <div class="lead"><h1>${title}</h1>${lead}</div>
  ${summary?.first && side}<div class="body">${body}</div>${!summary?.first && side}
</main>
<footer>
  ${view.isLocal && html`<span>${pages.local}</span>`}
  ${operator.supportEmail && html`<span>${pages.support} <a href="mailto:${operator.supportEmail}">${operator.supportEmail}</a></span>`}
  ${legalLinks(view)}
</footer>
${languageForm && html`<form id="language" method="post" hidden><input type="hidden" name="csrf" value="${view.csrf}"><input type="hidden" name="back" value="${languageForm.back}"></form>`}
</body>
</html>`;
}

/** A button where it changes the order, which opening a link must never do. */
function languageChoice({ language, languageForm }: View, one: Language): Markup {
  const code = one.toUpperCase();
  const attributes = html`lang="${one}" aria-label="${CATALOGUES[one].common.languageName} (${code})" aria-current="${String(one === language)}"`;
  return languageForm
    ? html`<button form="language" formaction="${languageForm.path}?lang=${one}" ${attributes}>${code}</button>`
    : html`<a href="?lang=${one}" ${attributes}>${code}</a>`;
}

/** They open in another tab, which leaves a half-filled form as it is. */
export function legalLinks({ operator, pages }: View): Markup {
  const link = (url: string | undefined, text: string) =>
    url && html`<a href="${url}" target="_blank" rel="noopener">${text}</a>`;
  return html`${link(operator.termsUrl, pages.termsLink)} ${link(operator.privacyUrl, pages.privacyLink)}`;
}

/** The language goes with it, since another tab may have changed the one in the cookie. */
export const form = ({ csrf, language }: View, path: string, fields: Markup): Markup =>
  html`<form method="post" action="${path}?lang=${language}" novalidate>
    <input type="hidden" name="csrf" value="${csrf}">${fields}
  </form>`;

export const alert = (text: string): Markup => html`<p class="alert" role="alert">${text}</p>`;

export const referenceLine = ({ common }: View, reference: string): Markup =>
  html`<p class="muted">${common.reference} <code>${reference}</code></p>`;

export const minutesUntil = ({ now }: View, end: Instant): number => Math.max(1, Math.floor((end - now) / MINUTE));

export function refusalPage({ pages }: View, why: keyof PageWords["refusals"], bookingPath?: string): Page {
  const [title = "", text] = pages.refusals[why];
  const onward = bookingPath && html`<p><a href="${bookingPath}">${pages.locked.heading}</a></p>`;
  return { title, body: html`<div class="card"><p>${text}</p>${onward}</div>` };
}
