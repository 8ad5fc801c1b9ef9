import type { MovedOrders, RotatedKeys } from "../app/selling/upkeep.ts";
import { FINDINGS, RESOLUTIONS } from "../booking/admin/operator.ts";
import { bookingStatus } from "../booking/orders/status.ts";
import { plainText } from "../lib/text.ts";
import { departureOf, type Journey, lastLeg } from "../model/journey.ts";
import { formatMoney } from "../model/money.ts";
import type { DirectRefusal, Ending, Order, Trouble } from "../model/order.ts";
import { consentLanguage } from "../model/order.ts";
import { isoTime, utcTime } from "../model/time.ts";

const TROUBLES: Record<Trouble, string> = {
  sale_unknown: "It is not known whether the seller sold the ticket. Ask the seller.",
  payment_unknown: "The gateway does not say clearly what became of the payment. Look it up there.",
  capture_unknown: "The ticket is sold, and it is not known whether the payment was taken. Look it up at the gateway.",
  capture_refused: "The ticket is sold, but the gateway would not take the payment.",
  tickets_missing: "The sale is made, but the seller has not delivered the tickets. Ask the seller.",
  cancellation_unknown: "It is not known whether the seller took the tickets back. Ask the seller.",
  repayment_unknown: "The buyer is owed money, and it is not known whether it went back. Look it up at the gateway.",
  repayment_refused: "The buyer is owed money, and the gateway refused the refund or it bounced.",
  void_refused: "Money is held on the buyer's card, and the gateway would not let go of it.",
  mail_undelivered: "A mail to the buyer could not be sent. Check the mail server, then retry.",
  cannot_proceed: "A step keeps failing. Check that the order's seller and gateway are still set up, and see the log.",
};

const ENDINGS: Record<Ending, string> = {
  expired: "the time ran out",
  sold_out: "the offer was sold out",
  seller_unavailable: "the seller did not answer",
  gateway_unavailable: "the gateway did not answer",
  not_paid: "the buyer did not pay",
  wrong_amount: "another amount was paid than was due",
  not_sold: "the seller did not sell",
  withdrawn: "it was deleted while pending",
  by_operator: "the operator gave it up",
};

const REFUSALS: Record<DirectRefusal["code"], string> = {
  already_booked: "a passenger was on that train already",
  over_daily_cap: "it would have passed the daily cap",
  currency_not_capped: "its currency has no daily cap",
};

/** As the orders are read, so that a long list takes no memory. */
export async function* listLines(orders: AsyncIterable<Order>, isAll: boolean): AsyncIterable<string> {
  let [count, flagged] = [0, 0];
  for await (const order of orders) {
    count++;
    if (order.attention) flagged++;
    const total = formatMoney(order.price.total).padStart(12);
    yield `${order.reference}  ${utcTime(order.created)}  ${total}  ${statusLine(order)}`;
    yield* alarm(order);
  }
  if (flagged === 0) yield isAll && count === 0 ? "There are no orders." : "No order needs attention.";
  else
    yield `\n${flagged === 1 ? "1 ORDER NEEDS" : `${flagged} ORDERS NEED`} ATTENTION. Next: perron orders show REFERENCE`;
}

export const describeOutcome = (order: Order): string =>
  [
    `${order.reference}: ${statusLine(order)}`,
    ...alarm(order),
    ...(order.outbox.length > 0 ? ["  Mail to the buyer is waiting. A running server sends it."] : []),
  ].join("\n");

export function describeOrder(order: Order, withDetails: boolean): string {
  const references = withDetails ? fields : impersonalFields(order);
  const sections: [heading: string, lines: string[]][] = [
    ["Journey", [...order.offer.journeys.map(journeyLine), fareLine(order)]],
    ["Money", moneyLines(order)],
    [`Seller ${order.seller}`, sellerLines(order, references)],
    [`Gateway ${order.gateway}`, idFields(references)("payment", order.payment?.token)],
    ["Buyer", buyerLines(order, withDetails)],
    ["Agreed to", consentLines(order)],
    ["Mail waiting", order.outbox.map(({ kind, tries, due }) => `${kind}: ${tries} tries, next at ${utcTime(due)}`)],
    ["History", order.history.map(({ at, event }) => `${utcTime(at)}  ${event}`)],
    ["What you can do", choices(order)],
  ];
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => [heading, ...lines.map((line) => `  ${line}`)].join("\n"));
  return [describeOutcome(order), ...blocks].join("\n\n");
}

