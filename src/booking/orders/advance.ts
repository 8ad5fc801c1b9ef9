import { stackWithoutMessage } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import type { Mail, Order, OrderState } from "../../model/order.ts";
import { HOUR, MINUTE, SECOND } from "../../model/time.ts";
import { admit } from "../direct/admission.ts";
import { withTicketsIn } from "./documents.ts";
import type { OrderPorts } from "./ports.ts";
import { change, erase, erasureDue, logName, withMailKey } from "./records.ts";
import { keyOf, newSecret } from "./secrets.ts";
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
/** A try that fails only after this long has used up those minutes by itself. */
const FLAG_AFTER_SILENCE = 5 * MINUTE;
/** About three days. */
const MOST_TRIES = 80;
/** Longer than a mail server is waited for. Only if this process ends meanwhile is a slow mail then sent again. */
const SLOW_MAIL_LASTS = 15 * MINUTE;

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
        : { ...(latest.outbox.length > 0 ? withMailKey(latest) : latest), leased: now + LEASE, prompted: undefined };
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
  const fields = { order: logName(order), kind: mail.kind };
  function failed(error: unknown, triesBeforeFlag: number): Transition {
    const reason = error instanceof PerronError ? error.message : (error as Error).name;
    log.warn({ ...fields, reason }, "could not send a mail");
    return unsent(mail, triesBeforeFlag);
  }
  try {
    const told = mail.kind === "tickets" ? await withTicketsIn(order, order.language, ports) : order;
    const underWay = await mailer.send(await emailFor(told, mail), order.access.mailKey ?? newSecret());
    if (!underWay) return sent(mail);
    // The order does not wait for it, or a slow mail server would hold up refunds and every worker.
    const started = ports.clock();
    void underWay.outcome
      .then(
        () => sent(mail),
        (error) => failed(error, ports.clock() - started >= FLAG_AFTER_SILENCE ? 1 : TRIES_BEFORE_FLAG),
      )
      .then((ending) => change(ports, order.reference, ending))
      .catch((error: Error) => log.warn({ ...fields, error: error.name }, "could not record how a slow mail ended"));
    return postponed(mail);
  } catch (error) {
    return failed(error, TRIES_BEFORE_FLAG);
  }
}

const others = ({ outbox }: Order, mail: Mail) => outbox.filter(({ id }) => id !== mail.id);

const sent =
  (mail: Mail): Transition =>
  (order, now) => ({
    ...noted(order, now, `mailed: ${mail.kind}`),
    outbox: others(order, mail),
    attention: order.attention?.trouble === "mail_undelivered" ? undefined : order.attention,
  });

const postponed =
  ({ id, tries }: Mail): Transition =>
  (order, now) => ({
    ...order,
    outbox: order.outbox.map((mail) =>
      mail.id === id && mail.tries === tries ? { ...mail, due: now + SLOW_MAIL_LASTS } : mail,
    ),
  });

const unsent =
  (mail: Mail, triesBeforeFlag: number): Transition =>
  (order, now) => {
    // Another worker has sent it, or the operator has dropped it.
    if (!order.outbox.some(({ id }) => id === mail.id)) return order;
    const again = { ...mail, tries: mail.tries + 1, due: now + Math.min(HOUR, 5 * SECOND * 2 ** mail.tries) };
    const queued = { ...order, outbox: [...others(order, mail), ...(again.tries < MOST_TRIES ? [again] : [])] };
    return again.tries >= triesBeforeFlag && !order.attention ? flag("mail_undelivered")(queued, now) : queued;
  };
