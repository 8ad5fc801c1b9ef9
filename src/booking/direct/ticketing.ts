import type { UserContext } from "../../ports/context.ts";
import { findOrder } from "../orders/summary.ts";
import type { BookingPorts } from "../ports.ts";
import {
  type FilesReply,
  type RefundReply,
  refund,
  ticketFiles,
  type WithdrawOutcome,
  withdraw,
} from "./after-sale.ts";
import { type BookQuestion, book } from "./book.ts";
import { type FaresQuestion, type FaresReply, fare, fares } from "./fares.ts";
import { type Statement, statementOf } from "./statement.ts";

/**
 * Selling to named passengers. With direct booking, these book, cancel and hand out tickets on the operator's
 * contract. Without it, and for any order that is paid by card, they change nothing and lead to the pages.
 */
export interface Ticketing {
  fares(question: FaresQuestion, context: UserContext): Promise<FaresReply>;
  fare(offerId: string, context: UserContext): Promise<FaresReply>;
  /** Has no booking if the person declined. */
  book(question: BookQuestion, context: UserContext): Promise<Statement | undefined>;
  statement(reference: string, context: UserContext): Promise<Statement>;
  /** Deletes a pending booking. */
  withdraw(reference: string, context: UserContext): Promise<Statement & { outcome: WithdrawOutcome }>;
  refund(question: { reference: string; quoteId?: string }, context: UserContext): Promise<RefundReply>;
  /** Has no files where only the booking page gives them. */
  ticketFiles(question: { reference: string; ticketId?: string }, context: UserContext): Promise<FilesReply>;
}

export const createTicketing = (ports: BookingPorts): Ticketing => ({
  fares: (question, context) => fares(question, ports, context),
  fare: (offerId, context) => fare(offerId, ports, context),
  book: (question, context) => book(question, ports, context),
  statement: async (reference, context) => statementOf(await findOrder(reference, ports, context), ports),
  withdraw: (reference, context) => withdraw(reference, ports, context),
  refund: (question, context) => refund(question, ports, context),
  ticketFiles: (question, context) => ticketFiles(question, ports, context),
});
