import { createRequire } from "node:module";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { type Wording, wordingOf } from "../../../i18n/catalogue.ts";
import { fareIn } from "../../../i18n/offer.ts";
import { plainText } from "../../../lib/text.ts";
import type { Money } from "../../../model/money.ts";
import type { Instant } from "../../../model/time.ts";
import type { PrintedStop, Purchase } from "./purchase.ts";

export interface TicketFace {
  purchase: Purchase;
  name: string;
  carrierReference: string;
  price: Money;
  issued: Instant;
  language: string;
}

type Pdf = PDFKit.PDFDocument;

/** PDF's built-in fonts lack most of Europe's letters. */
const FONT = createRequire(import.meta.url).resolve("#ticket-font");
const [INK, GREY, RULE, RED] = ["#16202a", "#55616d", "#c9d0d6", "#a8201a"];
/** In points, on A4. */
const [LEFT, WIDTH, TOP, COLUMN] = [56, 483, 116, 110];

/** The same bytes for the same ticket. It has no barcode, so that nobody can take it for a real one. */
export function ticketPdf({
  purchase,
  name,
  carrierReference,
  price,
  issued,
  language,
}: TicketFace): Promise<Uint8Array> {
  const wording = wordingOf(language);
  const { common, pages, format } = wording;
  const { ticket } = wording.sandbox;
  const fare = fareIn(purchase, wording);
  const pdf = new PDFDocument({
    size: "A4",
    font: FONT,
    lang: wording.language,
    bufferPages: true,
    margins: { top: TOP, left: LEFT, right: LEFT, bottom: LEFT },
    info: { Title: ticket.title, Creator: "Perron", CreationDate: new Date(issued) },
  });
  heading(pdf, format.capitals(ticket.traveller));
  pdf.fontSize(22).fillColor(INK).text(plainText(name, 200), { width: WIDTH });
  facts(pdf, wording, [
    [ticket.fare, fare.name],
    [ticket.class, `${common.classes[purchase.class]}\n${common.accommodations[purchase.accommodation]}`],
    [pages.price.heading, format.money(price)],
    [pages.booking.carrierReference, carrierReference],
  ]);
  for (const [direction, rides] of purchase.directions.entries()) {
    section(pdf, format.capitals(direction === 0 ? pages.journey.out : pages.journey.back));
    for (const { service, from, to } of rides) {
      makeRoom(pdf, 70);
      printStop(pdf, from, service, wording);
      printStop(pdf, to, "", wording);
      pdf.y += 8;
    }
  }
  section(pdf, format.capitals(pages.fare.heading));
  pdf.fontSize(9.5).fillColor(INK);
  for (const term of Object.values(fare.terms)) pdf.text(term, LEFT, pdf.y, { width: WIDTH, paragraphGap: 4 });

  for (let page = 0; page < pdf.bufferedPageRange().count; page++) {
    pdf.switchToPage(page);
    warning(pdf, wording);
  }
  pdf.end();
  return buffer(pdf);
}

function warning(pdf: Pdf, { sandbox: { ticket }, format }: Wording): void {
  pdf.rect(LEFT, 36, WIDTH, 58).fill(RED);
  const centred = { width: WIDTH, align: "center" } as const;
  pdf.fillColor("white").fontSize(18).text(format.capitals(ticket.warning), LEFT, 46, centred);
  pdf.fontSize(9.5).text(ticket.explanation, centred);
}

function heading(pdf: Pdf, text: string, x = LEFT, y = pdf.y): void {
  pdf.fontSize(8).fillColor(GREY).text(text, x, y);
  pdf.y += 4;
}

function facts(pdf: Pdf, { format }: Wording, entries: [label: string, value: string][]): void {
  const top = pdf.y + 18;
  const bottoms = entries.map(([label, value], column) => {
    heading(pdf, format.capitals(label), LEFT + column * COLUMN, top);
    return pdf
      .fontSize(12)
      .fillColor(INK)
      .text(value, { width: COLUMN - 6 }).y;
  });
  pdf.y = Math.max(...bottoms) + 8;
}

function section(pdf: Pdf, title: string): void {
  makeRoom(pdf, 110);
  const y = pdf.y + 10;
  pdf
    .moveTo(LEFT, y)
    .lineTo(LEFT + WIDTH, y)
    .lineWidth(0.5)
    .stroke(RULE);
  heading(pdf, title, LEFT, y + 16);
  pdf.y += 4;
}

function printStop(pdf: Pdf, { name, time }: PrintedStop, service: string, { format }: Wording): void {
  const top = pdf.y;
  // The time is local already.
  const shown = format.shortDateTime(Date.parse(`${time.replace(" ", "T")}Z`), "UTC");
  pdf.fontSize(11).fillColor(GREY).text(shown, LEFT, top);
  pdf.text(plainText(service, 30), LEFT + WIDTH - 100, top, { width: 100, align: "right" });
  const bottom = pdf.y;
  pdf.fillColor(INK).text(plainText(name), LEFT + WIDTH / 4, top, { width: 255 });
  pdf.y = Math.max(bottom, pdf.y) + 4;
}

function makeRoom(pdf: Pdf, height: number): void {
  if (pdf.y + height > pdf.page.maxY()) pdf.addPage();
}
