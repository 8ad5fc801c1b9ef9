import type { DirectRefusal, Order, Trouble } from "../../../model/order.ts";
import { type Clock, HOUR, MINUTE } from "../../../model/time.ts";
import type { Gateway, PaymentState } from "../../../ports/booking/gateway.ts";
import { type IdempotentRequest, NotSent } from "../../../ports/booking/request.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import { keepLooking, later, needsOperator, type Transition } from "../transitions.ts";

/** Does what an order's state calls for, outside any transaction, and says how the order then moves. */
export type Step = (order: Order, work: Work) => Promise<Transition>;

export interface Work {
  seller: Seller;
  gateway: Gateway;
  clock: Clock;
  returnUrl(): Promise<string>;
  /**
   * Calls the other side. Undefined means that the outcome is unknown. The key is the same throughout a turn, and a
   * look-up gets that of the request that it is `about`.
   */
  ask<T>(what: string, call: (request: IdempotentRequest) => Promise<T>, about?: string): Promise<T | undefined>;
  /**
   * Records that this turn's request is about to be sent, and says whether this is the first time. Of any number of
   * workers, one alone is ever told so, however long it then pauses.
   */
  firstToSend(): Promise<boolean>;
  /** Counts a direct order against the limits on those, unless they refuse it. */
  admit(): Promise<DirectRefusal | undefined>;
}

/** Throws where a state lacks what the states before it must have left. */
export function present<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Error(`The order has no ${name}.`);
  return value;
}

export const readPayment = (order: Order, { gateway, ask }: Work): Promise<PaymentState | undefined> =>
  ask("read payment", (request) => gateway.read(present(order.payment, "payment"), request));

/**
 * Whether a request that must not be done twice may be sent now. Where the other side does not de-duplicate, that is only
 * the first time: a request that seems lost can still arrive. A key is forgotten after a day, so repeats end before.
 */
export async function maySend(order: Order, work: Work, deduplicates: boolean): Promise<boolean> {
  if (order.sent === undefined) return work.firstToSend();
  return deduplicates && !order.answered && work.clock() - order.sent < 12 * HOUR;
}

/**
 * Sends a request that `maySend` has allowed. `unsent` means that it never left and was the turn's only try, which is not
 * so where the other side de-duplicates: there it is simply repeated.
 */
export async function send<T>(
  { ask }: Work,
  what: string,
  deduplicates: boolean,
  call: (request: IdempotentRequest) => Promise<T>,
): Promise<T | "unsent" | undefined> {
  let isUnsent = false;
  const outcome = await ask(what, (request) =>
    call(request).catch((error) => {
      isUnsent = error instanceof NotSent && !deduplicates;
      throw error;
    }),
  );
  return isUnsent ? "unsent" : outcome;
}

const PATIENCE_WITH_UNSENT = 10 * MINUTE;

/** Gives the one try back. Not once the operator is called for, who may then be doing the request by hand. */
export const sendLater =
  (trouble: Trouble): Transition =>
  (order, now) =>
    needsOperator(order) || now - order.since >= PATIENCE_WITH_UNSENT
      ? keepLooking(trouble, 0)(order, now)
      : later()({ ...order, sent: undefined }, now);
