import { PerronError } from "../../model/errors.ts";
import type { Money } from "../../model/money.ts";
import type { Details } from "../../model/offer.ts";
import { type Consent, consentLanguage, type Order, type Quote } from "../../model/order.ts";
import { HOUR } from "../../model/time.ts";
import { type NewOrder, openOrder } from "../checkout/opening.ts";
import { priceOf } from "../checkout/price.ts";
import { offerFor } from "../checkout/reprice.ts";
import { type Applicant, type Prospect, prospectOf } from "../direct/admission.ts";
import { acceptQuote, quoteRefund } from "../refunds/refunds.ts";
import { advance } from "./advance.ts";
import { withTicketsIn } from "./documents.ts";
import type { OrderPorts } from "./ports.ts";
import { change } from "./records.ts";
import { sameSecret } from "./secrets.ts";
import { takesDetails } from "./status.ts";
import { beginWithdrawal, canWithdraw } from "./steps/pending.ts";
import { noted, post, to } from "./transitions.ts";

const LINKS_AN_HOUR = 3;

/** With what the page showed, and the buyer agreed to. */
export interface Submission extends Omit<Consent, "at"> {
  details: Details;
  /** The secret in the submitting browser's cookie. The first to submit owns the order from then on. */
  browser: string;
  language: Order["language"];
}

export interface DirectRequest extends Pick<Order, "consent"> {
  details: Details;
  pending: boolean;
  besides?: string[];
}

/**
 * Everything that can be done to an order. Whoever calls has already made sure that the person may.
 * A command is one write and does nothing if it comes twice or too late; it returns the order as it then is, and
 * `advance` does the work that it leaves.
 */
export interface OrderService {
  /** The offer's live order, or the key's, or else a new one. */
  open(order: Omit<NewOrder, "direct">): Promise<Order>;
  /** Undefined if there is none. */
  find(reference: string): Promise<Order | undefined>;
  /** Prices a checkout for its travellers' real ages. Undefined, and nothing changes, if the seller gives no such fare. */
  reprice(reference: string, ages: number[], signal: AbortSignal): Promise<Order | undefined>;
  submit(reference: string, submission: Submission): Promise<Order>;
  /** How a direct order would fare if it were booked now. */
  prospect(applicant: Applicant): Promise<Prospect>;
  /** The offer's live order, or else a new direct one, which is under way at once. */
  book(order: Omit<NewOrder, "direct">, request: DirectRequest): Promise<Order>;
  /** A direct order that is only held. */
  commit(reference: string, consent: Consent | undefined): Promise<Order>;
  /** A direct order that is not committed yet. */
  withdraw(reference: string): Promise<Order>;
  /** To a hold that costs more than the offer did. */
  agree(reference: string, total: Money): Promise<Order>;
  /** For all later pages and mail. */
  chooseLanguage(reference: string, language: string): Promise<Order>;
  /** The order with its tickets in that language, where its seller can word them anew. Nothing is stored. */
  withTicketsIn(order: Order, language: string): Promise<Order>;
  /** The gateway or the browser says that something has happened to the payment, so it is worth a look. */
  prompt(reference: string): Promise<void>;
  /** For these tickets, or all that are left. Fails with `NOT_REFUNDABLE`. */
  quoteRefund(reference: string, ticketIds: string[] | undefined, signal: AbortSignal): Promise<Quote>;
  /** Fails with `QUOTE_EXPIRED`. */
  cancel(reference: string, quoteId: string): Promise<Order>;
  /** Queues a mail with a link to the booking, unless there have been too many. */
  mailLink(reference: string): Promise<void>;
  /** Runs what is due, and returns when the order has to wait or another worker has it. */
  advance(reference: string): Promise<void>;
}

