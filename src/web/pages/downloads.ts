import { fileTypeOf, usableDocuments } from "../../booking/orders/documents.ts";
import { calendarOf } from "../../email/calendar.ts";
import { type Attachment, receiptOf } from "../../email/receipt.ts";
import { forBuyer } from "./booking.ts";
import { type PageRequest, refuse } from "./request.ts";

const send = ({ context }: PageRequest, { name, mediaType, bytes }: Attachment): Response =>
  context.body(new Uint8Array(bytes), 200, {
    "content-type": mediaType,
    "content-disposition": `attachment; filename="${name}"`,
  });

export const sendDocument = forBuyer(async (request, order) => {
  const { req } = request.context;
  const ticket = order.tickets.find(({ id }) => id === req.param("ticket"));
  const number = Number(req.param("document"));
  const document = ticket && usableDocuments(order, ticket)[number - 1];
  if (!document) return refuse(request.visit, "notFound");
  const { mediaType, extension } = fileTypeOf(document);
  const name = `ticket-${order.reference}-${ticket.id}${number > 1 ? `-${number}` : ""}.${extension}`;
  return send(request, { name, mediaType, bytes: Buffer.from(document.base64, "base64") });
});

export const sendReceipt = forBuyer(async (request, order) => {
  if (order.tickets.length === 0) return refuse(request.visit, "notFound");
  const language = request.visit.languageFor(order);
  return send(request, receiptOf({ ...order, language }, request.parts.operator));
});

export const sendCalendar = forBuyer(async (request, order) => {
  if (order.tickets.length === 0) return refuse(request.visit, "notFound");
  const bytes = Buffer.from(calendarOf({ ...order, language: request.visit.languageFor(order) }));
  return send(request, { name: `journey-${order.reference}.ics`, mediaType: "text/calendar; charset=utf-8", bytes });
});
