import { sameSecret } from "../../booking/orders/secrets.ts";
import { takesDetails } from "../../booking/orders/status.ts";
import { wordingOf } from "../../i18n/catalogue.ts";
import { fareIn } from "../../i18n/offer.ts";
import type { Money } from "../../model/money.ts";
import type { Order } from "../../model/order.ts";
import { SECOND } from "../../model/time.ts";
import { formOf, readDetails } from "./details-form.ts";
import { checkoutPage, type Draft } from "./views/checkout.ts";
import { asksToPay, cancelledPage, progressPage } from "./views/progress.ts";
import { holdLanguage, nudge, type PageRequest, refuse, type Visit } from "./visit.ts";

/** For whoever has the link, until a browser has submitted the form; then for that browser alone. */
const withLink =
  (handle: (request: PageRequest, order: Order) => Promise<Response>) =>
  async (request: PageRequest): Promise<Response> => {
    const { context, visit, order, parts } = request;
    if (!order || !sameSecret(order.access.checkout, context.req.param("secret"))) return refuse(visit, "notFound");
    if (order.access.browser !== undefined && !visit.isBuyer(order)) return refuse(visit, "taken");
    if (asksToPay(order, visit.now) && (await parts.isCancelled(order))) {
      return visit.show(order, (view) => cancelledPage(view, order), 409);
    }
    return handle(request, order);
  };

function showForm(visit: Visit, order: Order, draft: Draft, status: 200 | 403 | 409 | 422) {
  visit.keepBrowser();
  return visit.show(order, (view) => checkoutPage(view, order, draft), status);
}

/** Never sends the browser on to the gateway by itself, or the back button could not leave the gateway's page. */
export const showCheckout = withLink(async ({ visit }, order) => {
  if (order.tickets.length > 0) return visit.goTo(visit.linksTo(order).booking);
  if (!takesDetails(order, visit.now)) return visit.show(order, (view) => progressPage(view, order));
  return showForm(visit, order, { typed: formOf(order.details), alert: order.rejected && "rejected" }, 200);
});

export const submitCheckout = withLink(async (request, order) => {
  const { visit, orderService, form } = request;
  const total = { ...order.price.total, minor: Number(form.get("total")) };
  const isOpen = takesDetails(order, visit.now);
  // Two tabs that were opened at once each got a cookie, and the later one stands. So this may be the buyer after all.
  if (isOpen && (!visit.isOwnForm(form) || total.minor !== order.price.total.minor))
    return showForm(visit, order, { typed: form, alert: "resend" }, 403);
  if (!visit.isOwnForm(form)) return refuse(visit, "forged");
  if (visit.isBuyer(order)) await holdLanguage(request, order);

  if (form.has("agree")) {
    await orderService.agree(order.reference, total);
    return onward(request, order, (latest) => latest.price.total.minor === total.minor);
  }
  return submitDetails(request, order, total);
});

async function submitDetails(request: PageRequest, order: Order, total: Money): Promise<Response> {
  const { visit, orderService, form } = request;
  const isOpen = takesDetails(order, visit.now);
  const language = visit.languageFor(order);
  const reading = readDetails(order, form, language);
  if ("faults" in reading) {
    return isOpen
      ? showForm(visit, order, { typed: form, faults: reading.faults }, 422)
      : visit.goTo(visit.linksTo(order).checkout);
  }
  const { details } = reading;
  const ages = details.travellers.map(({ age }) => age);
  if (isOpen && order.party.some(({ age }, position) => age !== ages[position])) return reprice(request, order, ages);
  const wording = wordingOf(language);
  const shown = { language, total, notice: wording.pages.checkout.contractsNotice, fare: fareIn(order.offer, wording) };
  await orderService.submit(order.reference, { details, browser: visit.browser, ...shown });
  visit.keepLanguage(language);
  // A second tab may have sent other names than those that count. It is shown the order before it can pay.
  return onward(request, order, (latest) => JSON.stringify(latest.details) === JSON.stringify(details));
}

const PRICING_TIMEOUT = 15 * SECOND;

/** The form stands as it was sent only if the real ages change nothing that the buyer has agreed to. */
async function reprice(request: PageRequest, order: Order, ages: number[]): Promise<Response> {
  const { visit, orderService, form } = request;
  const priced = await orderService.reprice(order.reference, ages, AbortSignal.timeout(PRICING_TIMEOUT));
  if (!priced) return showForm(visit, order, { typed: form, alert: "notPriced" }, 422);
  if (!takesDetails(priced, visit.now)) return visit.goTo(visit.linksTo(order).checkout);
  const wording = wordingOf(visit.languageFor(order));
  const agreed = ({ price, offer }: Order) => JSON.stringify([price.total, fareIn(offer, wording)]);
  if (agreed(priced) === agreed(order)) return submitDetails(request, priced, order.price.total);
  return showForm(visit, priced, { typed: form, totalBefore: order.price.total }, 409);
}

/** To the gateway if its page is ready soon and is for what this form said, and otherwise to the order's own page. */
async function onward({ parts, visit }: PageRequest, order: Order, isAsSent: (latest: Order) => boolean) {
  const latest = await nudge(parts, order.reference, ["holding", "opening_payment"]);
  const canPay = latest?.state === "paying" && !latest.attention && visit.now < latest.expires;
  const url = canPay && visit.isBuyer(latest) && isAsSent(latest) ? latest.payment?.url : undefined;
  return visit.goTo(url ?? visit.linksTo(order).checkout);
}

/** It may be a POST from the gateway's site, without cookies, so it proves nothing and shows nothing. */
export async function returnFromGateway({ visit, orderService }: PageRequest): Promise<Response> {
  await orderService.prompt(visit.reference);
  return visit.goTo(visit.bookingPath);
}
