import { setTimeout as sleep } from "node:timers/promises";
import { departureOf } from "../../model/journey.ts";
import type { Money } from "../../model/money.ts";
import type { SellerOffer } from "../../model/offer.ts";
import type { Order, OrderState, Ticket } from "../../model/order.ts";
import { type Instant, SECOND } from "../../model/time.ts";
import type { UserContext } from "../../ports/context.ts";
import { ticketStatus } from "../orders/status.ts";
import { type TicketsSummary, upToDate, withTickets } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";

const UNDER_WAY: OrderState[] = ["holding", "confirming", "withdrawing", "issuing", "unwinding"];
const LOOK_EVERY_MS = 100;
/** Of the call's time, so that a slow seller ends in an answer with the reference and not in a timeout. */
const LEFT_TO_ANSWER = 3 * SECOND;

export interface Statement extends TicketsSummary, Pick<SellerOffer, "refundable" | "terms"> {
  direct: boolean;
  /** How far the sale itself has got. Absent before it is known to be made, and if it never is. */
  sale?: "pending" | "committed" | "withdrawn";
  /** While it is pending, one of these: when it lapses if it is only held, or else when it commits itself. */
  lapses?: Instant;
  commits?: Instant;
  departure?: Instant;
  tickets: (TicketsSummary["tickets"][number] & { traveller?: number; price?: Money })[];
}

/** A direct order has no waiting page, so its caller waits, also for steps that another worker has taken up. */
export async function settled(first: Order, ports: BookingPorts, context: UserContext): Promise<Order> {
  const end = (context.deadline?.at ?? 0) - LEFT_TO_ANSWER;
  let order = await upToDate(first, ports, context);
  while (order.direct && UNDER_WAY.includes(order.state) && !order.attention && performance.now() < end) {
    await sleep(LOOK_EVERY_MS);
    order = (await (await ports.orderService()).find(order.reference)) ?? order;
  }
  return order;
}

export async function statementOf(order: Order, ports: BookingPorts): Promise<Statement> {
  const summary = await withTickets(order, ports);
  const { refundable, terms, journeys } = order.offer;
  return {
    ...summary,
    direct: order.direct !== undefined,
    sale: saleOf(order),
    lapses: order.state === "held" ? order.expires : undefined,
    commits: order.state === "pending" ? order.direct?.commits : undefined,
    departure: journeys[0] && departureOf(journeys[0]).planned,
    refundable,
    terms,
    tickets: order.tickets.map((ticket) => ({
      id: ticket.id,
      status: ticketStatus(order, ticket, summary.now),
      traveller: ticket.traveller,
      price: ticketPrice(order, ticket),
    })),
  };
}

function saleOf({ state, ending, tickets }: Order): Statement["sale"] {
  if (ending === "withdrawn") return "withdrawn";
  if (state === "held" || state === "pending") return "pending";
  return tickets.length > 0 ? "committed" : undefined;
}

/** Only where it is beyond doubt: the offer's lines are not a ticket's, and the sale may have cost less than they say. */
function ticketPrice({ tickets, offer, price }: Order, { traveller }: Ticket): Money | undefined {
  if (price.rate) return undefined;
  if (tickets.length === 1) return price.fare;
  const isTheirOnly = tickets.filter((ticket) => ticket.traveller === traveller).length === 1;
  if (traveller === undefined || !isTheirOnly || offer.fare.minor !== price.fare.minor) return undefined;
  const theirs = offer.lines.filter((line) => line.traveller === traveller);
  if (theirs.length === 0) return undefined;
  return { ...price.fare, minor: theirs.reduce((sum, { amount }) => sum + amount.minor, 0) };
}
