import type { Order } from "../../model/order.ts";
import type { Instant } from "../../model/time.ts";

export interface Stored {
  order: Order;
  version: number;
}

/** What the store may know of an order without its key. */
export interface Filing {
  /** When a worker should next look at it. */
  wake: Instant | undefined;
  flagged: boolean;
  /** As the tools name it. For counting. */
  status: string;
}

/** A claim to take, if it is free or `replacing` holds it. */
export interface Bid {
  claim: string;
  replacing?: string;
}

/**
 * Durable orders, shared by every process on one data folder or database. A write has reached the disk when it returns.
 * One that fails may have been made, or may yet be, so it is never a reason to send anything.
 */
export interface Orders {
  /** Stores the order and gives it the claims in one write. False, and nothing is written, if any bid fails. */
  insert(order: Order, filing: Filing, bids?: Bid[]): Promise<boolean>;
  get(reference: string): Promise<Stored | undefined>;
  /** False, and nothing is written, if someone else has written since `version` was read. */
  replace(order: Order, version: number, filing: Filing): Promise<boolean>;
  /** The references of orders whose `wake` has come, longest waiting first. Damaged ones are left out. */
  waking(now: Instant, limit: number): Promise<string[]>;
  /** Newest first. After the sound ones it fails if any is damaged, unless there is `onDamaged` to tell. */
  list(filter: { flaggedOnly: boolean; onDamaged?(count: number): void }): AsyncIterable<Order>;

  /** The reference that holds a claim, such as an offer or an idempotency key. Any other text can stand in its place. */
  holder(claim: string): Promise<string | undefined>;
  /** Gives the claim to `reference` if it is free or `replacing` holds it. Returns who holds it afterwards. */
  claim(claim: string, reference: string, replacing?: string): Promise<string>;
}
