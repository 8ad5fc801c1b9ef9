import { invalidInput } from "../../model/errors.ts";
import { answersTo, type Order } from "../../model/order.ts";
import { MINUTE } from "../../model/time.ts";
import { NO_GATEWAY } from "../../ports/booking/gateway.ts";
import { offerNotFound } from "../offers/offer-errors.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { filingOf } from "../orders/records.ts";
import { newReference, newSecret } from "../orders/secrets.ts";
import type { Transition } from "../orders/transitions.ts";

const CHECKOUT_LASTS = 30 * MINUTE;

/** With all that the order will need, so that nothing later rests on the cache. */
export interface NewOrder
  extends Pick<
    Order,
    | "offerId"
    | "seller"
    | "offer"
    | "party"
    | "travelNeeds"
    | "price"
    | "language"
    | "followsBrowser"
    | "buyer"
    | "subject"
    | "direct"
  > {
  idempotencyKey?: string;
}

export const offerClaim = (offerId: string): string => `offer ${offerId}`;

/** A key counts per user, or per offer where there is no user. */
const keyClaim = (key: string, offerId: string, buyer: string | undefined): string =>
  JSON.stringify(["key", buyer ? { buyer } : { offerId }, key]);

/** An order that came to nothing makes way for another try at its offer. So does a direct one that was never set going. */
const isLive = ({ ending, state, expires, direct }: Order, now: number) =>
  ending === undefined && (state !== "details" || (!direct && now < expires));

/**
 * The order that a repeated request to check out is answered with, also once the offer itself has expired.
 * Another caller's fails as an offer that never was, before any key is tied to it.
 */
export async function existingOrder(
  { orders, clock }: Pick<OrderPorts, "orders" | "clock">,
  { offerId, buyer, subject, idempotencyKey }: Pick<NewOrder, "offerId" | "buyer" | "subject" | "idempotencyKey">,
): Promise<Order | undefined> {
  const held = async (claim: string) => {
    const reference = await orders.holder(claim);
    const order = reference === undefined ? undefined : (await orders.get(reference))?.order;
    if (order && !answersTo(order, { subject })) throw offerNotFound(offerId);
    return order;
  };
  const keyed = idempotencyKey === undefined ? undefined : await held(keyClaim(idempotencyKey, offerId, buyer));
  if (keyed && keyed.offerId !== offerId) throw keyReused();
  if (keyed) return keyed;
  const order = await held(offerClaim(offerId));
  if (!order || !isLive(order, clock())) return undefined;
  return idempotencyKey === undefined ? order : claimKey(orders, order, keyClaim(idempotencyKey, offerId, buyer));
}

/** A new order is stored in one write with its claims and its `start`, so that no crash leaves a part of it behind. */
export async function openOrder(ports: OrderPorts, request: NewOrder, start?: Transition): Promise<Order> {
  const { orders, gateway, clock } = ports;
  const { idempotencyKey, ...fields } = request;
  const claims = [offerClaim(request.offerId)];
  if (idempotencyKey !== undefined) claims.push(keyClaim(idempotencyKey, request.offerId, request.buyer));
  for (;;) {
    // Read first: whoever holds a claim now is replaced only if they then prove not to be live.
    const bids = await Promise.all(claims.map(async (claim) => ({ claim, replacing: await orders.holder(claim) })));
    const existing = await existingOrder(ports, request);
    if (existing) return existing;
    if (!request.direct && gateway.name === NO_GATEWAY) throw noCards();

    const now = clock();
    const opened: Order = {
      ...fields,
      reference: newReference(),
      created: now,
      expires: now + CHECKOUT_LASTS,
      gateway: request.direct ? NO_GATEWAY : gateway.name,
      test: gateway.test,
      access: { checkout: newSecret(), mailed: [] },
      state: "details",
      since: now,
      turn: 0,
      nonce: newSecret(),
      tries: 0,
      due: now + CHECKOUT_LASTS,
      tickets: [],
      quotes: [],
      refunds: [],
      outbox: [],
      history: [{ at: now, event: "details" }],
    };
    const order = start?.(opened, now) ?? opened;
    if (await orders.insert(order, filingOf(order, ports.retentionMs), bids)) return order;
  }
}

async function claimKey(orders: OrderPorts["orders"], order: Order, claim: string): Promise<Order> {
  if ((await orders.claim(claim, order.reference)) === order.reference) return order;
  throw keyReused();
}

const noCards = () => invalidInput({ code: "no_card_payments" });

const keyReused = () => invalidInput({ code: "key_reused" });
