import { PerronError } from "../../model/errors.ts";
import type { Mail, Order } from "../../model/order.ts";
import { HOUR, SECOND } from "../../model/time.ts";
import type { OrderPorts } from "./ports.ts";
import { logName } from "./records.ts";
import { flag, noted, type Transition } from "./transitions.ts";

/** With pauses that double from five seconds, the operator hears after about ten minutes. */
const TRIES_BEFORE_FLAG = 8;
/** About three days. */
const MOST_TRIES = 80;

/** At least once: a crash between sending and recording it sends the same mail again. */
export async function sendMail(order: Order, mail: Mail, { mailer, emailFor, log }: OrderPorts): Promise<Transition> {
  const others = ({ outbox }: Order) => outbox.filter(({ id }) => id !== mail.id);
  try {
    await mailer.send(await emailFor(order, mail));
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