export function describeErasure(orders: Order[]): string {
  const lines = orders.map((order) =>
    order.erased === undefined
      ? `NOT ERASED ${order.reference}: ${statusLine(order)}. Its details are needed until it has ended and its mail is sent; erase it then.`
      : `Erased ${order.reference}: the e-mail address, the travellers' details, the tickets and the links.`,
  );
  if (orders.some(({ erased }) => erased !== undefined)) {
    lines.push(
      "Kept for the books: the journey, the party's ages and cards, the amounts, the consent and the history.",
      ...(orders.some(({ direct }) => !direct)
        ? ["Kept so that late money can go back: the gateway's payment reference."]
        : []),
      ...(orders.some(({ subject }) => subject)
        ? ["Kept so that nobody else can read it: the id of the signed-in user or API key."]
        : []),
      "The seller, the gateway, the mail server and your backups have copies of their own.",
    );
  }
  return lines.join("\n");
}

function statusLine(order: Order): string {
  const refusal = order.direct?.refusal;
  const why = refusal ? REFUSALS[refusal.code] : order.ending && ENDINGS[order.ending];
  const state = why ? `${order.state}: ${why}` : order.state;
  const status = bookingStatus(order);
  return `${status}${status === state ? "" : ` (${state})`}${order.direct ? ", direct" : ""}${order.test ? ", test" : ""}`;
}

const alarm = ({ attention }: Order): string[] =>
  attention ? [`  !! NEEDS ATTENTION since ${utcTime(attention.since)}. ${TROUBLES[attention.trouble]}`] : [];

function journeyLine(journey: Journey): string {
  const [from, to] = [journey.legs[0].from.stop, lastLeg(journey).to.stop];
  return `${plainText(from.name)} to ${plainText(to.name)}, ${isoTime(departureOf(journey).planned, from.zone)}`;
}

const fareLine = ({ offer, party }: Order): string =>
  `${plainText(offer.fareName)}, ${offer.class} class, ${offer.accommodation}, party of ${party.length}`;

function paymentLine({ direct, paid }: Order): string {
  if (direct) return "Booked directly: what the seller sells and refunds goes to your contract, and no card is used";
  return paid
    ? `${paid.charged ? "Charged" : "Authorised"} ${plainText(formatMoney(paid.amount))}`
    : "No payment was seen";
}

function moneyLines(order: Order): string[] {
  const { price, refunds, settledByHand } = order;
  return [
    `Total ${formatMoney(price.total)}: tickets ${formatMoney(price.tickets)}, service fee ${formatMoney(price.serviceFee)}`,
    ...(price.rate ? [`The seller's fare is ${formatMoney(price.fare)}, at the rate of ${price.rate.date}`] : []),
    paymentLine(order),
    ...refunds.map(
      ({ amount, seller, ticketIds, stage }) =>
        `Refund of ${formatMoney(amount)} as ${seller.kind} for ${ticketIds.join(", ")}: ${stage}`,
    ),
    ...(settledByHand ? ["Settled by hand, so the gateway's books may differ"] : []),
  ];
}

function sellerLines({ hold, sale, tickets, refunds }: Order, references: typeof fields): string[] {
  return [
    ...references("hold", hold?.token),
    ...references("sale", sale),
    ...tickets.flatMap(({ id, token, refunded }) => references(refunded ? `${id} (refunded)` : id, token)),
    ...refunds.flatMap(({ seller }) => references("refund", seller.token)),
  ];
}

function buyerLines({ details, tickets, erased }: Order, withDetails: boolean): string[] {
  if (erased !== undefined) return [`Erased at ${utcTime(erased)}`];
  if (!details) return ["No details were given"];
  if (!withDetails) return ["Add --details to see them"];
  return [
    ...fields("email", details.email || undefined),
    ...details.travellers.flatMap((traveller, index) => fields(`traveller ${index + 1}`, traveller)),
    ...tickets.flatMap(({ id, carrierReference }) => fields(`${id} carrier's reference`, carrierReference)),
  ];
}