export function createOrderService(ports: OrderPorts): OrderService {
  const find = async (reference: string) => (await ports.orders.get(reference))?.order;

  async function command(reference: string, transition: Parameters<typeof change>[2]): Promise<Order> {
    const order = (await change(ports, reference, transition)) ?? (await find(reference));
    if (order) return order;
    throw new PerronError("BOOKING_NOT_FOUND", { code: "booking_unknown" });
  }

  const isSame = (a: Money, b: Money | undefined) => a.minor === b?.minor && a.currency === b.currency;

  return {
    open: (order) => openOrder(ports, order),
    find,
    async reprice(reference, ages, signal) {
      const asked = await command(reference, () => undefined);
      const party = asked.party.map((member, position) => ({ ...member, age: ages[position] ?? member.age }));
      const offer = await offerFor(asked, party, ports, signal);
      if (!offer) return undefined;
      const price = priceOf(offer.fare, asked.price.feePercent, asked.price.rate);
      return command(reference, (order, now) =>
        takesDetails(order, now) ? noted({ ...order, party, offer, price }, now, "priced for other ages") : undefined,
      );
    },
    submit: (reference, { details, browser, language, total, notice, fare }) =>
      command(reference, (order, now) => {
        const isOwn = order.access.browser === undefined || sameSecret(order.access.browser, browser);
        if (!takesDetails(order, now) || order.direct || !isOwn || !isSame(total, order.price.total)) return undefined;
        // Another tab may have had it priced for other ages since.
        if (order.party.some(({ age, isAgeOpen }, at) => isAgeOpen && age !== details.travellers[at]?.age))
          return undefined;
        return to("holding", {
          details,
          language,
          followsBrowser: undefined,
          consent: { at: now, total, notice, language, fare },
          access: { ...order.access, browser },
        })(order, now);
      }),
    prospect: (applicant) => prospectOf(applicant, ports),
    book: (order, { details, consent, ...direct }) =>
      openOrder(ports, { ...order, direct }, to("holding", { details, consent })),
    commit: (reference, consent) =>
      command(reference, (order, now) =>
        order.state === "held" && now < order.expires
          ? to("confirming", { consent, direct: { ...order.direct, pending: false } })(order, now)
          : undefined,
      ),
    withdraw: (reference) =>
      command(reference, (order, now) => (canWithdraw(order, now) ? beginWithdrawal(order, now) : undefined)),
    agree: (reference, total) =>
      command(reference, (order, now) => {
        const { state, newPrice, consent } = order;
        if (state !== "repriced" || !newPrice || !consent || now >= order.expires || !isSame(total, newPrice.total))
          return undefined;
        return to("opening_payment", { price: newPrice, newPrice: undefined, consent: { ...consent, at: now, total } })(
          order,
          now,
        );
      }),
    chooseLanguage: (reference, language) =>
      command(reference, (order) => {
        if (order.language === language && !order.followsBrowser) return undefined;
        const consent = order.consent && { ...order.consent, language: consentLanguage(order) };
        return { ...order, language, followsBrowser: undefined, consent };
      }),
    withTicketsIn: (order, language) => withTicketsIn(order, language, ports),
    async prompt(reference) {
      await change(ports, reference, (order, now) =>
        order.payment && !order.prompted ? { ...order, prompted: true, due: now } : undefined,
      );
    },
    quoteRefund: async (reference, ticketIds, signal) =>
      quoteRefund(ports, await command(reference, () => undefined), ticketIds, signal),
    cancel: (reference, quoteId) => command(reference, acceptQuote(quoteId)),
    async mailLink(reference) {
      await change(ports, reference, (order, now) => {
        const recent = order.access.mailed.filter(({ made }) => now - made < HOUR);
        const isTooSoon = recent.length > LINKS_AN_HOUR || order.outbox.some(({ kind }) => kind === "link");
        const isBought = order.paid !== undefined || order.tickets.length > 0;
        return order.details?.email && isBought && !isTooSoon ? post("link")(order, now) : undefined;
      });
    },
    advance: (reference) => advance(ports, reference),
  };
}
