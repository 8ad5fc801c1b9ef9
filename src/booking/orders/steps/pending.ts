import { departureOf } from "../../../model/journey.ts";
import type { Order } from "../../../model/order.ts";
import { type Instant, MINUTE } from "../../../model/time.ts";
import { keepLooking, rest, type Transition, to, unwind } from "../transitions.ts";
import { present, type Step } from "./step.ts";

const firstDeparture = ({ offer }: Pick<Order, "offer">): Instant =>
  Math.min(...offer.journeys.map((journey) => departureOf(journey).planned));

/**
 * A seller's own pending booking commits itself, even while we are down. A hold lapses by itself, so that is all there
 * is until the caller commits.
 */
export const keepHeld: Transition = (order, now) => {
  const departure = firstDeparture(order);
  // Release 0.1.0 also held a late train after its planned time.
  return to("held", { expires: Math.min(order.expires, departure > now ? departure : Infinity) })(order, now);
};

/** Closer to its train, a hold would lapse before anyone has decided, and leave them to board without a ticket. */
export const SHORTEST_HOLD = 10 * MINUTE;

/** By the timetable, since a late train may make up time. */
export const canHold = (order: Pick<Order, "offer">, now: Instant): boolean =>
  firstDeparture(order) - now >= SHORTEST_HOLD;

const PENDING_LASTS = 20 * MINUTE;
/** A pending booking has no ticket, and nobody should board without one. */
const BEFORE_DEPARTURE = 5 * MINUTE;

/** The time counts from before the sale was sent, so that ours is up no later than the seller's. */
export const leavePending: Transition = (order, now) => {
  const commits = Math.min((order.sent ?? now) + PENDING_LASTS, firstDeparture(order) - BEFORE_DEPARTURE);
  return to("pending", { direct: { ...order.direct, commits } })(order, now);
};

export const canWithdraw = ({ state, direct }: Order, now: Instant): boolean =>
  state === "held" || (state === "pending" && now < (direct?.commits ?? now));

export const beginWithdrawal: Transition = (order, now) =>
  (order.state === "held" ? unwind("withdrawn") : to("withdrawing"))(order, now);

export const awaitCommit: Step = async (order, { clock }) =>
  canWithdraw(order, clock()) ? rest(order.direct?.commits) : to("issuing");

export const withdrawn: Transition = to("closed", { ending: "withdrawn", hold: undefined });

export const withdraw: Step = async (order, { seller, ask }) => {
  const undo = present(seller.withdraw, "seller that withdraws").bind(seller);
  const outcome = await ask("withdraw", (request) => undo(order.sale, request));
  if (outcome === "withdrawn") return withdrawn;
  return outcome === "too_late" ? to("issuing") : keepLooking("cancellation_unknown");
};