function consentLines(order: Order): string[] {
  if (!order.consent) return [];
  const { at, total, notice, fare } = order.consent;
  const texts = [...(fare ? [fare.name, ...Object.values(fare.terms)] : []), notice];
  return [
    `${formatMoney(total)} at ${utcTime(at)}, in the language ${consentLanguage(order)}`,
    ...texts.map((text) => plainText(text, Infinity)),
  ];
}

function choices({ attention, state, reference }: Order): string[] {
  if (!attention) return [];
  const resolutions = FINDINGS.flatMap((finding) => {
    const means = RESOLUTIONS[state]?.[finding]?.means;
    return means ? [`perron orders resolve ${reference} --as ${finding}`, `  ${means}`] : [];
  });
  return [`perron orders retry ${reference}`, "  look again now; nothing is bought or paid twice", ...resolutions];
}

const ordersOf = (count: number): string => (count === 1 ? "1 order" : `${count} orders`);

export function describeRotation({ orders, memory }: RotatedKeys): string {
  const keyFiles = [orders?.keyFile, memory?.keyFile].filter(Boolean);
  const isInSetting = [orders, memory].some((part) => part && !part.keyFile);
  return [
    orders
      ? `${orders.isNew ? "Changed the key" : "The new key was in use already"}, and encrypted ${ordersOf(orders.orders)} anew.`
      : "These settings reach no orders, so none were rotated. If there are any, run this again with the server's sellers.",
    orders?.damaged && `NOT READABLE, and left: ${ordersOf(orders.damaged)}. Restore the database from a backup.`,
    memory && "Encrypted the saved contexts and journeys anew.",
    keyFiles.length > 0 && `The new key is in ${keyFiles.join(" and ")}. Restart every server.`,
    isInSetting && "Set PERRON_DATA_KEY to the new key, and restart every server.",
    "Keep the old key for as long as the backups made with it, and make a new backup now.",
  ]
    .filter(Boolean)
    .join("\n");
}

export const describeMove = ({ orders, damaged, keptAs }: MovedOrders): string =>
  [
    `Moved ${ordersOf(orders)} to PostgreSQL.`,
    ...(damaged > 0 ? [`NOT READABLE, and left: ${ordersOf(damaged)}. Look for them in a backup.`] : []),
    `The old file is now ${keptAs}. Nothing in it is ever erased, so delete it once the database has a backup.`,
  ].join("\n");

export const describeNewStart = (store: string): string =>
  `${store} is now this shop's store, and any other is given up.\nIf orders are missing, serve or refund them from your providers' books. Restart every server.`;

/** A provider's token can hold a whole reply. Its ids are short. */
const LONGEST_VALUE = 300;

/** Plain data from outside, a line for each value in it. */
function fields(name: string, value: unknown): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== "object") return [`${plainText(name)}: ${plainText(String(value), LONGEST_VALUE)}`];
  return Object.entries(value).flatMap(([key, inner]) => fields(`${name} ${key}`, inner));
}

/** The texts at a token's top level, which are its ids. Below them a gateway may keep a key to the buyer's session. */
const idFields =
  (shown: typeof fields): typeof fields =>
  (name, token) => {
    if (typeof token === "string") return shown(name, token);
    const texts = Object.entries(token ?? {}).filter(([, value]) => typeof value === "string");
    return texts.flatMap(([key, text]) => shown(`${name} ${key}`, text));
  };

/** A token may repeat the travellers' details. This shows only its ids that hold none of them. */
function impersonalFields(order: Order): typeof fields {
  const personal = personalTexts(order);
  const isPersonal = (text: string) => personal.some((detail) => text.toLowerCase().includes(detail));
  return idFields((name, text) => fields(name, isPersonal(String(text)) ? "(add --details)" : text));
}

function personalTexts({ details, tickets }: Order): string[] {
  const texts = [
    details?.email,
    ...tickets.map(({ carrierReference }) => carrierReference),
    ...(details?.travellers ?? []).flatMap(({ firstName, lastName, birthDate, phone, document }) => [
      firstName,
      lastName,
      birthDate,
      phone,
      document?.number,
    ]),
  ];
  return texts.flatMap((text) => (text ? [text.toLowerCase()] : []));
}
