import type { Customer } from "../../ports/context.ts";
import { findOrder } from "../orders/standing.ts";
import type { ShopPorts } from "../ports.ts";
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
  fares(question: FaresQuestion, customer: Customer): Promise<FaresReply>;
  fare(offerId: string): Promise<FaresReply>;
  /** Has no booking if the person declined. */
  book(question: BookQuestion, customer: Customer): Promise<Statement | undefined>;
  statement(reference: string, customer: Customer): Promise<Statement>;
  /** Deletes a pending booking. */
  withdraw(reference: string, customer: Customer): Promise<Statement & { outcome: WithdrawOutcome }>;
  refund(question: { reference: string; quoteId?: string }, customer: Customer): Promise<RefundReply>;
  /** Has no files where only the booking page gives them. */
  ticketFiles(question: { reference: string; ticketId?: string }, customer: Customer): Promise<FilesReply>;
}

export const createTicketing = (ports: ShopPorts): Ticketing => ({
  fares: (question, customer) => fares(question, ports, customer),
  fare: (offerId) => fare(offerId, ports),
  book: (question, customer) => book(question, ports, customer),
  statement: async (reference, customer) => statementOf(await findOrder(reference, ports, customer), ports),
  withdraw: (reference, customer) => withdraw(reference, ports, customer),
  refund: (question, customer) => refund(question, ports, customer),
  ticketFiles: (question, customer) => ticketFiles(question, ports, customer),
});
