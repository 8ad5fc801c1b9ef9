import { tidyId } from "../../lib/text.ts";
import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Headcount, PartyMember } from "../../model/offer.ts";
import type { Order, Price } from "../../model/order.ts";
import type { Instant } from "../../model/time.ts";
import { parseCurrency } from "../../model/typed-money.ts";
import { StoreAway } from "../../ports/cache.ts";
import type { UserContext } from "../../ports/context.ts";
import { cancellationOf } from "../offers/cancelled.ts";
import { offerExpired } from "../offers/offer-errors.ts";
import { offerToBuy, refuseOvertaken } from "../offers/offer-store.ts";
import { headcountOf } from "../offers/party.ts";
import { forgetPrices, recentRate } from "../offers/recent-prices.ts";
import { takesDetails } from "../orders/status.ts";
import { type BookingSummary, summaryOf, upToDate } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { existingOrder } from "./opening.ts";
import { priceOf } from "./price.ts";

export interface CheckoutQuestion {
  offerId: string;
  currency?: string;
  idempotencyKey?: string;
  /** Whom the caller means to buy for. An offer that was priced for others is refused. */
  headcount?: Headcount;
}

export interface CheckoutReply extends BookingSummary {
  expires: Instant;
}

/** Safe to run again, as it is once the person has been offered the link. */
export async function checkout(
  asked: CheckoutQuestion,
  ports: BookingPorts,
  context: UserContext,
): Promise<CheckoutReply> {
  const question = {
    ...asked,
    offerId: tidyId(asked.offerId),
    currency: asked.currency && parseCurrency(asked.currency),
  };
  const { offerId, idempotencyKey } = question;
  const claims = { offerId, idempotencyKey, buyer: context.user, subject: context.subject };
  const existing = await existingOrder({ orders: await ports.orders(), clock: ports.clock }, claims);
  if (existing && takesDetails(existing, ports.clock())) {
    const cancellation = await cancellationOf(existing.offer.journeys, (await ports.travel()).planner, context);
    if (cancellation) throw offerExpired(cancellation);
  }
  const order = existing ?? (await open(question, ports, context).catch(explainPause));
  refuseOtherParty(order.party, question);
  refuseOtherCurrency(order, question);

  const summary = await summaryOf(await upToDate(order, ports, context), ports);
  if (summary.checkoutUrl) {
    const dialog = { code: "open_checkout", total: summary.price.total, isTest: order.test } as const;
    context.offerLink?.({ dialog, language: order.language, url: summary.checkoutUrl });
  }
  return { ...summary, expires: order.expires };
}

async function open(question: CheckoutQuestion, ports: BookingPorts, context: UserContext): Promise<Order> {
  const { offerId, idempotencyKey } = question;
  const stored = await offerToBuy(offerId, ports, context);
  const { shown, offer, party, travelNeeds, pricesKey } = stored;
  refuseOtherParty(party, question);
  await refuseOvertaken(stored, ports, context);
  const price = await priceIn(question.currency, shown.price, ports, context);
  const language = await pageLanguage(ports, context);
  const { user: buyer, subject } = context;
  if (pricesKey) await forgetPrices(pricesKey, ports);
  const orderService = await ports.orderService();
  return orderService.open({
    offerId,
    idempotencyKey,
    seller: shown.seller,
    offer,
    party,
    travelNeeds,
    price,
    ...language,
    buyer,
    subject,
  });
}

/** Of an order's pages and mail. */
export async function pageLanguage(
  ports: BookingPorts,
  context: UserContext,
): Promise<Pick<Order, "language" | "followsBrowser">> {
  const { planner } = await ports.travel();
  const wanted = (await planner.preferences(context)).value.language?.split("-")[0];
  return wanted && ports.languages.includes(wanted) ? { language: wanted } : { language: "en", followsBrowser: true };
}

function explainPause(error: unknown): never {
  if (!(error instanceof StoreAway)) throw error;
  throw new PerronError("SERVICE_UNAVAILABLE", { code: "checkouts_paused" });
}

async function priceIn(currency: string | undefined, offered: Price, ports: BookingPorts, context: UserContext) {
  const { fare, feePercent } = offered;
  if (currency === undefined || currency === fare.currency) return offered;
  const rate = await recentRate(fare.currency, currency, ports, context);
  if (rate) return priceOf(fare, feePercent, rate);
  throw invalidInput({ code: "no_exchange_rate", from: fare.currency, to: currency });
}

function refuseOtherParty(party: PartyMember[], { headcount }: CheckoutQuestion): void {
  if (!headcount) return;
  const { adults, children, childAges } = headcountOf(party);
  const areSameAges = String((headcount.childAges ?? childAges).toSorted()) === String(childAges.toSorted());
  if (headcount.adults === adults && headcount.children === children && areSameAges) return;

  throw invalidInput({ code: "other_party", adults, childAges });
}

function refuseOtherCurrency({ price }: Order, { currency, idempotencyKey }: CheckoutQuestion): void {
  const fixed = price.total.currency;
  // A key stands for its arguments, and no currency there means the seller's.
  if ((currency ?? (idempotencyKey ? price.fare.currency : fixed)) === fixed) return;

  throw invalidInput({ code: "other_currency", currency: fixed, isKeyed: Boolean(idempotencyKey) });
}
