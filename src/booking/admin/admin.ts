import { quoted } from "../../lib/text.ts";
import type { Order } from "../../model/order.ts";
import { WordedError } from "../../model/worded-error.ts";
import { advance } from "../orders/advance.ts";
import type { OrderPorts } from "../orders/ports.ts";
import { isAtRest } from "../orders/records.ts";
import { tidyReference } from "../orders/secrets.ts";
import { type Finding, operatorDesk } from "./operator.ts";

/** Fewer could hit another order by a slip of the finger. */
const SHORTEST_PREFIX = 4;

/** What `perron orders` does. A reference may be cut short, as in the logs. An action gives the order as it ends up. */
export interface OrdersAdmin {
  /** Newest first. */
  list(filter: { flaggedOnly: boolean }): AsyncIterable<Order>;
  find(reference: string): Promise<Order>;
  retry(reference: string): Promise<Order>;
  resolve(reference: string, finding: Finding): Promise<Order>;
  erase(reference: string): Promise<Order>;
  /** Gives all of the buyer's orders. Those whose details are still needed come back as they were. */
  eraseBuyer(email: string): Promise<Order[]>;
}

export function ordersAdmin(ports: OrderPorts): OrdersAdmin {
  const { orders } = ports;
  const desk = operatorDesk(ports);

  async function matching(isWanted: (order: Order) => boolean): Promise<string[]> {
    const references: string[] = [];
    // A damaged order must not keep the operator from the sound ones. `list` and `perron doctor` tell of it.
    for await (const order of orders.list({ flaggedOnly: false, onDamaged() {} })) {
      if (isWanted(order)) references.push(order.reference);
    }
    return references;
  }

  async function completed(text: string): Promise<string | undefined> {
    const prefix = tidyPrefix(text);
    const references = await matching(({ reference }) => reference.startsWith(prefix));
    if (references.length < 2) return references[0];
    throw new WordedError(
      "INVALID_INPUT",
      `${references.length} orders start with ${prefix}, such as ${references.slice(0, 3).join(" and ")}. Give more of the reference.`,
    );
  }

  async function find(text: string): Promise<Order> {
    // `PN` and 14 characters would pass for a whole reference.
    const whole = /^\W*PN-/i.test(text) && codeIn(text).length < 16 ? undefined : tidyReference(text);
    const reference = whole ?? (await completed(text));
    const stored = reference === undefined ? undefined : await orders.get(reference);
    if (stored) return stored.order;
    throw new WordedError(
      "BOOKING_NOT_FOUND",
      `There is no order ${quoted(text, 40)}. See \`perron orders list --all\`.`,
    );
  }

  async function act(text: string, action: (reference: string) => Promise<Order>): Promise<Order> {
    const { reference } = await find(text);
    await action(reference);
    await advance(ports, reference);
    return find(reference);
  }

  return {
    list: (filter) => orders.list(filter),
    find,
    retry: (text) => act(text, desk.retry),
    resolve: (text, finding) => act(text, (reference) => desk.resolve(reference, finding)),
    erase: (text) => act(text, desk.erase),
    async eraseBuyer(email) {
      const references = await matching(({ details }) => !!details?.email && mailbox(details.email) === mailbox(email));
      if (references.length === 0) {
        throw new WordedError(
          "BOOKING_NOT_FOUND",
          "No order holds that e-mail address. Check its spelling; an erased order no longer has one.",
        );
      }
      const outcomes: Order[] = [];
      for (const reference of references) {
        const order = await find(reference);
        outcomes.push(isAtRest(order) ? await act(reference, desk.erase) : order);
      }
      return outcomes;
    },
  };
}

const codeIn = (text: string): string =>
  text
    .toUpperCase()
    .replace(/[\s"'`…-]|\.+$/g, "")
    .replace(/^PN/, "");

function tidyPrefix(text: string): string {
  const code = codeIn(text);
  const padded = code.length >= SHORTEST_PREFIX ? tidyReference(`PN-${code.padEnd(16, "0")}`) : undefined;
  if (padded) return padded.slice(0, "PN-".length + code.length);
  throw new WordedError(
    "INVALID_INPUT",
    `${quoted(text, 40)} is not a reference. Give PN- and at least its first ${SHORTEST_PREFIX} characters.`,
  );
}

/** Also from `Name <address>`, as a mail program copies it. */
const mailbox = (text: string): string => (/<([^<>]+)>/.exec(text)?.[1] ?? text).trim().normalize().toLowerCase();
