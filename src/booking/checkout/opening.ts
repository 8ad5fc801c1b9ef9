import { invalidInput } from "../../model/errors.ts";
import { answersTo, type Order } from "../../model/order.ts";
import { MINUTE } from "../../model/time.ts";
import { NO_GATEWAY } from "../../ports/booking/gateway.ts";
import { offerNotFound } from "../offers/offer-errors.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { change, filingOf } from "../orders/records.ts";
import { newReference, newSecret } from "../orders/secrets.ts";
import { unwind } from "../orders/transitions.ts";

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

/** An order that came to nothing makes way for another try at its offer. */
const isLive = ({ ending, state, expires }: Order, now: number) =>
  ending === undefined && (state !== "details" || now < expires);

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

export async function openOrder(ports: OrderPorts, request: NewOrder): Promise<Order> {
  const { orders, gateway, clock } = ports;
  const { idempotencyKey: _key, ...fields } = request;
  for (;;) {
    // Read first: whoever holds the claim now is replaced only if they then prove not to be live.
    const previous = await orders.holder(offerClaim(request.offerId));
    const existing = await existingOrder(ports, request);
    if (existing) return existing;
    if (!request.direct && gateway.name === NO_GATEWAY) throw noCards();

    const now = clock();
    const order: Order = {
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
    await orders.insert(order, filingOf(order, ports.retentionMs));
    // Of two that start at once, one gets the claim. The other's order was shown to nobody.
    const holder = await orders.claim(offerClaim(request.offerId), order.reference, previous);
    if (holder !== order.reference) await change(ports, order.reference, unwind("expired"));
  }
}

async function claimKey(orders: OrderPorts["orders"], order: Order, claim: string): Promise<Order> {
  if ((await orders.claim(claim, order.reference)) === order.reference) return order;
  throw keyReused();
}

const noCards = () => invalidInput({ code: "no_card_payments" });

const keyReused = () => invalidInput({ code: "key_reused" });
