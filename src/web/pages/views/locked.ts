import { html } from "hono/html";
import type { Words } from "../../../i18n/pages/en.ts";
import { form, type Page, referenceLine, type View } from "./layout.ts";

/** For anyone who may not see a booking. It is made without looking at one. */
export function lockedPage(view: View, reference: string, bookingPath: string, note?: "sent" | "oldLink"): Page {
  const { locked } = view.words;
  const fields = html`<div class="card"><p>${locked.text}</p>
    <button type="submit">${locked.ask}</button><p class="muted">${locked.erased}</p></div>`;
  return {
    title: locked.heading,
    lead: html`${referenceLine(view, reference)}${note && html`<p class="note" role="status">${locked[note]}</p>`}`,
    body: form(view, `${bookingPath}/link`, fields),
  };
}

export function refusalPage({ words }: View, why: keyof Words["refusals"], bookingPath?: string): Page {
  const [title = "", text] = words.refusals[why];
  const onward = bookingPath && html`<p><a href="${bookingPath}">${words.locked.heading}</a></p>`;
  return { title, body: html`<div class="card"><p>${text}</p>${onward}</div>` };
}
