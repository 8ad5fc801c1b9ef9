import type { Order } from "../../model/order.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { change, erase, isAtRest } from "../orders/records.ts";
import { towardsTickets } from "../orders/steps/buy.ts";
import { withdrawn } from "../orders/steps/pending.ts";
import { refundDone, refundRefused, ticketsTakenBack } from "../orders/steps/undo.ts";
import { all, amend, needsOperator, noted, post, type Transition, to, unwind } from "../orders/transitions.ts";

/** What the operator found out from the seller or the gateway about the request that an order is stuck on. */
export const FINDINGS = ["done", "not-done"] as const;
export type Finding = (typeof FINDINGS)[number];

const sendAgain: Transition = (order, now) => to(order.state)(order, now);
const byHand = (transition: Transition): Transition => all(transition, amend({ settledByHand: true }));

/** A mail passed on by hand says nothing about the money, which is still watched. */
const dealtWith: Transition = (order) => ({
  ...order,
  attention: undefined,
  outbox: [],
  settledByHand: order.settledByHand || needsOperator(order),
});

/** A ticket that the operator hands over themselves. It has nothing to refund by, so that is theirs to do too. */
const handedOver = amend({ tickets: [{ id: "T1", token: undefined, documents: [] }] });

/** For each state that an order can be stuck in: what each finding means there, and how the order then goes on. */
export const RESOLUTIONS: Partial<
  Record<Order["state"], Partial<Record<Finding, { means: string; transition: Transition }>>>
> = {
  paying: { "not-done": { means: "give up the order; any payment is given back", transition: unwind("by_operator") } },
  confirming: {
    done: {
      means: "the seller sold it, and you send the ticket yourself; any card payment is taken",
      transition: all(towardsTickets, handedOver),
    },
    "not-done": {
      means: "the seller sold nothing, or you undid it; any card payment is given back",
      transition: unwind("by_operator"),
    },
  },
  capturing: {
    done: {
      means: "you have the money some other way, or waive it; the ticket is issued",
      transition: byHand(to("issuing")),
    },
    "not-done": { means: "the gateway has no capture; it is sent again", transition: sendAgain },
  },
  withdrawing: {
    done: { means: "the seller no longer has the booking", transition: withdrawn },
    "not-done": { means: "the seller still has it; the ticket is issued", transition: to("issuing") },
  },
  issuing: {
    done: { means: "you sent the ticket yourself", transition: all(handedOver, to("confirmed")) },
    "not-done": {
      means: "you undid the sale at the seller; any card payment is given back",
      transition: unwind("by_operator", { hold: undefined }),
    },
  },
  cancelling: {
    done: { means: "the seller took the tickets back; any card payment is refunded", transition: ticketsTakenBack },
    "not-done": { means: "the seller did not; the tickets stay valid", transition: refundRefused },
  },
  repaying: {
    done: { means: "you repaid the buyer yourself", transition: byHand(refundDone) },
    "not-done": { means: "the gateway has no such refund; it is sent again", transition: sendAgain },
  },
  unwinding: {
    done: {
      means: "you gave the money back yourself, or none was taken",
      transition: byHand(all(to("closed"), post("undone"))),
    },
    "not-done": { means: "the gateway has no such void or refund; it is sent again", transition: sendAgain },
  },
  confirmed: { done: { means: "you have dealt with it", transition: dealtWith } },
  closed: { done: { means: "you have dealt with it", transition: dealtWith } },
};

/** What the operator can do. None of it calls out: `advance` or the next worker does what follows. */
export function operatorDesk(ports: OrderPorts) {
  async function act(reference: string, event: string, moveFor: (order: Order) => Transition): Promise<Order> {
    const order = await change(ports, reference, (latest, now) => moveFor(latest)(noted(latest, now, event), now));
    if (order) return order;
    throw new WordedError(
      "BOOKING_NOT_FOUND",
      "There is no order with that reference. See `perron orders list --all`.",
    );
  }

  return {
    /** Looks again now, and tries its mail again. A request that may be sent only once is not sent again. */
    retry: (reference: string) =>
      act(reference, "operator: retry", () => (order, now) => ({
        ...order,
        due: now,
        tries: 0,
        outbox: order.outbox.map((mail) => ({ ...mail, due: now })),
      })),

    resolve: (reference: string, finding: Finding) =>
      act(reference, `operator: ${finding}`, ({ attention, state }) => {
        const resolution = attention && RESOLUTIONS[state]?.[finding];
        if (resolution) return resolution.transition;
        const fault = attention
          ? `"${finding}" means nothing for an order that is ${state}`
          : "This order does not need attention";
        throw new WordedError("INVALID_INPUT", `${fault}. See \`perron orders show\`.`);
      }),

    erase: (reference: string) =>
      act(reference, "operator: erase", (order) => {
        if (isAtRest(order)) return erase;
        throw new WordedError(
          "INVALID_INPUT",
          "This order is under way or needs attention, and its details are still needed. Erase it once it has ended.",
        );
      }),
  };
}
