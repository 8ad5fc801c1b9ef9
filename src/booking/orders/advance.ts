import { stackWithoutMessage } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import type { Mail, Order, OrderState } from "../../model/order.ts";
import { HOUR, SECOND } from "../../model/time.ts";
import { admit } from "../direct/admission.ts";
import { withTicketsIn } from "./documents.ts";
import type { OrderPorts } from "./ports.ts";
import { change, erase, erasureDue, logName } from "./records.ts";
import { keyOf } from "./secrets.ts";
import { awaitBuyer, awaitPayment, capture, confirm, hold, issue, openPayment } from "./steps/buy.ts";
import { awaitCommit, withdraw } from "./steps/pending.ts";
import type { Step, Work } from "./steps/step.ts";
import { cancel, repay, unwind, watchClosed, watchConfirmed } from "./steps/undo.ts";
import { all, flag, keepLooking, noted, rest, type Transition } from "./transitions.ts";

const STEPS: Record<OrderState, Step> = {
  details: awaitBuyer,
  holding: hold,
  held: awaitBuyer,
  repriced: awaitBuyer,
  opening_payment: openPayment,
  paying: awaitPayment,
  confirming: confirm,
  capturing: capture,
  pending: awaitCommit,
  withdrawing: withdraw,
  issuing: issue,
  confirmed: watchConfirmed,
  cancelling: cancel,
  repaying: repay,
  unwinding: unwind,
  closed: watchClosed,
};

const REQUEST_TIMEOUT = 25 * SECOND;
/** Longer than a request, and short enough that a crash costs a waiting buyer little. */
export const LEASE = 30 * SECOND;

/** With pauses that double from five seconds, the operator hears after about ten minutes. */
const TRIES_BEFORE_FLAG = 8;
/** About three days. */
const MOST_TRIES = 80;

/** The store failed before a request, which is therefore not sent. */
class Unrecorded extends Error {}

const unrecorded = (cause: unknown) => Promise.reject(new Unrecorded("The intent may not be stored.", { cause }));

/** Runs an order's steps and sends its mail until it has to wait. Any process may, at any time. */
export async function advance(ports: OrderPorts, reference: string): Promise<void> {
  for (;;) {
    const order = await change(ports, reference, (latest, now) => {
      const isTaken = latest.leased !== undefined && latest.leased > now;
      return isTaken || !choreOf(latest, now, ports)
        ? undefined
        : { ...latest, leased: now + LEASE, prompted: undefined };
    });
    const chore = order && choreOf(order, ports.clock(), ports);
    if (!order || !chore) return;
    const transition = await chore();
    await change(ports, reference, (latest, now) => {
      const moved = transition(latest, now);
      // A callback that came during the step may be about something that the step was too early to see.
      return {
        ...moved,
        due: moved.prompted ? now : moved.due,
        leased: latest.leased === order.leased ? undefined : latest.leased,
      };
    });
  }
}

function choreOf(order: Order, now: number, ports: OrderPorts): (() => Promise<Transition>) | undefined {
  if (order.due !== undefined && order.due <= now) return () => runStep(order, ports);
  const mail = order.outbox.find(({ due }) => due <= now);
  if (mail) return () => sendMail(order, mail, ports);
  const isErasable = (one: Order) => (erasureDue(one, ports.retentionMs) ?? Infinity) <= now;
  return isErasable(order) ? async () => (latest) => (isErasable(latest) ? erase(latest, now) : latest) : undefined;
}

async function runStep(order: Order, ports: OrderPorts): Promise<Transition> {
  let transition: Transition;
  try {
    transition = await STEPS[order.state](order, workOn(order, ports));
  } catch (error) {
    // The order is not at fault. It is taken up again when the lease ends, as after a crash.
    if (error instanceof Unrecorded) throw error.cause;
    const fault = { error: (error as Error).name, stack: stackWithoutMessage(error) };
    ports.log.error({ order: logName(order), state: order.state, ...fault }, "a step failed");
    transition = keepLooking("cannot_proceed");
  }
  return (latest, now) => {
    if (latest.turn === order.turn) return transition(latest, now);
    // Too late to count, unless it is news of a sale that the order has since been closed without.
    const isLostSale =
      order.state === "confirming" && latest.ending !== undefined && transition(order, now).sale !== undefined;
    return isLostSale
      ? all(flag("sale_unknown"), rest())({ ...latest, sale: transition(order, now).sale }, now)
      : latest;
  };
}

function workOn(order: Order, ports: OrderPorts): Work {
  const { gateway, clock, log } = ports;
  const seller = ports.sellers.find(({ name }) => name === order.seller);
  const hasGateway = order.direct !== undefined || gateway.name === order.gateway;
  if (!seller || !hasGateway || gateway.test !== order.test) {
    throw new Error("The order's seller or gateway is no longer set up.");
  }
  return {
    seller,
    gateway,
    clock,
    returnUrl: () => ports.returnUrl(order),
    async ask(what, call, request = what) {
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT);
      try {
        return await call({ key: keyOf(order.nonce, request), signal, language: order.language });
      } catch (error) {
        const reason = error instanceof PerronError ? error.message : (error as Error).name;
        log.warn({ order: logName(order), what, reason }, "an outcome is unknown");
        return undefined;
      }
    },
    async firstToSend() {
      const marked = await change(ports, order.reference, (latest, now) =>
        latest.turn === order.turn && latest.sent === undefined ? { ...latest, sent: now } : undefined,
      ).catch(unrecorded);
      return marked !== undefined;
    },
    admit: () => admit(order, ports).catch(unrecorded),
  };
}

/** At least once: a crash between sending and recording it sends the same mail again. */
async function sendMail(order: Order, mail: Mail, ports: OrderPorts): Promise<Transition> {
  const { mailer, emailFor, log } = ports;
  const others = ({ outbox }: Order) => outbox.filter(({ id }) => id !== mail.id);
  try {
    const told = mail.kind === "tickets" ? await withTicketsIn(order, order.language, ports) : order;
    await mailer.send(await emailFor(told, mail));
    return (latest, now) => ({
      ...noted(latest, now, `mailed: ${mail.kind}`),
      outbox: others(latest),
      attention: latest.attention?.trouble === "mail_undelivered" ? undefined : latest.attention,
    });
  } catch (error) {
    const reason = error instanceof PerronError ? error.message : (error as Error).name;
    log.warn({ order: logName(order), kind: mail.kind, reason }, "could not send a mail");
    return (latest, now) => {
      const again = { ...mail, tries: mail.tries + 1, due: now + Math.min(HOUR, 5 * SECOND * 2 ** mail.tries) };
      const queued = { ...latest, outbox: [...others(latest), ...(again.tries < MOST_TRIES ? [again] : [])] };
      return again.tries >= TRIES_BEFORE_FLAG && !latest.attention ? flag("mail_undelivered")(queued, now) : queued;
    };
  }
}
