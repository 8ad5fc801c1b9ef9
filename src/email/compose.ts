import { isLocal, linksOf } from "../booking/checkout/links.ts";
import { fileTypeOf } from "../booking/orders/documents.ts";
import { fingerprintOf } from "../booking/orders/secrets.ts";
import { type Wording, wordingOf } from "../i18n/catalogue.ts";
import { plainText } from "../lib/text.ts";
import type { Mail, Operator, Order } from "../model/order.ts";
import type { Email } from "../ports/booking/mailer.ts";
import { BODIES } from "./bodies.ts";
import { calendarOf } from "./calendar.ts";
import { asHtml, asText, type Block, lines, small } from "./content.ts";
import { contact, homeZone, routeOf, taggedIfTest, testWarning } from "./parts.ts";
import { type Attachment, receiptOf } from "./receipt.ts";

const LONGEST_SUBJECT = 160;

/** Words a queued mail in the order's language. */
export async function emailFor(
  order: Order,
  mail: Mail,
  { baseUrl, operator }: { baseUrl: string; operator: Operator },
): Promise<Email> {
  if (!order.details) throw new Error("The order has no address to write to.");
  const wording = wordingOf(order.language);
  const { language, email, common } = wording;
  const title = taggedIfTest(order, email[mail.kind].subject);
  const content = {
    language,
    sender: operator.name,
    title,
    blocks: [
      ...testWarning(order, wording),
      lines([common.reference, order.reference]),
      ...BODIES[mail.kind](order, wording, mail),
      ...(mail.kind === "undone" ? [] : bookingLink(order, baseUrl, wording)),
      ...contact(operator, wording),
    ],
  };
  return {
    id: `${fingerprintOf(order)}-${mail.id}`,
    to: order.details.email,
    subject: plainText([title, ...order.offer.journeys.slice(0, 1).map(routeOf)].join(": "), LONGEST_SUBJECT),
    text: asText(content),
    html: asHtml(content),
    attachments: attachmentsOf(order, mail, operator, wording),
  };
}

function bookingLink(order: Order, baseUrl: string, { email, pages, format }: Wording): Block[] {
  const url = linksOf(baseUrl, order).mailed;
  const expires = order.access.mailed.at(-1)?.expires;
  if (url === undefined || expires === undefined) return [];
  return [
    { kind: "link", text: pages.locked.heading, url },
    small(email.link.keep(format.dateTime(expires, homeZone(order)))),
    ...(isLocal(baseUrl) ? [small(pages.local)] : []),
  ];
}

function attachmentsOf(order: Order, { kind }: Mail, operator: Operator, { pages }: Wording): Attachment[] {
  const { files } = pages.booking;
  if (kind === "refund") return [receiptOf(order, operator)];
  if (kind !== "tickets") return [];
  return [
    ...ticketFiles(order, files.ticket),
    receiptOf(order, operator),
    { name: `${files.journey}.ics`, mediaType: "text/calendar; charset=utf-8", bytes: Buffer.from(calendarOf(order)) },
  ];
}

const ticketFiles = ({ tickets }: Order, called: string): Attachment[] =>
  tickets.flatMap(({ id, documents }) =>
    documents.map((document, index) => {
      const { mediaType, extension } = fileTypeOf(document);
      const name = `${called}-${id}${index > 0 ? `-${index + 1}` : ""}.${extension}`;
      return { name, mediaType, bytes: Buffer.from(document.base64, "base64") };
    }),
  );
