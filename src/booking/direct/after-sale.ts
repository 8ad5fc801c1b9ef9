import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import type { Order } from "../../model/order.ts";
import type { TicketDocument } from "../../model/sale.ts";
import type { UserContext } from "../../ports/context.ts";
import { refuses, waysOf } from "../dialog.ts";
import { usableDocuments } from "../orders/documents.ts";
import { nextStep } from "../orders/next-step.ts";
import { canWithdraw } from "../orders/steps/pending.ts";
import { findOrder, type RefundOffer } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import { type CancelReply, cancel } from "../refunds/cancel.ts";
import { type Statement, settled, statementOf } from "./statement.ts";

export type WithdrawOutcome = Exclude<CancelReply["outcome"], "refused">;

export interface RefundReply extends Statement, Pick<CancelReply, "outcome" | "confirmUrl"> {
  refund?: RefundOffer;
}

export interface FilesReply extends Statement {
  files?: (TicketDocument & { ticketId: string })[];
}

/** The one gate to acting on a tool's word. An order that was paid by card never passes it. */
const isDirect = ({ direct }: Order, { directBooking }: BookingPorts): boolean =>
  directBooking === true && direct !== undefined;

export async function withdraw(reference: string, ports: BookingPorts, context: UserContext) {
  const reply = async (latest: Order, outcome: WithdrawOutcome) => ({ ...(await statementOf(latest, ports)), outcome });
  let order = await findOrder(reference, ports, context);
  if (!isDirect(order, ports)) return reply(order, "needs_confirmation");

  order = await settled(order, ports, context);
  if (canWithdraw(order, ports.clock())) {
    const {
      offer,
      price: { total },
      test: isTest,
    } = order;
    const dialog = {
      code: "withdraw_booking",
      reference: order.reference,
      ways: waysOf(offer),
      total,
      isTest,
    } as const;
    if (refuses(context, dialog, order.language)) return reply(order, "declined");
    context.signal.throwIfAborted();
    order = await settled(await (await ports.orderService()).withdraw(order.reference), ports, context);
  }
  if (order.ending === "withdrawn") return reply(order, "cancelled");
  if (order.state === "withdrawing") return reply(order, "pending");
  const notes: Notice[] = order.tickets.length > 0 ? [{ code: "already_committed" }] : nextStep(order);
  throw new PerronError("NOT_REFUNDABLE", { code: "not_pending" }, { notes });
}

export async function refund(
  { reference, quoteId }: { reference: string; quoteId?: string },
  ports: BookingPorts,
  context: UserContext,
): Promise<RefundReply> {
  const find = () => findOrder(reference, ports, context);
  if (quoteId === undefined) {
    const order = await find();
    if (!isDirect(order, ports)) return { ...(await statementOf(order, ports)), outcome: "needs_confirmation" };
    throw invalidInput({ code: "quote_missing" });
  }
  const mayCancel = (order: Order) => isDirect(order, ports);
  const { outcome, refund, confirmUrl } = await cancel({ reference, quoteId }, ports, context, mayCancel);
  return { ...(await statementOf(await find(), ports)), outcome, refund, confirmUrl };
}

export async function ticketFiles(
  { reference, ticketId }: { reference: string; ticketId?: string },
  ports: BookingPorts,
  context: UserContext,
): Promise<FilesReply> {
  const order = await settled(await findOrder(reference, ports, context), ports, context);
  const statement = await statementOf(order, ports);
  if (!isDirect(order, ports)) return statement;

  const wanted = order.tickets.filter(({ id }) => ticketId === undefined || id === ticketId.toUpperCase());
  const files = wanted.flatMap((ticket) =>
    usableDocuments(order, ticket).map((document) => ({ ...document, ticketId: ticket.id })),
  );
  if (files.length > 0) return { ...statement, files };
  throw new PerronError("NOT_FOUND", { code: "no_ticket_file" }, { notes: whyNoFile(order, wanted, ticketId) });
}

function whyNoFile(order: Order, wanted: Order["tickets"], ticketId = ""): Notice[] {
  const choices = order.tickets.map(({ id }) => id);
  if (choices.length === 0) return nextStep(order);
  if (wanted.length === 0) return [{ code: "ticket_unknown", text: ticketId, choices }];
  if (wanted.every(({ refunded }) => refunded)) return [{ code: "file_withheld", why: "refunded" }];
  return [{ code: "file_withheld", why: order.erased ? "erased" : ticketId ? "shared" : "not_supplied" }];
}
