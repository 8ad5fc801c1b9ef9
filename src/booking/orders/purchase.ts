import type { UserContext } from "../../ports/context.ts";
import type { BookingPorts } from "../ports.ts";
import type { PurchaseReply } from "./booking.ts";
import { findOrder, withTickets } from "./summary.ts";

export async function purchase(reference: string, ports: BookingPorts, context: UserContext): Promise<PurchaseReply> {
  const order = await findOrder(reference, ports, context);
  const { offer, party, created, paid, erased } = order;
  const { journeys, accommodation, uncovered } = offer;
  const summary = await withTickets(order, ports);
  return {
    ...summary,
    hasTickets: (summary.status === "confirmed" || summary.status === "partially_refunded") && !erased,
    journeys,
    class: offer.class,
    accommodation,
    uncovered,
    party,
    created,
    charged: paid?.charged ? paid.amount : undefined,
  };
}
