import type * as z from "zod/v4";
import type { BookingSummary, Offer, Party } from "../../shapes/booking-schemas.ts";
import type { Journey } from "../../shapes/schemas.ts";
import { button, dotted, el, spoken } from "./dom.ts";
import { failure, framed, placeholder, type Reply, tag } from "./frame.ts";
import { callTool, canCallTools, everyFewSeconds, type Host, type View } from "./host.ts";
import { journeyOf, routeText } from "./journey.ts";
import { common, dateText, language, moneyText, timeText, wordFor, words } from "./language.ts";
import { fareNameOf, type Reason, reasonOf } from "./result.ts";
import { axisFor } from "./timeline.ts";

interface OffersReply extends Reply {
  travellers: z.output<typeof Party>;
  offers: Offer[];
  journeys: Journey[];
}

type Checkout =
  | { state: "starting" }
  | { state: "failed"; reason: Reason }
  | { state: "started"; summary: BookingSummary; isOpened: boolean };

export const offersView: View<OffersReply> = (reply, host) => {
  const { offers, journeys, travellers, now } = reply;
  const checkouts = new Map<Offer, Checkout>();
  // The viewer's clock may be behind the server's.
  const behind = Math.max(0, Date.parse(now) - Date.now());
  const expiredNow = () => offers.filter(({ expires_at }) => Date.parse(expires_at) <= Date.now() + behind);
  let expired = expiredNow();
  everyFewSeconds(host, () => {
    if (expiredNow().length === expired.length) return;
    expired = expiredNow();
    host.redraw();
  });

  async function buy(offer: Offer): Promise<void> {
    checkouts.set(offer, { state: "starting" });
    host.redraw();
    checkouts.set(offer, await startCheckout(offer, host));
    host.redraw();
  }

  function actionOf(offer: Offer) {
    const state = checkouts.get(offer)?.state;
    // A checkout outlasts its offer.
    if (expired.includes(offer) && state !== "started" && state !== "starting") return tag("bad", words.expired);
    if (!canCallTools(host)) return el("span", "quiet", words.askToBook);
    const attributes = { id: `buy-${offers.indexOf(offer)}`, class: "primary" };
    const which = spoken(` ${dotted(fareNameOf(offer), moneyText(offer.total))}`);
    return button(attributes, state === "starting", () => void buy(offer), words.checkOut, which);
  }

  const fareOf = (offer: Offer) =>
    el(
      "li",
      {},
      termsOf(offer, now),
      el(
        "p",
        "price",
        el("b", {}, moneyText(offer.total)),
        el("span", "quiet", words.fee(moneyText(offer.service_fee))),
      ),
      actionOf(offer),
      outcomeOf(checkouts.get(offer)),
    );

  function sectionOf(key: string, position: number) {
    const alike = offers.filter((offer) => keyOf(offer) === key);
    const ways = alike[0]?.journey_ids.flatMap((id) => journeys.find((journey) => journey.id === id) ?? []) ?? [];
    const timelines = ways.map((way, index) => [
      el("h2", {}, dotted(routeText(way), dateText(way.departure, "short"))),
      journeyOf(way, { id: `journey-${position}-${index}`, axis: axisFor([way]), frame: way.departure }),
    ]);
    return el("section", "offers", timelines, el("ul", "fares", alike.map(fareOf)));
  }

  return () =>
    framed(
      reply,
      { kicker: words.party(travellers.length), title: common.tickets },
      offers.some(({ test }) => test) && el("p", "banner", words.testOffers),
      offers.length > 0 ? [...new Set(offers.map(keyOf))].map(sectionOf) : placeholder(words.nothingFound),
    );
};

const keyOf = ({ journey_ids }: Offer): string => journey_ids.join();

function termsOf(offer: Offer, now: string) {
  const flexibility = (value: string) => wordFor(words.flexibility, value);
  const comfort = dotted(wordFor(common.classes, offer.class), wordFor(common.accommodations, offer.accommodation));
  return el(
    "div",
    "terms",
    el("p", "remarks", el("b", {}, fareNameOf(offer)), el("span", {}, comfort), offer.test && tag("plain", words.test)),
    el(
      "p",
      "quiet",
      dotted(
        `${common.terms.refund}: ${flexibility(offer.refundable)}`,
        `${common.terms.exchange}: ${flexibility(offer.exchangeable)}`,
      ),
    ),
    el("p", "quiet", dotted(offer.seller, words.offerEnds(timeText(offer.expires_at, now)))),
    offer.uncovered_legs?.map(({ from, to }) => el("p", {}, tag("warning", `${words.uncovered}: ${from} → ${to}`))),
  );
}

function outcomeOf(checkout: Checkout | undefined) {
  if (!checkout) return undefined;
  if (checkout.state === "failed") return failure(words.checkoutFailed, checkout.reason);
  const attributes = { class: "notice plain", role: "status" };
  if (checkout.state === "starting") return el("p", attributes, words.loading);
  const { checkout_url: url, reference } = checkout.summary;
  const [title, detail] = checkout.isOpened
    ? [words.opened]
    : url
      ? [words.openYourself, el("code", {}, url)]
      : [words.checkoutOver, el("span", {}, words.askAboutBooking)];
  return el("p", attributes, el("strong", {}, title), detail, el("span", {}, `${common.reference}: ${reference}`));
}

/** Safe to repeat: while an offer has a checkout, the server gives that one again. */
async function startCheckout({ id }: Offer, host: Host): Promise<Checkout> {
  try {
    const summary = await callTool<BookingSummary>(host, "start_checkout", {
      offer_id: id,
      language: host.args?.language || language,
    });
    tellModel(id, summary, host);
    return { state: "started", summary, isOpened: await open(summary.checkout_url, host) };
  } catch (error) {
    return { state: "failed", reason: reasonOf(error) };
  }
}

async function open(url: string | undefined, { app }: Host): Promise<boolean> {
  if (!url) return false;
  return app.openLink({ url }).then(
    ({ isError }) => !isError,
    () => false,
  );
}

/** The model does not see a view's calls, and needs the reference to follow the booking. */
function tellModel(offerId: string, { reference, status }: BookingSummary, { app }: Host): void {
  if (!app.getHostCapabilities()?.updateModelContext) return;
  const text = `The traveller started checkout ${reference} for offer ${offerId} (${status}). Next: get_booking.`;
  // The reference is on the page as well.
  app.updateModelContext({ content: [{ type: "text", text }] }).catch(() => {});
}
