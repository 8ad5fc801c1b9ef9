import type { Offer } from "../../shapes/booking-schemas.ts";
import { type Checkout, startCheckout } from "./checkout.ts";
import { button, dotted, el, spoken } from "./dom.ts";
import { dateText, moneyText, timeText } from "./formats.ts";
import { failure, framed, placeholder, tag } from "./frame.ts";
import { canCallTools, everyFewSeconds, type View } from "./host.ts";
import { journeyOf, routeText } from "./journey.ts";
import { wordFor, words } from "./language.ts";
import type { OffersReply } from "./replies.ts";
import { axisFor } from "./timeline.ts";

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
    const which = spoken(` ${dotted(offer.fare_name, moneyText(offer.total))}`);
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
      { kicker: words.party(travellers.length), title: words.tickets },
      offers.some(({ test }) => test) && el("p", "banner", words.testOffers),
      offers.length > 0 ? [...new Set(offers.map(keyOf))].map(sectionOf) : placeholder(words.nothingFound),
    );
};

const keyOf = ({ journey_ids }: Offer): string => journey_ids.join();

function termsOf(offer: Offer, now: string) {
  const flexibility = (value: string) => wordFor(words.flexibility, value);
  const comfort = dotted(wordFor(words.classes, offer.class), wordFor(words.accommodations, offer.accommodation));
  return el(
    "div",
    "terms",
    el("p", "remarks", el("b", {}, offer.fare_name), el("span", {}, comfort), offer.test && tag("plain", words.test)),
    el(
      "p",
      "quiet",
      dotted(
        `${words.refund}: ${flexibility(offer.refundable)}`,
        `${words.exchange}: ${flexibility(offer.exchangeable)}`,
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
  const { checkout_url: url, reference, next_step: nextStep } = checkout.summary;
  const [title, detail] = checkout.isOpened
    ? [words.opened]
    : url
      ? [words.openYourself, el("code", {}, url)]
      : [words.checkoutOver, el("span", { lang: "en" }, nextStep)];
  return el("p", attributes, el("strong", {}, title), detail, el("span", {}, `${words.reference}: ${reference}`));
}
