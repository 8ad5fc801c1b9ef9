import { findOrder } from "../orders/standing.ts";
import type { ShopPorts } from "../ports.ts";
import { refund, ticketFiles, withdraw } from "./after-sale.ts";
import { book } from "./book.ts";
import { fare, fares } from "./fares.ts";
import type { Ticketing } from "./questions.ts";
import { statementOf } from "./statement.ts";

export const createTicketing = (ports: ShopPorts): Ticketing => ({
  fares: (question, customer) => fares(question, ports, customer),
  fare: (offerId) => fare(offerId, ports),
  book: (question, customer) => book(question, ports, customer),
  statement: async (reference, customer) => statementOf(await findOrder(reference, ports, customer), ports),
  withdraw: (reference, customer) => withdraw(reference, ports, customer),
  refund: (question, customer) => refund(question, ports, customer),
  ticketFiles: (question, customer) => ticketFiles(question, ports, customer),
});
