import { fileTypeOf, usableDocuments } from "../../booking/orders/documents.ts";
import { calendarOf } from "../../email/calendar.ts";
import { type Attachment, receiptOf } from "../../email/receipt.ts";
import { forBuyer } from "./booking.ts";
import { type Call, refuse } from "./call.ts";

const send = ({ context }: Call, { name, mediaType, bytes }: Attachment): Response =>
  context.body(new Uint8Array(bytes), 200, {
    "content-type": mediaType,
    "content-disposition": `attachment; filename="${name}"`,
  });

export const sendDocument = forBuyer(async (call, order) => {
  const { req } = call.context;
  const ticket = order.tickets.find(({ id }) => id === req.param("ticket"));
  const number = Number(req.param("document"));
  const document = ticket && usableDocuments(order, ticket)[number - 1];
  if (!document) return refuse(call.visit, "notFound");
  const { mediaType, extension } = fileTypeOf(document);
  const name = `ticket-${order.reference}-${ticket.id}${number > 1 ? `-${number}` : ""}.${extension}`;
  return send(call, { name, mediaType, bytes: Buffer.from(document.base64, "base64") });
});

export const sendReceipt = forBuyer(async (call, order) => {
  if (order.tickets.length === 0) return refuse(call.visit, "notFound");
  const language = call.visit.languageFor(order);
  return send(call, receiptOf({ ...order, language }, call.parts.operator));
});

export const sendCalendar = forBuyer(async (call, order) => {
  if (order.tickets.length === 0) return refuse(call.visit, "notFound");
  const bytes = Buffer.from(calendarOf({ ...order, language: call.visit.languageFor(order) }));
  return send(call, { name: `journey-${order.reference}.ics`, mediaType: "text/calendar; charset=utf-8", bytes });
});
